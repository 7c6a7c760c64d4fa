"""What a ship has aboard, and how much room that leaves."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.core.prepared import prepared
from campaign.crews.models import Campaign
from campaign.market.models import Item
from campaign.starships.models import Cargo, Passengers, Ship, Station
from rules.machinations.equipment import capacity
from rules.machinations.equipment.craft import CraftSheet
from rules.wording import counted


class Space(NamedTuple):
    """One kind of room aboard: the hold in kilograms, the bay in spaces, or the berths."""

    capacity: int
    used: int
    not_overruled: int
    """The part of what is used that a GM has not had to allow."""
    in_words: Callable[[int], str]

    @property
    def free(self) -> int:
        return max(0, self.capacity - self.used)

    @property
    def is_over(self) -> bool:
        return self.used > self.capacity

    def __str__(self) -> str:
        used = self.in_words(self.used).split()[0]
        return f"{used} of {self.in_words(self.capacity)}"


class Hold:
    """Everything that one ship carries. Give a `sheet` to measure it against another design."""

    def __init__(self, ship: Ship, sheet: CraftSheet | None = None) -> None:
        self.ship = ship
        self.sheet = sheet or ship.sheet

    @classmethod
    def empty(cls, ship: Ship) -> "Hold":
        """Return the hold of a ship that is known to carry nothing, which saves asking."""
        hold = cls(ship)
        hold.cargo = []
        hold.passengers = []
        hold.items = []
        return hold

    @cached_property
    def cargo(self) -> list[Cargo]:
        return list(self.ship.cargo.select_related("owner", "destination__sector"))

    @cached_property
    def passengers(self) -> list[Passengers]:
        return list(self.ship.passengers.select_related("destination__sector"))

    @cached_property
    def items(self) -> list[Item]:
        """The gear and the craft that are stowed aboard."""
        return list(self.ship.item.hold.select_related("holder", "ship__campaign"))

    @cached_property
    def stations(self) -> list[Station]:
        """Those that are manned."""
        return _manned_stations(self.ship.pk)

    @property
    def craft(self) -> list[Ship]:
        return [item.ship for item in self.items if hasattr(item, "ship")]

    @cached_property
    def tons(self) -> Space:
        loads = [(each.kilograms, each.is_overruled) for each in self.cargo]
        return _space(capacity.hold_kilograms(self.sheet), loads, capacity.in_tons)

    @cached_property
    def bay(self) -> Space:
        loads = [(capacity.bay_spaces_taken_by(c.sheet), c.is_overruled) for c in self.craft]
        return _space(capacity.bay_spaces(self.sheet), loads, partial(counted, thing="bay space"))

    @cached_property
    def berths(self) -> Space:
        """The crew at their stations take berths too, but are never turned away for want of one."""
        loads = [(each.count, each.is_overruled) for each in self.passengers]
        loads.append((len(self.stations), True))
        most = capacity.berths(self.sheet) if self.ship.berths is None else self.ship.berths
        return _space(most, loads, partial(counted, thing="berth"))

    @property
    def spaces(self) -> list[Space]:
        return [self.tons, self.bay, self.berths]

    @property
    def contents(self) -> list[str]:
        """A count of each kind of thing aboard, such as "2 lots of cargo". Empty for none."""
        lots = sum(1 for each in self.cargo if each.kilograms)
        counts = {
            f"{counted(lots, 'lot')} of cargo": lots,
            counted(len(self.items), "stowed item"): len(self.items),
            counted(sum(each.count for each in self.passengers), "passenger"): self.passengers,
        }
        return [words for words, is_any in counts.items() if is_any]

    def overloads(self) -> Iterator[str]:
        """Yield a sentence for each space that is over its capacity with no GM's overruling."""
        for space in self.spaces:
            if space.not_overruled > space.capacity:
                yield f"{self.ship} has {space} in use, which nobody overruled."


@prepared
def _manned_stations(ship: int) -> QuerySet[Station]:
    return Station.objects.manned().filter(ship=ship).select_related("character", "retainer")


def _space(most: int, loads: list[tuple[int, bool]], in_words: Callable[[int], str]) -> Space:
    """Return a space that holds these loads, each an amount and whether it was overruled."""
    used = sum(amount for amount, _ in loads)
    return Space(most, used, sum(amount for amount, allowed in loads if not allowed), in_words)


def overloads(campaign: Campaign) -> Iterator[str]:
    """Yield a sentence for each of the campaign's ships that is overloaded. For `audit`."""
    for ship in campaign.ships.select_related("item"):
        yield from Hold(ship).overloads()
