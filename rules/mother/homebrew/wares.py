"""A GM's own weapons, each with its magazines, and equipment, armor and turrets."""

import re
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field, StringConstraints

from rules.catalogue import Entry
from rules.errors import Fault, Invalid
from rules.game import Situation
from rules.goods import Held
from rules.homebrew.definitions import Definition, Effects, number
from rules.homebrew.plain_effects import PlainVocabulary
from rules.mother.build import ABILITIES, Ability
from rules.mother.catalogues import Content
from rules.mother.kit import MASKER
from rules.mother.rolls import BOOST
from rules.mother.sheet import TOTALS
from rules.mother.weapons_and_equipment import (
    ANY,
    EXO_SUIT,
    LARGE,
    ROUNDS,
    SMALL,
    Armor,
    Equipment,
    Turret,
    Weapon,
)
from rules.parsing import AnyCase, Json, Whole

DICE = re.compile(r"(?P<count>[1-9]|1\d|20)?d(?P<sides>2|3|4|6|8|10|12|20)")
NOTHING = "nothing"
SPECIALS = {
    NOTHING: "None",
    "shotgun": "Loses damage with distance, as a Shotgun",
    "smartgun": "Locks on, as a Smartgun",
    "shock-grenades": "Slows, as Shock Grenades",
    "sonic-grenades": "Costs actions, as Sonic Grenades",
    "net-gun": "Nets, as a Net Gun",
    "spear-gun": "Wounds bleed, as with a Spear Gun",
}
PIERCES = {"basic": "No", "variable": "For an extra action", "piercing": "Always"}
UNIQUE = (EXO_SUIT, BOOST, MASKER, "hacking-device")
"""The equipment whose rules a copy could not have."""
VOCABULARY = PlainVocabulary("+1 Accuracy, -2 Speed", {"Totals": TOTALS})


def _as_dice(typed: str) -> str:
    """Read `d6` and `1 D6` as `1d6`. Nothing at all is no damage."""
    if not typed:
        return ""
    if not (dice := DICE.fullmatch(typed.replace(" ", ""))):
        raise ValueError("Write it as dice with nothing added, such as 2d6, or leave it empty")
    return f"{dice['count'] or 1}d{dice['sides']}"


Price = Annotated[Whole, number("Price in XP", 0, 10_000, "With 0, it has to be found.")]
Slots = Annotated[Whole, number("Slots that it fills", 0, 9)]
Uses = Annotated[Whole, number("Uses before it breaks", 0, 99, "With 0, it never does.")]
DamageType = Annotated[Literal["physical", "incendiary", "acid"], AnyCase]
Shot = Annotated[Literal["standard", "burst", "automatic", "barrage"], AnyCase]


class _OwnWare(Definition):
    """Something that the shop sells."""

    @classmethod
    def vocabulary(cls, content: Content) -> PlainVocabulary:
        return VOCABULARY

    @classmethod
    def copy_of(cls, entry: Any, content: Content) -> Json:
        """Return the fields that the entry has under the same names."""
        names = cls.model_fields.keys() - {"effects"}
        return {name: getattr(entry, name) for name in names if hasattr(entry, name)}

    def sample_goods(self, key: str) -> Json:
        return {"kind": self.kind, "base": key}

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        held = Held(self.name, self.sample_goods(key), equipped=True)
        return build, replace(situation, items=[held, *situation.items])


class OwnWeapon(_OwnWare):
    kind = "weapon"
    label = "Weapon"
    catalogues = ("weapons",)

    price: Price = 10
    damage: Annotated[
        str,
        StringConstraints(max_length=10),
        AnyCase,
        AfterValidator(_as_dice),
        Field(title="Damage of each round", description="Such as 2d6."),
    ] = "1d6"
    damage_type: Annotated[DamageType, Field(title="Type of damage")] = "physical"
    ammunition: Annotated[
        Literal["basic", "variable", "piercing"],
        AnyCase,
        Field(title="It pierces natural Armor", json_schema_extra={"labels": PIERCES}),
    ] = "basic"
    range: Annotated[Whole, number("Range in feet", 2, 1_000)] = 60
    capacity: Annotated[
        Whole,
        number("Rounds in a magazine", 0, 999, "The shop sells spares. With 0, it needs none."),
    ] = 10
    shots: Annotated[list[Shot], Field(title="Shots", max_length=4)] = ["standard"]
    is_large: Annotated[bool, Field(title="It is large: two slots, and harder to aim")] = False
    is_grenade: Annotated[bool, Field(title="It is a grenade, and each is a magazine")] = False
    blast: Annotated[Whole, number("Blast, in feet across", 0, 100)] = 0
    cone: Annotated[Whole, number("Cone, in degrees", 0, 180)] = 0
    special: Annotated[
        Literal[
            "nothing",
            "shotgun",
            "smartgun",
            "shock-grenades",
            "sonic-grenades",
            "net-gun",
            "spear-gun",
        ],
        AnyCase,
        Field(title="Special rule", json_schema_extra={"labels": SPECIALS}),
    ] = "nothing"
    effects: Annotated[Effects, Field(title="Effects while it is carried")] = ""

    def entry(self, key: str, content: Content) -> Weapon:
        capacity = 1 if self.is_grenade else self.capacity
        if not (shots := tuple(each for each in ANY if each in self.shots)):
            raise Invalid(Fault("shots", "It needs at least one kind of shot."))
        if 0 < capacity < (rounds := ROUNDS[shots[-1]]):
            said = f"The {shots[-1]} shot takes {rounds} rounds, and a magazine holds {capacity}."
            raise Invalid(Fault("shots", said))
        if self.blast and self.cone:
            raise Invalid(Fault("cone", "It can have a blast or a cone, but not both."))
        return Weapon(
            key,
            self.name,
            self.summary,
            self.price,
            self.damage,
            self.damage_type if self.damage else "",
            self.ammunition,
            capacity,
            self.range,
            shots,
            LARGE if self.is_large else SMALL,
            self.blast,
            self.cone,
            is_grenade=self.is_grenade,
            like="" if self.special == NOTHING else self.special,
            effects=VOCABULARY.read(self.effects),
        )

    @classmethod
    def can_copy(cls, entry: Entry) -> bool:
        """Leave out the weapons that are thrown and fetched or are charged, which a copy is not."""
        return isinstance(entry, Weapon) and not (entry.modes or entry.key == "smart-disk")

    @classmethod
    def copy_of(cls, entry: Weapon, content: Content) -> Json:
        return super().copy_of(entry, content) | {
            "damage_type": entry.damage_type or "physical",
            "is_large": entry.size == LARGE,
            "special": entry.key if entry.key in SPECIALS else NOTHING,
        }


class _OwnEquipment(_OwnWare):
    """Something that fills equipment slots. The three kinds of it share one catalogue."""

    catalogues = ("equipment",)
    made_as: ClassVar[type[Equipment]]

    def sample_goods(self, key: str) -> Json:
        return {"kind": "equipment", "base": key}

    def entry(self, key: str, content: Content) -> Equipment:
        fields = self.as_json()
        fields["effects"] = VOCABULARY.read(fields["effects"])
        return self.made_as(key, **fields)

    @classmethod
    def can_copy(cls, entry: Entry) -> bool:
        return type(entry) is cls.made_as and entry.key not in UNIQUE


class OwnEquipment(_OwnEquipment):
    kind = "equipment"
    label = "Piece of equipment"
    made_as = Equipment

    price: Price = 5
    effects: Effects = ""
    switches: Annotated[bool, Field(title="It works only while it is equipped")] = True
    doubles: Annotated[
        Literal["nothing", "accuracy", "intellect", "physique"],
        AnyCase,
        Field(title="In a roll, it doubles"),
    ] = "nothing"
    halves: Annotated[list[Ability], Field(title="In a roll, it halves", max_length=3)] = []
    slots: Slots = 1
    uses: Uses = 0
    repairable: Annotated[bool, Field(title="It can be repaired")] = True

    def entry(self, key: str, content: Content) -> Equipment:
        if self.doubles in self.halves:
            raise Invalid(Fault("halves", "It cannot both double and halve one ability."))
        return replace(
            super().entry(key, content),
            doubles="" if self.doubles == NOTHING else self.doubles,
            halves=tuple(each for each in ABILITIES if each in self.halves),
        )

    @classmethod
    def copy_of(cls, entry: Equipment, content: Content) -> Json:
        return super().copy_of(entry, content) | {"doubles": entry.doubles or NOTHING}


class OwnArmor(_OwnEquipment):
    kind = "armor"
    label = "Suit of armor"
    made_as = Armor

    price: Price = 8
    against: Annotated[DamageType, Field(title="The damage that it halves")] = "physical"
    chance: Annotated[Whole, number("Times in 12 that it does", 1, 12)] = 7
    penalty: Annotated[Whole, number("What it takes off Physique rolls", 0, 20)] = 4
    slots: Slots = 1
    uses: Uses = 12
    effects: Annotated[Effects, Field(title="Effects while it is worn")] = ""


class OwnTurret(_OwnEquipment):
    kind = "turret"
    label = "Turret"
    made_as = Turret
    fixed = ("endurance",)  # A fight keeps the figure that the turret joined it with.

    price: Price = 18
    endurance: Annotated[Whole, number("Endurance", 1, 999)] = 12
    chance: Annotated[Whole, number("Times in 12 that a round hits", 1, 12)] = 7
    slots: Slots = 2
    effects: Annotated[Effects, Field(title="Effects on its owner while it is set up")] = ""
