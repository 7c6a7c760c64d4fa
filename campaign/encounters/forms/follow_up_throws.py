"""The throws that can follow a finding. Each is a form that knows when it applies."""

from typing import Any

from django import forms

from campaign.core.forms import checkbox_field, count_field, name_field
from rules.dice import Roller
from rules.encounters import animal_reactions, space, space_hazards
from rules.encounters.findings import Finding
from rules.encounters.space_tables import LAWFUL, SPACE, SPACE_CHARTS

IN_SPACE = {chart.key for chart in SPACE_CHARTS}


class SkillForm(forms.Form):
    """Asks for a skill level and a modifier, which none of the games has on its sheets."""

    skill = forms.TypedChoiceField(
        choices=[*((n, f"Skill {n}") for n in range(7)), ("", "Unskilled (-3)")],
        coerce=int,
        empty_value=None,
        required=False,
        initial=0,
    )
    dm = forms.IntegerField(label="Ability modifier", min_value=-2, max_value=9, initial=0)


class InfluenceForm(SkillForm):
    who = name_field("Who tries")


class Check(forms.Form):
    """A throw that can follow a finding, with the questions that it asks."""

    title: str
    button: str

    def __init__(self, found: Finding, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.found = found

    @property
    def is_in_space(self) -> bool:
        return bool(IN_SPACE.intersection(self.found.charts))

    @property
    def hazard(self) -> space_hazards.Hazard | None:
        """The hazard in space that the finding is, if it is one."""
        return space_hazards.hazard_named(self.found.name) if self.is_in_space else None

    def applies(self) -> bool:
        """Say whether this throw can follow the finding."""
        raise NotImplementedError

    def throw(self, roll: Roller) -> Finding:
        """Make the throw with what was entered, and return its result."""
        raise NotImplementedError


class Reaction(Check):
    """What an animal does when it is disturbed. It asks only what that depends on."""

    title = "Reaction"
    button = "Roll its reaction"
    has_surprise = checkbox_field("It has surprise")
    is_surprised = checkbox_field("It is surprised")
    outnumbers = checkbox_field("They outnumber the party")
    within_reach = checkbox_field("Someone is within its reach")
    lightest_kg = count_field("Lightest character, in kg", 1, 100_000, "Optional.")

    def __init__(self, found: Finding, **kwargs: Any) -> None:
        super().__init__(found, **kwargs)
        asked = animal_reactions.questions(found.animal) if found.animal else ()
        self.fields = {name: self.fields[name] for name in asked}

    def applies(self) -> bool:
        return self.found.animal is not None

    def throw(self, roll: Roller) -> Finding:
        assert self.found.animal
        return animal_reactions.roll_reaction(
            self.found.animal, animal_reactions.Meeting(**self.cleaned_data), roll
        )


class Detection(Check, SkillForm):
    """How far away something in space is when it is noticed."""

    title = "Comms check"
    button = "Find the range"
    stealth = forms.IntegerField(
        label="Modifier for its stealth", min_value=-12, max_value=0, initial=0
    )
    band = forms.ChoiceField(
        label="Range",
        choices=[("", "Roll for it"), *((band, band) for band in space.RANGES)],
        required=False,
    )
    near_planet = checkbox_field("Near a planet")
    transponder = checkbox_field("Its transponder is on (+4)")
    in_dust = checkbox_field("In a comet’s tail or a dust cloud (-2)")

    def __init__(self, found: Finding, **kwargs: Any) -> None:
        super().__init__(found, **kwargs)
        self.initial = {
            "near_planet": SPACE.key in found.charts,
            "transponder": bool(LAWFUL.intersection(found.charts)),
            "in_dust": bool(self.hazard and self.hazard.dims),
        }

    def applies(self) -> bool:
        return self.is_in_space

    def throw(self, roll: Roller) -> Finding:
        scan = dict(self.cleaned_data)
        band = scan.pop("band")
        return space.at_range(band) if band else space.roll_detection(space.Scan(**scan), roll)


class Impact(Check, SkillForm):
    """Whether a ship dodges a hazard."""

    title = "Pilot check"
    button = "Try to dodge"
    thrust = forms.IntegerField(label="The ship’s Thrust", min_value=0, max_value=12, initial=1)

    def applies(self) -> bool:
        return bool(self.hazard and self.hazard.may_hit)

    def throw(self, roll: Roller) -> Finding:
        return space_hazards.roll_impact(roll=roll, **self.cleaned_data)


class Flare(Check):
    """The radiation that a solar flare gives."""

    title = "Radiation"
    button = "Roll the dose"
    hours = count_field("Hours", 1, 48, "Leave it blank for 1D6.")

    def applies(self) -> bool:
        return bool(self.hazard and self.hazard.irradiates)

    def throw(self, roll: Roller) -> Finding:
        return space_hazards.roll_flare(self.cleaned_data["hours"], roll)


CHECKS: dict[str, type[Check]] = {
    "reaction": Reaction,
    "impact": Impact,
    "flare": Flare,
    "detection": Detection,
}
