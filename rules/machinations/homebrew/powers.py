"""A GM's own psi powers."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Fault, Invalid
from rules.game import Situation
from rules.homebrew.definitions import Definition, Effects, number
from rules.machinations.catalogues import Content
from rules.machinations.content import power_effects as do
from rules.machinations.content.powers import Power
from rules.machinations.content.stats import Save
from rules.machinations.homebrew.power_phrases import (
    Boost,
    Phrased,
    PowerVocabulary,
    WorksAs,
    power_vocabulary,
)
from rules.parsing import AnyCase, Json, Whole

AIMS = {
    "one": "One target",
    "several": "Several targets",
    "self": "Its user",
    "one_or_self": "Its user, or one other",
    "around": "Everyone within its reach of its user",
    "area": "Everyone within its reach of a place",
}
RANGES = {"sight": "Sight", "touch": "Touch", "reach": "Its reach", "any": "Any distance"}
AFFECTED = {
    "creatures": "Creatures",
    "no_stronger": "Creatures of no higher level than its user",
    "anything": "Anything, craft too",
}


class OwnPower(Definition):
    kind = "power"
    label = "Psi power"
    catalogues = ("powers",)

    effects: Effects = ""
    level: Annotated[Whole, number("Level", 1, 9, "Its price to learn, and its cost to use.")] = 1
    save: Annotated[
        Literal["none", "charm", "looks", "toughness", "reflexes", "logic", "power", "will"],
        AnyCase,
        Field(title="The save that resists it"),
    ] = "none"
    save_modifier: Annotated[Whole, number("Added to that save", -20, 20)] = 0
    aim: Annotated[
        Literal["one", "several", "self", "one_or_self", "around", "area"],
        AnyCase,
        Field(
            title="Used on",
            description="One that “works as” a power of the book has its targets and reach too.",
            json_schema_extra={"labels": {**AIMS}},
        ),
    ] = "one"
    affects: Annotated[
        Literal["creatures", "no_stronger", "anything"],
        AnyCase,
        Field(title="Works on", json_schema_extra={"labels": {**AFFECTED}}),
    ] = "creatures"
    range: Annotated[
        Literal["sight", "touch", "reach", "any"],
        AnyCase,
        Field(title="Range", json_schema_extra={"labels": {**RANGES}}),
    ] = "sight"
    metres: Annotated[Whole, number("Its reach, in metres", 0, 1_000)] = 0
    metres_a_level: Annotated[Whole, number("More metres for each level", 0, 100)] = 0

    @classmethod
    def vocabulary(cls, content: Content) -> PowerVocabulary:
        return power_vocabulary(content.conditions)

    def entry(self, key: str, content: Content) -> Power:
        phrased = self.vocabulary(content).read(self.effects)
        originals = [each.power for each in phrased if isinstance(each, WorksAs)]
        boosts = [each for each in phrased if isinstance(each, Boost)]
        if len(originals) > 1:
            raise Invalid(Fault("effects", "It can work as only one of the book's powers."))
        if len({each.turns for each in boosts}) > 1:
            raise Invalid(Fault("effects", "Its changes to totals must all last as long."))
        base = originals[0] if originals else self._aimed(key)
        lasting = [do.Give(key, boosts[0].turns)] if boosts else []
        own = [each for each in phrased if isinstance(each, do.PowerEffect)]
        return replace(
            base,
            key=key,
            name=self.name,
            summary=self.summary,
            level=self.level,
            save=None if self.save == "none" else Save(self.save),
            save_modifier=self.save_modifier,
            effects=[*base.effects, *lasting, *own],
            adjusts=[each.adjust for each in boosts],
            phrases=[self._in_words(each, content) for each in phrased],
        )

    def _aimed(self, key: str) -> Power:
        """Return a power that has only this one's targets, range and reach."""
        has_reach = self.metres or self.metres_a_level
        if not has_reach and (self.range == "reach" or self.aim in ("around", "area")):
            raise Invalid(Fault("metres", "Say how far it reaches."))

        def reach(level: int) -> int:
            return self.metres + self.metres_a_level * level

        return Power(
            key,
            self.name,
            self.summary,
            self.level,
            aim=do.Aim[self.aim.upper()],
            range=do.Range[self.range.upper()],
            affects=do.Affects[self.affects.upper()],
            reach=reach if has_reach else None,
            figures=(lambda level: f"Reaches {reach(level)} m") if has_reach else None,
        )

    def _in_words(self, effect: Phrased, content: Content) -> str:
        if isinstance(effect, do.Afflict):
            return f"Gives {content.conditions[effect.condition].name}"
        return self.vocabulary(content).write([effect]).removeprefix("Reminder: ")

    @classmethod
    def copy_of(cls, entry: Power, content: Content) -> Json:
        """Return the power's effects one by one or, if they cannot all be put so, as a whole."""
        vocabulary = cls.vocabulary(content)
        fields = super().copy_of(entry, content) | {
            "level": entry.level,
            "save": entry.save or "none",
            "save_modifier": entry.save_modifier,
        }
        is_unusual = entry.own_save or entry.is_spoken or entry.friends_are_willing
        is_phrased = all(vocabulary.write([each]) for each in entry.effects)
        if is_unusual or not is_phrased or entry.affects.name.lower() not in AFFECTED:
            return fields | {"effects": vocabulary.write([WorksAs(entry)])}
        return fields | {
            "effects": vocabulary.write(entry.effects),
            "aim": entry.aim.name,
            "affects": entry.affects.name,
            "range": entry.range.name,
            "metres": entry.metres(0, 0),
            "metres_a_level": entry.metres(1, 0) - entry.metres(0, 0),
        }

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        return build | {"powers": [*build.get("powers", ()), key]}, situation
