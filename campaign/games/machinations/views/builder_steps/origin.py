"""The steps for what a character is born with: abilities, race and quirks."""

import re
from collections.abc import Sequence
from typing import Any

from django.http import QueryDict

from campaign.characters.models import Draft
from campaign.core.dice import app_dice
from campaign.games.machinations.forms.picks import PickRow, typed_picks
from campaign.games.machinations.selectors.builder import CharacterBuilder
from campaign.games.machinations.selectors.races import races_on_offer
from campaign.games.machinations.services import races
from campaign.games.machinations.views.builder_steps.base import Step, remember_spellings
from campaign.pictures.faces import Face
from rules.catalogue import Entry
from rules.machinations.character import random_characters
from rules.machinations.character.legality import most_picks
from rules.machinations.character.origin import FREE_SLOTS, PENALTY
from rules.machinations.content.ability_methods import METHODS
from rules.machinations.content.effects import Pick
from rules.machinations.content.stats import Ability
from rules.machinations.content.trait_groups import TRAIT_GROUPS
from rules.machinations.content.witch_marks import WitchMark


class Abilities(Step):
    key = "abilities"
    title = "Abilities"
    fields = ("abilities", "class_save", "hit_rolls")

    @property
    def marks(self) -> list[WitchMark]:
        """The witch-marks that can be typed in."""
        sheet = self.builder.sheet
        return sheet.content.witch_marks.offered_with([sheet.build.witch_mark])

    @property
    def method(self) -> object:
        """The rolling method, or None if the scores are typed in."""
        return METHODS.get(self.builder.sheet.build.method)

    @property
    def scores(self) -> list[tuple[Ability, Any]]:
        scores = self.build.get("abilities") or self.builder.proposal.build["abilities"]
        return [(ability, scores.get(ability, "")) for ability in Ability]

    @property
    def prized(self) -> Sequence[Ability]:
        """The two abilities that matter most to the class."""
        return self.builder.sheet.character_class.best_abilities

    @property
    def takes_real_dice(self) -> bool:
        """Whether hit points and the witch-mark can be typed in."""
        me = self.builder.draft.member
        draft = self.builder.draft
        return (
            me.is_gm
            or bool(draft.paper or self.builder.sheet.build.typed)
            or not me.campaign.options.get("rolling_method")
        )

    @property
    def rolled(self) -> list[int]:
        """The scores that the dice gave, highest first."""
        return sorted(self.builder.sheet.build.abilities.values(), reverse=True)

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Put the posted scores, class save and typed rolls in the draft."""
        draft.build |= {
            "abilities": typed_picks(data, "ability"),
            "class_save": data.get("class_save") or None,
            "hit_rolls": re.findall(r"[^\s,;+/]+", data.get("hit_rolls", "")),
            "witch_mark": data.get("witch_mark", ""),
        }
        if data.get("do") == "arrange":
            draft.build["abilities"] = random_characters.arrange_scores(
                self.builder.sheet.character_class, self.rolled
            )


class Traits(Step):
    key = "race"
    title = "Race"
    fields = ("race", "traits")
    groups = TRAIT_GROUPS

    @property
    def status(self) -> str:
        """How many trait slots are used, and what going over costs."""
        origin = self.builder.sheet.origin
        if costs := [f"{PENALTY * n} {each.label}" for each, n in origin.penalties.items() if n]:
            return f"{origin.slots} slots: {', '.join(costs)}"
        return f"{origin.slots} of {max(origin.slots, FREE_SLOTS)} free slots used"

    @property
    def presets(self) -> list[tuple[Entry, Face]]:
        """The races that can be picked whole, each with the face that it would give."""
        return [
            (race, self.builder.face_with({"race": race.name, "traits": race.traits}))
            for race in races_on_offer(self.builder.draft.member.campaign).values()
        ]

    @property
    def rows(self) -> list[PickRow]:
        picked = self.build.get("traits", {})
        switched_on = self.builder.sheet.house_rules
        return [
            PickRow(
                f"trait.{trait.key}",
                trait.name,
                trait,
                picked.get(trait.key, 0),
                most=most_picks(trait, switched_on),
            )
            for trait in self.builder.sheet.content.traits.offered_with(picked)
        ]

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Put the posted race and traits in the draft."""
        build = draft.build
        before = {key: str(n) for key, n in draft.build["traits"].items()}
        build |= {"race": data.get("race", ""), "traits": typed_picks(data, "trait")}
        if race := races_on_offer(draft.member.campaign).get(data.get("do", "")):
            build |= {"race": race.name, "traits": dict(race.traits)}
        if build["traits"] != before:
            build["penalties"] = {}
        if "light-body" not in build["traits"]:
            build["light_body"] = 0
        if data.get("do") == "roll-traits":
            rolled = random_characters.random_traits(CharacterBuilder(draft).sheet, app_dice)
            build |= rolled.model_dump(
                mode="json", include={"race", "traits", "penalties", "light_body"}
            )
        elif data.get("do") == "save-race":
            read = CharacterBuilder(draft).sheet.build
            races.save(name=read.race, traits=read.traits, by=draft.member)


class Quirks(Step):
    """The questions that a class, a trait or a witch-mark asks in its turn."""

    key = "quirks"
    title = "Quirks"
    fields = ("penalties", "light_body", "picks", "class_save")
    abilities = list(Ability)

    @property
    def applies(self) -> bool:
        """Whether the traits leave anything to choose."""
        return bool(self.questions or self.penalties or self.trades or self.asks_save)

    @property
    def asks_save(self) -> bool:
        """Whether a character that has played has yet to choose its class's save."""
        return bool(self.builder.settled and not self.builder.settled.class_save)

    @property
    def trades(self) -> bool:
        """Whether to ask how much a Light Body trades away."""
        return not self.builder.settled and "light-body" in self.build["traits"]

    @property
    def questions(self) -> list[tuple[str, str, list[tuple[str, str]], str]]:
        """Each open question's key, prompt, options and answer so far."""
        origin = self.builder.sheet.origin
        settled = self.builder.settled
        closed = {pick.key for _, pick in origin.marked.of(Pick) if pick.rolled}
        closed |= set(settled.picks if settled else ())
        picks = self.build["picks"]
        spelt = origin.build.spelt
        return [
            (key, prompt, options, picks.get(key, "") if options else spelt(picks.get(key, "")))
            for key, prompt, options in origin.questions
            if key not in closed
        ]

    @property
    def penalties(self) -> list[Ability]:
        """Where each penalty after the first falls."""
        placed = sorted(self.builder.sheet.origin.penalties.elements())
        return [] if self.builder.settled else placed[1:]

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Put the posted answers to the traits' questions in the draft."""
        questions = self.questions
        asked = {key: data.get(f"pick.{key}", "") for key, *_ in questions}
        draft.build["picks"] = {k: v for k, v in (draft.build["picks"] | asked).items() if v}
        remember_spellings(draft, *(asked[key] for key, _, options, _ in questions if not options))
        if self.asks_save:
            draft.build["class_save"] = data.get("class_save") or None
        if not self.builder.settled:
            placed = data.getlist("penalty")
            draft.build["penalties"] = {ability: placed.count(ability) for ability in placed}
            draft.build["light_body"] = data.get("light_body") or 0
