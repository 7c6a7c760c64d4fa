"""This game's forms on the shared pages: awards, ending a session, options and homebrew wares."""

import re
from typing import Any

from django import forms

from campaign.core.forms import FoldedCheckboxes, WholeNumberField, checkbox_field
from campaign.crews.hooks import GameOptionsForm
from campaign.market.forms import goods as market
from campaign.sessions.forms import awards as base
from rules.catalogue import Catalogue, Entry, words
from rules.nameless.awards import LEAST
from rules.nameless.game import Nameless
from rules.nameless.goods import Goods
from rules.parsing import Json, parse


class BonusForm(base.BonusForm):
    title = "Bonus DP"
    characters = base.recipients("Who")


class EndingForm(forms.Form):
    points = WholeNumberField(
        label="Development Points for everyone",
        initial=LEAST,
        min_value=LEAST,
        max_value=10_000,
        help_text=f"At least {LEAST}, and more for a wild night.",
    )


def _checkboxes(label: str) -> forms.MultipleChoiceField:
    """Return a folded list of checkboxes, whose choices the form fills in."""
    return forms.MultipleChoiceField(label=label, required=False, widget=FoldedCheckboxes)


class OptionsForm(GameOptionsForm):
    quality_points = WholeNumberField(min_value=6, max_value=200, help_text="The book gives 17.")
    development_points = WholeNumberField(
        label="Starting Development Points",
        max_value=10_000,
        help_text="The book gives 20. Budgets reach everyone who has not yet played.",
    )
    banned = _checkboxes("Banned")
    required = _checkboxes("Required at creation")
    required_are_free = checkbox_field("What is required costs nothing")

    def __init__(self, game: Nameless, **kwargs: Any) -> None:
        super().__init__(game, **kwargs)
        named = [*self.initial.get("banned", ()), *self.initial.get("required", ())]
        choices = [
            (catalogue.title, [(each.key, each.name) for each in catalogue.offered_with(named)])
            for catalogue in game.content.bannable
        ]
        for name in ("banned", "required"):
            self.fields[name].choices = choices  # type: ignore[attr-defined]


_SIGNED = r"([+-]?) ?(\d{1,2})"
_AREA = rf"([1-9]\d{{0,5}}) ?(?:ft\.?|feet|['’])?(?:(?: ?[/,;] ?| ){_SIGNED})?"


class WareForm(market.WareForm):
    """What a homebrew ware does in an attack."""

    headings = {
        "skill": ("skill",),
        "damage": ("damage", "damage modifier", "dm"),
        "area": ("area", "area of effect", "aoe", "blast"),
    }
    example_effects = "+2 Armor, -1 Nimbleness"
    skill = forms.CharField(
        required=False, help_text="The skill that it is used with, such as Shoot."
    )
    damage = forms.CharField(label="Damage Modifier", required=False, help_text="Such as +2.")
    area = forms.CharField(
        required=False,
        help_text="For a blast: its feet, and the modifier to its victims' Power, such as 20/-5.",
    )

    @property
    def _skills(self) -> Catalogue[Entry]:
        return self.game.catalogues["skills"]

    def _text(self, name: str) -> str:
        """Return what was typed in a field. A dash is a spreadsheet's empty cell."""
        text: str = self.cleaned_data[name].replace("−", "-").replace("–", "-")
        return "" if text in ("-", "—") else text

    def clean_skill(self) -> Json:
        named = {words(each.name): each.key for each in self._skills.every_entry} | {"": ""}
        wanted = words(self._text("skill").replace("&", "and"))
        if wanted not in named:
            raise forms.ValidationError(
                f"The skills are {', '.join(each.name for each in self._skills)}."
            )
        return {"skill": named[wanted]}

    def clean_damage(self) -> Json:
        if not (read := re.fullmatch(_SIGNED, self._text("damage") or "0")):
            raise forms.ValidationError("Enter a whole number from -99 to +99.")
        return {"damage": int(read[1] + read[2])}

    def clean_area(self) -> Json:
        if not (text := self._text("area").strip("()").lower()):
            return {}
        if not (read := re.fullmatch(_AREA, text)):
            raise forms.ValidationError("Enter the feet and then the modifier, such as 20/-5.")
        return {"feet": int(read[1]), "blast": int(f"{read[2] or ''}{read[3] or 0}")}

    @property
    def goods(self) -> Json:
        sent: dict[str, Any] = {
            k: v for part in self.cleaned_data.values() for k, v in part.items()
        }
        return parse(Goods, sent).as_json() if any(sent.values()) else {}

    def typed(self, goods: Json) -> Json:
        """Return stored goods as they would be typed into this form."""
        read = parse(Goods, goods)
        return {
            "skill": self._skills[read.skill].name if read.skill else "",
            "damage": f"{read.damage:+}" if read.damage else "",
            "area": f"{read.feet}/{read.blast:+}" if read.feet else "",
        }
