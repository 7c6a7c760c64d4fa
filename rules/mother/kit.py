"""What a character carries: slots, magazines and wear (H5, H6, H11)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.goods import Held
from rules.mother.ammunition import REFILL, Ammunition
from rules.mother.catalogues import Content, Ware
from rules.mother.goods import Goods
from rules.mother.weapons_and_equipment import (
    EXO_GUNS,
    EXO_SUIT,
    TURRET_ROUNDS,
    Armor,
    Equipment,
    Turret,
    Weapon,
)
from rules.parsing import Json, parse

MASKER = "pheromone-masker"
LASTS_ONE_FIGHT = (MASKER, "adrenaline-boost")


@dataclass(frozen=True)
class CarriedItem:
    """One item and its state. Its `wear` counts `uses`, `damage`, and each gun's fired rounds."""

    held: Held
    content: Content
    modified: bool = False
    """Its holder has Modifications."""

    @cached_property
    def ware(self) -> Ware | None:
        """Its catalogue entry, or None if it is in no catalogue."""
        return parse(Goods, self.held.goods).ware_in(self.content) if self.held.goods else None

    @property
    def equipment(self) -> Equipment | None:
        """Its catalogue entry if it is equipment, and otherwise None."""
        return self.ware if isinstance(self.ware, Equipment) else None

    @property
    def key(self) -> str:
        """The catalogue's key for it, or "" if it is in none."""
        return self.ware.key if self.ware else ""

    @property
    def slots(self) -> tuple[str, int]:
        """Which kind of slot it fills, and how many. Anything that is not in the book fills one."""
        kind = "weapon" if isinstance(self.ware, Weapon) else "equipment"
        if isinstance(self.ware, Ammunition):
            return kind, 0
        each = self.ware.slots if self.ware else 1
        return kind, each * self.held.quantity

    def wear_count(self, key: str) -> int:
        """Return one count of its wear, or 0."""
        return int(self.held.wear.get(key, 0))

    def wear_plus(self, key: str, amount: int) -> Json:
        """Return its wear with so much added to one count."""
        return self.held.wear | {key: self.wear_count(key) + amount}

    @property
    def uses_left(self) -> int:
        return max(0, self.equipment.uses - self.wear_count("uses")) if self.equipment else 0

    @property
    def endurance_left(self) -> int:
        return max(0, self.equipment.endurance - self.wear_count("damage")) if self.equipment else 0

    @property
    def is_broken(self) -> bool:
        """Whether it has run out of uses or of endurance."""
        ware = self.equipment
        can_break = bool(ware and (ware.uses or ware.endurance))
        return can_break and not (self.uses_left or self.endurance_left)

    @property
    def is_active(self) -> bool:
        """Whether it is switched on and not broken."""
        return self.held.equipped and not self.is_broken

    @property
    def is_in_effect(self) -> bool:
        """Whether it is active, or is of a kind that works by being carried, and not broken."""
        needs_switching = bool(self.equipment and self.equipment.switches)
        return self.is_active if needs_switching else not self.is_broken

    @property
    def is_wearing_off(self) -> bool:
        """Whether it will be gone when a fight ends. Putting it away does not save it."""
        return self.key in LASTS_ONE_FIGHT and bool(self.is_active or self.wear_count("used"))

    @property
    def can_be_repaired(self) -> bool:
        if self.held.goods.get("spoiled") or not (self.equipment and self.equipment.repairable):
            return False
        return bool(self.wear_count("uses") or self.wear_count("damage"))

    def _has_double_magazine(self, gun: Weapon) -> bool:
        """Return whether Modifications doubles this gun's magazine."""
        return self.modified and not (gun.is_predators or gun.is_grenade)

    @property
    def capacities(self) -> dict[str, int]:
        """The rounds that each of its guns holds, by the gun's key."""
        if isinstance(self.ware, Turret):
            return {self.key: TURRET_ROUNDS}
        if isinstance(self.ware, Weapon) and self.ware.capacity:
            return {
                self.key: self.ware.capacity * (2 if self._has_double_magazine(self.ware) else 1)
            }
        return {gun: self.content.weapons[gun].capacity for gun in EXO_GUNS if self.key == EXO_SUIT}

    def rounds(self, gun: str) -> int:
        """Return the rounds that are left in one of its guns."""
        return max(0, self.capacities[gun] - self.wear_count(gun))

    @property
    def is_spent(self) -> bool:
        """Whether any round has been fired since it was loaded."""
        return any(map(self.wear_count, self.capacities))

    @property
    def spare_limit(self) -> int:
        """How many spare magazines can go with this weapon."""
        gun = self.ware
        if not (isinstance(gun, Weapon) and gun.capacity):
            return 0
        limit = 3 if self._has_double_magazine(gun) else gun.magazines
        return limit - 1 if self.rounds(gun.key) else limit

    @property
    def status(self) -> list[str]:
        """Its uses, endurance and rounds, as short phrases."""
        said = ["Broken"] if self.is_broken else []
        said += [f"{self.uses_left} uses left"] if self.uses_left else []
        said += [f"Endurance {self.endurance_left} left"] if self.endurance_left else []
        for gun, capacity in self.capacities.items():
            which = f"{self.content.weapons[gun].name} " if gun != self.key else ""
            said.append(f"{which}{self.rounds(gun)}/{capacity} loaded")
        if self.is_wearing_off:
            said.append("Gone when the next fight ends")
        if self.held.goods.get("spoiled"):
            said.append("Can never be repaired")
        return said


class Kit:
    """Everything that a character carries."""

    def __init__(self, items: Sequence[Held], content: Content, modified: bool) -> None:
        self.things = [CarriedItem(each, content, modified) for each in items]

    def __getitem__(self, pk: int) -> CarriedItem:
        return {each.held.id: each for each in self.things}[pk]

    @cached_property
    def in_effect(self) -> list[Weapon | Equipment]:
        """The wares whose effects count now. A second of one adds nothing."""
        wares = (each.ware for each in self.things if each.is_in_effect)
        return [
            *{each.key: each for each in wares if isinstance(each, Weapon | Equipment)}.values()
        ]

    def filled(self, kind: str) -> int:
        """Return how many slots of this kind are filled."""
        return sum(each.slots[1] for each in self.things if each.slots[0] == kind)

    def spares(self, key: str) -> list[CarriedItem]:
        """Return the stacks of ammunition with this key."""
        return [
            each for each in self.things if isinstance(each.ware, Ammunition) and each.key == key
        ]

    def reloads(self, thing: CarriedItem) -> list[CarriedItem]:
        """Return a weapon's magazines, or the refills that a turret or an Exo-Suit takes."""
        return self.spares(thing.key if isinstance(thing.ware, Weapon) else REFILL.key)

    def room_for_magazines(self, gun: str) -> int:
        """Return how many more spare magazines for this gun can be carried."""
        limit = sum(each.spare_limit for each in self.things if each.key == gun)
        return limit - sum(each.held.quantity for each in self.spares(gun))

    @property
    def machines(self) -> list[CarriedItem]:
        """The turrets and Exo-Suits that have endurance left."""
        return [each for each in self.things if each.endurance_left]

    @property
    def exo_suit(self) -> CarriedItem | None:
        """The Exo-Suit that the character is inside, if any."""
        return next((each for each in self.things if each.key == EXO_SUIT and each.is_active), None)

    @property
    def at_hand(self) -> list[CarriedItem]:
        """What can be used now. Inside an Exo-Suit, nothing else can be reached."""
        return [self.exo_suit] if self.exo_suit else self.things

    @property
    def hacking_devices(self) -> list[CarriedItem]:
        """The hacking devices at hand that have uses left."""
        return [each for each in self.at_hand if each.key == "hacking-device" and each.uses_left]

    @property
    def is_masked(self) -> bool:
        """Whether a Pheromone Masker is on."""
        return any(each.key == MASKER and each.is_active for each in self.things)

    @property
    def armor(self) -> CarriedItem | None:
        """The armor that is being worn and still works, if any."""
        return next(
            (each for each in self.at_hand if isinstance(each.ware, Armor) and each.is_active), None
        )
