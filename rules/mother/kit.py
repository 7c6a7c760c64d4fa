"""What a character carries: slots, magazines and wear (H5, H6, H11)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.goods import Held
from rules.mother.armory import (
    EXO_GUNS,
    EXO_SUIT,
    TURRET_ROUNDS,
    WEAPONS,
    Armor,
    Equipment,
    Turret,
    Weapon,
)
from rules.mother.goods import REFILL, Ammunition, Goods, Ware
from rules.parsing import Json, parse

MASKER = "pheromone-masker"
LASTS_ONE_FIGHT = (MASKER, "adrenaline-boost")


@dataclass(frozen=True)
class Thing:
    """Its `wear` counts `uses`, `damage`, and the rounds fired by the key of each gun."""

    held: Held
    modified: bool = False
    """Its holder has Modifications."""

    @cached_property
    def ware(self) -> Ware | None:
        return parse(Goods, self.held.goods).ware if self.held.goods else None

    @property
    def equipment(self) -> Equipment | None:
        return self.ware if isinstance(self.ware, Equipment) else None

    @property
    def key(self) -> str:
        return self.ware.key if self.ware else ""

    @property
    def slots(self) -> tuple[str, int]:
        """Which kind it fills, and how many. Anything that is not in the book fills one."""
        kind = "weapon" if isinstance(self.ware, Weapon) else "equipment"
        if isinstance(self.ware, Ammunition):
            return kind, 0
        each = self.ware.slots if self.ware else 1
        return kind, each * self.held.quantity

    def worn(self, key: str) -> int:
        return int(self.held.wear.get(key, 0))

    def more(self, key: str, amount: int) -> Json:
        """Its wear, with some more of one kind."""
        return self.held.wear | {key: self.worn(key) + amount}

    @property
    def uses_left(self) -> int:
        return max(0, self.equipment.uses - self.worn("uses")) if self.equipment else 0

    @property
    def endurance_left(self) -> int:
        return max(0, self.equipment.endurance - self.worn("damage")) if self.equipment else 0

    @property
    def is_broken(self) -> bool:
        ware = self.equipment
        can_break = bool(ware and (ware.uses or ware.endurance))
        return can_break and not (self.uses_left or self.endurance_left)

    @property
    def is_active(self) -> bool:
        return self.held.equipped and not self.is_broken

    @property
    def is_wearing_off(self) -> bool:
        """Putting it away does not save it for another fight."""
        return self.key in LASTS_ONE_FIGHT and bool(self.is_active or self.worn("used"))

    @property
    def can_be_repaired(self) -> bool:
        if self.held.goods.get("spoiled") or not (self.equipment and self.equipment.repairable):
            return False
        return bool(self.worn("uses") or self.worn("damage"))

    def _is_extended(self, gun: Weapon) -> bool:
        return self.modified and bool(gun.price) and not gun.is_grenade

    @property
    def capacities(self) -> dict[str, int]:
        """By gun."""
        if isinstance(self.ware, Turret):
            return {self.key: TURRET_ROUNDS}
        if isinstance(self.ware, Weapon) and self.ware.capacity:
            return {self.key: self.ware.capacity * (2 if self._is_extended(self.ware) else 1)}
        return {gun: WEAPONS[gun].capacity for gun in EXO_GUNS if self.key == EXO_SUIT}

    def rounds(self, gun: str) -> int:
        return max(0, self.capacities[gun] - self.worn(gun))

    @property
    def is_spent(self) -> bool:
        """Whether any round has been fired since it was loaded."""
        return any(map(self.worn, self.capacities))

    @property
    def spare_limit(self) -> int:
        """The magazines that can go with a weapon, less any that is in it."""
        gun = self.ware
        if not (isinstance(gun, Weapon) and gun.capacity):
            return 0
        limit = 3 if self._is_extended(gun) else gun.magazines
        return limit - 1 if self.rounds(gun.key) else limit

    @property
    def status(self) -> list[str]:
        said = ["Broken"] if self.is_broken else []
        said += [f"{self.uses_left} uses left"] if self.uses_left else []
        said += [f"Endurance {self.endurance_left} left"] if self.endurance_left else []
        for gun, capacity in self.capacities.items():
            which = f"{WEAPONS[gun].name} " if gun != self.key else ""
            said.append(f"{which}{self.rounds(gun)}/{capacity} loaded")
        if self.is_wearing_off:
            said.append("Gone when the next fight ends")
        if self.held.goods.get("spoiled"):
            said.append("Can never be repaired")
        return said


class Kit:
    def __init__(self, items: Sequence[Held], modified: bool) -> None:
        self.things = [Thing(each, modified) for each in items]

    def __getitem__(self, pk: int) -> Thing:
        return {each.held.id: each for each in self.things}[pk]

    def filled(self, kind: str) -> int:
        return sum(each.slots[1] for each in self.things if each.slots[0] == kind)

    def spares(self, key: str) -> list[Thing]:
        return [
            each for each in self.things if isinstance(each.ware, Ammunition) and each.key == key
        ]

    def reloads(self, thing: Thing) -> list[Thing]:
        """A weapon's magazines, or the refills that a turret or an Exo-Suit takes."""
        return self.spares(thing.key if isinstance(thing.ware, Weapon) else REFILL.key)

    def room_for_magazines(self, gun: str) -> int:
        limit = sum(each.spare_limit for each in self.things if each.key == gun)
        return limit - sum(each.held.quantity for each in self.spares(gun))

    @property
    def machines(self) -> list[Thing]:
        """What has endurance of its own."""
        return [each for each in self.things if each.endurance_left]

    @property
    def exo_suit(self) -> Thing | None:
        return next((each for each in self.things if each.key == EXO_SUIT and each.is_active), None)

    @property
    def at_hand(self) -> list[Thing]:
        """Inside an Exo-Suit, nothing else can be reached."""
        return [self.exo_suit] if self.exo_suit else self.things

    @property
    def hacking_devices(self) -> list[Thing]:
        return [each for each in self.at_hand if each.key == "hacking-device" and each.uses_left]

    @property
    def is_masked(self) -> bool:
        return any(each.key == MASKER and each.is_active for each in self.things)

    @property
    def armor(self) -> Thing | None:
        return next(
            (each for each in self.at_hand if isinstance(each.ware, Armor) and each.is_active), None
        )
