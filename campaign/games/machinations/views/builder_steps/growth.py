"""The steps on which a character spends points, at every level."""

from collections.abc import Mapping

from django.http import QueryDict

from campaign.characters.models import Draft
from campaign.core.dice import app_dice
from campaign.games.machinations.forms.picks import PickRow, typed_picks
from campaign.games.machinations.selectors.builder import CharacterBuilder
from campaign.games.machinations.views.builder_steps.base import (
    Step,
    points_left_text,
    remember_spellings,
)
from rules.catalogue import Entry
from rules.errors import Fault, Invalid
from rules.machinations.character import random_characters
from rules.machinations.character.build import Companion
from rules.machinations.character.companions import BOOSTS
from rules.machinations.character.skill_ranks import CAP, skill_for, skill_name
from rules.machinations.content.effects import titled
from rules.machinations.content.stats import Stat
from rules.parsing import folded


class Skills(Step):
    key = "skills"
    title = "Skills"
    fields = ("skills",)
    applies = True

    @property
    def status(self) -> str:
        return points_left_text(self.builder.sheet.skill_points_left, "skill point")

    @property
    def rows(self) -> list[PickRow]:
        """The skills that the class can learn or the build has."""
        sheet = self.builder.sheet
        spent = self.build["skills"]
        settled = self.builder.settled.skills if self.builder.settled else {}
        open_to_class = [s for s in sheet.content.skills if s.category in sheet.skill_categories]
        keys = [skill.key for skill in open_to_class if skill.specialities is None]
        rows = []
        granted = [
            key for key in sheet.training.free if skill_for(key, sheet.content) in open_to_class
        ]
        for key in dict.fromkeys([*keys, *granted, *spent]):
            if skill := skill_for(key, sheet.content):
                free = sheet.training.free.get(key)
                room = sheet.training.room(key)
                row = PickRow(
                    f"skill.{key}",
                    skill_name(key, sheet.content, sheet.build),
                    skill,
                    spent.get(key, 0),
                    least=settled.get(key, 0),
                    most=max(2, 99 if room is None else room),
                    note=f"{free.value} free" if free and free.value else "",
                )
                rows.append(row)
        return rows

    @property
    def specialised(self) -> list[tuple[Entry, list[tuple[str, str]]]]:
        """The skills that need a subject, each with any subjects that the book lists."""
        return [
            (skill, [(subject, titled(subject)) for subject in skill.specialities])
            for skill in self.builder.sheet.content.skills
            if skill.specialities is not None
            and skill.category in self.builder.sheet.skill_categories
        ]

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Put the posted skill points in the draft."""
        skills = typed_picks(data, "skill")
        draft.build["skills"] = skills
        for key, points in typed_picks(data, "new").items():
            subject = data.get(f"subject.{key}", "").strip()
            if not subject:
                skill = self.builder.sheet.content.skills.get(key)
                name = skill.name if skill else "subject"
                raise Invalid(Fault("skills", f"Say which {name} those points are for."))
            if (named := f"{key}:{folded(subject)}") in skills:
                raise Invalid(Fault("skills", f"“{subject}” is listed above. Add points there."))
            skills[named] = points
            remember_spellings(draft, subject)
        if data.get("do") == "suggest":
            spent = random_characters.random_skills(CharacterBuilder(draft).sheet, app_dice)
            draft.build["skills"] = spent.skills


class Powers(Step):
    key = "powers"
    title = "Powers"
    fields = ("powers",)

    @property
    def applies(self) -> bool:
        """Whether the character has any psi powers, or points to buy them with."""
        return bool(self.builder.sheet.stats[Stat.POWER_POINTS].value or self.build["powers"])

    @property
    def status(self) -> str:
        return points_left_text(self.builder.sheet.power_points_left, "Power Point")

    @property
    def rows(self) -> list[PickRow]:
        """The powers of the character's level or below, highest first."""
        level = self.builder.sheet.level
        known = self.build["powers"]
        settled = self.builder.settled.powers if self.builder.settled else []
        rows = []
        offered = self.builder.sheet.content.powers.offered_with(known)
        for power in sorted(offered, key=lambda power: -power.level):
            if power.level <= level or power.key in known:
                row = PickRow(
                    f"power.{power.key}",
                    power.name,
                    power,
                    int(power.key in known),
                    least=int(power.key in settled),
                )
                rows.append(row)
        return rows

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Put the posted psi powers in the draft."""
        draft.build["powers"] = sorted(typed_picks(data, "power"))


class Companions(Step):
    key = "companions"
    title = "Companions"
    fields = ("companions",)
    PARTS = ("boosts", "traits", "skills")

    @property
    def applies(self) -> bool:
        return bool(self.builder.sheet.companions)

    @property
    def status(self) -> str:
        companions = self.builder.sheet.companions
        return next((choice.message for each in companions for choice in each.open_choices), "")

    @property
    def menus(self) -> list[tuple[object, Mapping[str, list[PickRow]]]]:
        """Each companion, with the boosts, traits and skills that it can be given."""
        found: list[tuple[object, Mapping[str, list[PickRow]]]] = []
        for companion in self.builder.sheet.companions:
            breed = companion.breed
            chosen = self.build["companions"].get(companion.key, {})
            settled = self.builder.settled.companions if self.builder.settled else {}
            least = settled.get(companion.key, Companion()).as_json()
            offers: tuple[list[tuple[Entry, int]], ...] = (
                [(BOOSTS[key], CAP) for key in breed.boosts],
                [
                    (trait, trait.most)
                    for trait in self.builder.sheet.content.traits.offered_with(
                        companion.build.traits
                    )
                    if trait.key in breed.traits
                ],
                [(skill, CAP) for skill in companion.teachable_skills],
            )
            rows = {
                part.title(): [
                    PickRow(
                        f"{companion.key}.{part}.{entry.key}",
                        entry.name,
                        entry,
                        chosen.get(part, {}).get(entry.key, 0),
                        least[part].get(entry.key, 0),
                        most,
                    )
                    for entry, most in offered
                ]
                for part, offered in zip(self.PARTS, offers, strict=True)
            }
            found.append((companion, rows))
        return found

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Put each companion's posted name and picks in the draft."""
        draft.build["companions"] = {
            each.key: {"name": data.get(f"{each.key}.name", "")}
            | {part: typed_picks(data, f"{each.key}.{part}") for part in self.PARTS}
            for each in self.builder.sheet.companions
        }
