"""The first step and the last."""

from django import forms
from django.http import QueryDict

from campaign.core.dice import app_dice
from campaign.core.forms import MoneyField, WholeNumberField, valid
from campaign.games.machinations.builder_steps.base import Step
from campaign.games.machinations.forms.paper_gear import read_gear
from campaign.games.machinations.models import Draft
from campaign.games.machinations.selectors.content import content_of
from rules.catalogue import Entry
from rules.errors import Fault, Invalid
from rules.machinations.content.ability_methods import METHODS, TYPED
from rules.machinations.content.appearance import roll_appearance
from rules.machinations.content.classes import CharacterClass
from rules.machinations.content.names import roll_name


class PaperForm(forms.Form):
    xp = WholeNumberField(label="XP so far", required=False, max_value=20_000_000)
    money = MoneyField(label="Money in hand", required=False)
    gear = forms.CharField(
        required=False,
        max_length=12_000,
        widget=forms.Textarea(
            {"rows": 4, "placeholder": "Medium Armour\n2 x Climbing Rope\nIdol @ 300"}
        ),
        help_text="One item a line. Shop names bring their statistics; “@ 300” sets a value.",
    )


class NameForm(forms.Form):
    name = forms.CharField(max_length=80, required=False)


def name_from(data: QueryDict) -> str:
    return roll_name(app_dice) if data.get("do") == "roll-name" else valid(NameForm(data))["name"]


class Who(Step):
    key = "who"
    title = "Class"
    fields = ("name", "class", "method")

    @property
    def classes(self) -> list[CharacterClass]:
        return list(content_of(self.bench.draft.member.campaign).classes)

    @property
    def methods(self) -> list[Entry]:
        me = self.bench.draft.member
        current = self.build.get("method")
        typed = Entry(TYPED, "Real dice", "Roll at the table and type the scores in.")
        fixed = "" if me.is_gm else me.campaign.options.get("rolling_method")
        return [each for each in (*METHODS, typed) if not fixed or each.key in (fixed, current)]

    def read(self, data: QueryDict, draft: Draft) -> None:
        draft.name = name_from(data)
        build = draft.build
        if not draft.character:
            paper = valid(PaperForm(data))
            read_gear(paper["gear"])
            paper |= {key: paper[key] or 0 for key in ("xp", "money")}
            draft.paper = paper if any(paper.values()) else {}
        if not data.get("class"):
            if "go" in data:
                raise Invalid(Fault("class", "Choose a class."))
            return
        if data.get("class") != build.get("class"):
            build |= {"class": data.get("class", ""), "class_save": None, "witch_mark": ""}
        if (method := TYPED if draft.paper else data.get("method", "")) != build.get("method"):
            build |= {"method": method, "abilities": {}}


class Finish(Step):
    key = "finish"
    title = "Finish"
    fields = ("name", "appearance")
    applies = True

    def read(self, data: QueryDict, draft: Draft) -> None:
        draft.name = name_from(data)
        looks = (
            roll_appearance(app_dice)
            if data.get("do") == "roll-looks"
            else data.get("appearance", "")
        )
        draft.build["appearance"] = looks.replace("\r", "")
