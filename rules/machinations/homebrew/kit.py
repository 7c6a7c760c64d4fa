"""A GM's own weapons, armour, forcefields and implants."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rules.catalogue import words
from rules.errors import Fault, Invalid
from rules.game import Situation
from rules.goods import Held
from rules.homebrew.definitions import Effects, number
from rules.machinations.catalogues import Content
from rules.machinations.content.effects import Effect
from rules.machinations.equipment.cybernetics import CYBERNETICS, MANY, Implant
from rules.machinations.equipment.weapons_and_armour import (
    RANGES,
    Armour,
    Forcefield,
    RangedWeapon,
    Weapon,
)
from rules.machinations.homebrew.effect_phrases import FOR_KIT, SheetVocabulary, vocabulary_of
from rules.machinations.homebrew.wares import Hyphenated, OwnWare, Price, labelled
from rules.money import coins
from rules.parsing import Json, Whole

RANGE_NAMES = {words(each).replace(" ", "-"): each for each in RANGES}
DIE_LABELS = {f"d{sides}": f"d{sides}" for sides in range(2, 21)}
MOST_GLITCH = 50
EXPERTISE = "Which Weapon Expert skill covers it."
WhileEquipped = Annotated[Effects, Field(title="Effects while it is equipped")]


def _as_a_die(typed: object) -> object:
    """Read `6`, `D6` and `1d6` as `d6`."""
    return f"d{str(typed).strip().lower().removeprefix('1d').removeprefix('d')}"


class _OwnKit(OwnWare):
    """Something that a character has equipped. Each subclass ends with its `effects` field."""

    @classmethod
    def vocabulary(cls, content: Content) -> SheetVocabulary:
        return vocabulary_of(content.skills, FOR_KIT)

    def read_effects(self, content: Content) -> list[Effect]:
        return self.vocabulary(content).read(self.as_json()["effects"])

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        return build, wearing(situation, self.name, self.sample_goods(key))


def wearing(situation: Situation, name: str, goods: Json) -> Situation:
    """Return the situation with these goods equipped, in place of any armour or field like them."""
    is_rival = goods["kind"] in ("armour", "forcefield")
    others = [
        each
        for each in situation.items
        if not (is_rival and each.goods.get("kind") == goods["kind"])
    ]
    return replace(situation, items=[*others, Held(name, goods, equipped=True)])


class _OwnWeapon(_OwnKit):
    damage: Annotated[
        Literal["d4", "d6", "d8", "d10", "d12", "d20"],
        BeforeValidator(_as_a_die),
        labelled("Damage die", DIE_LABELS),
    ] = "d6"
    damage_bonus: Annotated[Whole, number("Added to damage", -10, 20)] = 0
    to_hit: Annotated[Whole, number("Added to hit", -10, 10)] = 0

    def weapon_fields(self, key: str, content: Content) -> Json:
        """Return the arguments that every `Weapon` is made with."""
        return {
            "key": key,
            "name": self.name,
            "summary": self.summary,
            "price": self.price,
            "sides": int(self.damage[1:]),
            "accuracy": self.to_hit,
            "bonus": self.damage_bonus,
            "effects": self.read_effects(content),
        }

    @classmethod
    def copy_of(cls, entry: Any, content: Content) -> Json:
        figures = {"damage": entry.sides, "damage_bonus": entry.bonus, "to_hit": entry.accuracy}
        return super().copy_of(entry, content) | figures | {"sort": entry.expertise}


class OwnRangedWeapon(_OwnWeapon):
    kind = "ranged-weapon"
    label = "Ranged weapon"
    catalogues = ("ranged-weapons",)

    price: Price = coins(50)
    sort: Annotated[
        Literal["pistol", "rifle", "heavy"], Hyphenated, Field(title="Sort", description=EXPERTISE)
    ] = "pistol"
    range: Annotated[
        Literal["point-blank", "close", "medium", "long", "extreme", "line-of-sight"],
        Hyphenated,
        labelled("Range", RANGE_NAMES),
    ] = "close"
    ammo_save: Annotated[Whole, number("Ammo Save", 0, 20, "At 20 it never runs dry.")] = 16
    effects: WhileEquipped = ""

    def entry(self, key: str, content: Content) -> RangedWeapon:
        return RangedWeapon(
            **self.weapon_fields(key, content),
            expertise=self.sort,
            range=RANGE_NAMES[self.range],
            ammo_save=self.ammo_save,
        )

    @classmethod
    def copy_of(cls, entry: RangedWeapon, content: Content) -> Json:
        handling = {"range": entry.range, "ammo_save": entry.ammo_save}
        return super().copy_of(entry, content) | handling


class OwnCloseWeapon(_OwnWeapon):
    kind = "close-weapon"
    label = "Close weapon"
    catalogues = ("close-weapons",)

    price: Price = coins(5)
    sort: Annotated[
        Literal["one-handed", "two-handed"],
        Hyphenated,
        labelled("Grip", {"one-handed": "One-handed", "two-handed": "Two-handed"}, EXPERTISE),
    ] = "one-handed"
    size: Annotated[
        Literal["small", "medium", "large"],
        Hyphenated,
        Field(title="Size", description="A small one is thrown furthest. A large one fits no gun."),
    ] = "medium"
    effects: WhileEquipped = ""

    def entry(self, key: str, content: Content) -> Weapon:
        return Weapon(**self.weapon_fields(key, content), expertise=self.sort, size=self.size)

    @classmethod
    def copy_of(cls, entry: Weapon, content: Content) -> Json:
        return super().copy_of(entry, content) | {"size": entry.size}


class OwnArmour(_OwnKit):
    kind = "armour"
    label = "Suit of armour"
    catalogues = ("armour",)
    fixed = ("is_layer",)

    protection: Annotated[
        Literal["d2", "d3", "d4", "d6", "d8", "d10", "d12"],
        BeforeValidator(_as_a_die),
        labelled("Protection", DIE_LABELS),
    ] = "d4"
    is_layer: Annotated[
        bool, Field(title="It is worn under another suit, for 1 protection instead of a die")
    ] = False
    penalty: Annotated[
        Whole, number("Penalty", 0, 10, "Taken off both Defences and the Reflexes save.")
    ] = 0
    effects: WhileEquipped = ""

    def entry(self, key: str, content: Content) -> Armour:
        sides = 1 if self.is_layer else int(self.protection[1:])
        effects = self.read_effects(content)
        return Armour(
            key, self.name, self.summary, self.price, sides, self.penalty, effects=effects
        )

    @classmethod
    def copy_of(cls, entry: Armour, content: Content) -> Json:
        die: Json = {"is_layer": True} if entry.sides == 1 else {"protection": entry.sides}
        return super().copy_of(entry, content) | die | {"penalty": entry.penalty}


class OwnForcefield(_OwnKit):
    kind = "forcefield"
    label = "Forcefield"
    catalogues = ("forcefields",)

    price: Price = coins(5)
    deflects: Annotated[Whole, number("Added to Ranged Defence", 0, 10)] = 1
    absorbs: Annotated[Whole, number("Damage that it absorbs in each fight", 0, 500)] = 0
    effects: WhileEquipped = ""

    def entry(self, key: str, content: Content) -> Forcefield:
        if not (self.deflects or self.absorbs):
            raise Invalid(Fault("deflects", "A forcefield deflects, absorbs or does both."))
        figures = self.price, self.deflects, self.absorbs
        return Forcefield(
            key, self.name, self.summary, *figures, effects=self.read_effects(content)
        )

    @classmethod
    def copy_of(cls, entry: Forcefield, content: Content) -> Json:
        figures = {"deflects": entry.deflects, "absorbs": entry.absorbs}
        return super().copy_of(entry, content) | figures


class OwnCybernetic(_OwnKit):
    kind = "cybernetic"
    label = "Cybernetic"
    catalogues = ("cybernetics",)

    effects: Effects = ""
    glitch: Annotated[Whole, number("Glitch if both saves are made", 0, MOST_GLITCH)] = 2
    glitch_one_failed: Annotated[Whole, number("Glitch if one is failed", 0, MOST_GLITCH)] = 4
    glitch_both_failed: Annotated[Whole, number("Glitch if both are failed", 0, MOST_GLITCH)] = 8
    most: Annotated[Whole, number("Most in one body", 1, MANY)] = 1
    needs: Annotated[
        list[Annotated[Literal["arm-leg", "foot-hand", "ear", "eye"], Hyphenated]],
        Field(max_length=4),
        labelled(
            "It needs one of these first",
            {key: CYBERNETICS[key].name for key in ("arm-leg", "foot-hand", "ear", "eye")},
        ),
    ] = []
    is_basic: Annotated[bool, Field(title="The Cybernetics trait can give it for free")] = False

    def entry(self, key: str, content: Content) -> Implant:
        glitch = self.glitch, self.glitch_one_failed, self.glitch_both_failed
        limits = self.most, self.is_basic, self.needs
        effects = self.read_effects(content)
        return Implant(key, self.name, self.summary, self.price, glitch, effects, *limits)

    @classmethod
    def copy_of(cls, entry: Implant, content: Content) -> Json:
        names = ("glitch", "glitch_one_failed", "glitch_both_failed")
        return super().copy_of(entry, content) | {
            **dict(zip(names, entry.glitch, strict=True)),
            "effects": cls.vocabulary(content).write(entry.effects),
            "most": entry.most,
            "needs": list(entry.needs),
            "is_basic": entry.basic,
        }
