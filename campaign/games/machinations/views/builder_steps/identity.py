"""The first step, for the name and the class, and the last, for looks and saving."""

from django.http import QueryDict

from campaign.characters.models import Draft
from campaign.core.dice import app_dice
from campaign.core.forms import cleaned_or_refuse
from campaign.games.machinations.forms.builder import NameForm, PaperForm
from campaign.games.machinations.selectors.content import content_of, content_seen_by
from campaign.games.machinations.selectors.gear_list_import import items_to_grant
from campaign.games.machinations.views.builder_steps.base import Step
from rules.catalogue import Entry
from rules.errors import Fault, Invalid
from rules.machinations.content.ability_methods import METHODS, TYPED
from rules.machinations.content.appearance import roll_appearance
from rules.machinations.content.classes import CharacterClass
from rules.machinations.content.names import roll_name


def name_from(data: QueryDict) -> str:
    """Return the name that was typed, or a rolled one if that button was pressed."""
    return (
        roll_name(app_dice)
        if data.get("do") == "roll-name"
        else cleaned_or_refuse(NameForm(data))["name"]
    )


class Who(Step):
    key = "who"
    title = "Class"
    fields = ("name", "class", "method")

    @property
    def classes(self) -> list[CharacterClass]:
        classes = content_seen_by(self.builder.draft.member).classes
        return classes.offered_with([self.build.get("class", "")])

    @property
    def methods(self) -> list[Entry]:
        """The ways of rolling abilities that this member may use."""
        me = self.builder.draft.member
        current = self.build.get("method")
        typed = Entry(TYPED, "Real dice", "Roll at the table and type the scores in.")
        fixed = "" if me.is_gm else me.campaign.options.get("rolling_method")
        return [each for each in (*METHODS, typed) if not fixed or each.key in (fixed, current)]

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Put the posted name, class and rolling method in the draft.

        A new character that comes from a paper campaign also has its XP, money and gear list.
        """
        draft.name = name_from(data)
        build = draft.build
        if not draft.character:
            paper = cleaned_or_refuse(PaperForm(data))
            items_to_grant(paper["gear"], content_of(draft.member.campaign))
            paper |= {key: paper[key] or 0 for key in ("xp", "money")}
            draft.paper = paper if any(paper.values()) else {}
        if not data.get("class"):
            if "go" in data:
                raise Invalid(Fault("class", "Choose a class."))
            return
        if data.get("class") != build.get("class"):
            build |= {"class": data.get("class", ""), "class_save": None, "witch_mark": ""}
        method = TYPED if draft.paper else data.get("method", "")
        if method != build.get("method"):
            build |= {"method": method, "abilities": {}}


class Finish(Step):
    key = "finish"
    title = "Finish"
    fields = ("name", "appearance")
    applies = True

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Put the posted name and appearance in the draft, or roll an appearance."""
        draft.name = name_from(data)
        looks = (
            roll_appearance(app_dice)
            if data.get("do") == "roll-looks"
            else data.get("appearance", "")
        )
        draft.build["appearance"] = looks.replace("\r", "")
