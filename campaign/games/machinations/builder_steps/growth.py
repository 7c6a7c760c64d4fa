"""What a character spends points on, at every level."""

from collections.abc import Mapping

from django.http import QueryDict

from campaign.core.dice import app_dice
from campaign.games.machinations.builder_steps.base import Row, Step, counts, left, spell
from campaign.games.machinations.models import Draft
from campaign.games.machinations.services.drafts import Bench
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
        return left(self.bench.sheet.skill_points_left, "skill point")

    @property
    def sections(self) -> dict[str, list[Row]]:
        sheet = self.bench.sheet
        spent = self.build["skills"]
        settled = self.bench.settled.skills if self.bench.settled else {}
        open_to_class = [s for s in sheet.content.skills if s.category in sheet.skill_categories]
        keys = [skill.key for skill in open_to_class if skill.specialities is None]
        sections: dict[str, list[Row]] = {}
        granted = [
            key for key in sheet.training.free if skill_for(key, sheet.content) in open_to_class
        ]
        for key in dict.fromkeys([*keys, *granted, *spent]):
            if skill := skill_for(key, sheet.content):
                free = sheet.training.free.get(key)
                room = sheet.training.room(key)
                row = Row(
                    f"skill.{key}",
                    skill_name(key, sheet.content, sheet.build),
                    skill,
                    spent.get(key, 0),
                    least=settled.get(key, 0),
                    most=max(2, 99 if room is None else room),
                    note=f"{free.value} free" if free and free.value else "",
                )
                sections.setdefault(skill.section, []).append(row)
        return sections

    @property
    def specialised(self) -> list[tuple[Entry, list[tuple[str, str]]]]:
        return [
            (skill, [(subject, titled(subject)) for subject in skill.specialities])
            for skill in self.bench.sheet.content.skills
            if skill.specialities is not None
            and skill.category in self.bench.sheet.skill_categories
        ]

    def read(self, data: QueryDict, draft: Draft) -> None:
        skills = counts(data, "skill")
        draft.build["skills"] = skills
        for key, points in counts(data, "new").items():
            subject = data.get(f"subject.{key}", "").strip()
            if not subject:
                raise Invalid(Fault("skills", f"Say which {titled(key)} those points are for."))
            if (named := f"{key}:{folded(subject)}") in skills:
                raise Invalid(Fault("skills", f"“{subject}” is listed above. Add points there."))
            skills[named] = points
            spell(draft, subject)
        if data.get("do") == "suggest":
            spent = random_characters.random_skills(Bench(draft).sheet, app_dice)
            draft.build["skills"] = spent.skills


class Powers(Step):
    key = "powers"
    title = "Powers"
    fields = ("powers",)

    @property
    def applies(self) -> bool:
        return bool(self.bench.sheet.stats[Stat.POWER_POINTS].value or self.build["powers"])

    @property
    def status(self) -> str:
        return left(self.bench.sheet.power_points_left, "Power Point")

    @property
    def sections(self) -> dict[str, list[Row]]:
        level = self.bench.sheet.level
        known = self.build["powers"]
        settled = self.bench.settled.powers if self.bench.settled else []
        sections: dict[str, list[Row]] = {}
        for power in sorted(self.bench.sheet.content.powers, key=lambda power: -power.level):
            if power.level <= level or power.key in known:
                row = Row(
                    f"power.{power.key}",
                    power.name,
                    power,
                    int(power.key in known),
                    least=int(power.key in settled),
                )
                sections.setdefault(power.section, []).append(row)
        return sections

    def read(self, data: QueryDict, draft: Draft) -> None:
        draft.build["powers"] = sorted(counts(data, "power"))


class Companions(Step):
    key = "companions"
    title = "Companions"
    fields = ("companions",)
    PARTS = ("boosts", "traits", "skills")

    @property
    def applies(self) -> bool:
        return bool(self.bench.sheet.companions)

    @property
    def status(self) -> str:
        companions = self.bench.sheet.companions
        return next((choice.message for each in companions for choice in each.open_choices), "")

    @property
    def menus(self) -> list[tuple[object, Mapping[str, list[Row]]]]:
        found: list[tuple[object, Mapping[str, list[Row]]]] = []
        for companion in self.bench.sheet.companions:
            breed = companion.breed
            chosen = self.build["companions"].get(companion.key, {})
            settled = self.bench.settled.companions if self.bench.settled else {}
            least = settled.get(companion.key, Companion()).as_json()
            offers: tuple[list[tuple[Entry, int]], ...] = (
                [(BOOSTS[key], CAP) for key in breed.boosts],
                [
                    (trait, trait.most)
                    for trait in self.bench.sheet.content.traits
                    if trait.key in breed.traits
                ],
                [(skill, CAP) for skill in companion.teachable_skills],
            )
            rows = {
                part.title(): [
                    Row(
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
        draft.build["companions"] = {
            each.key: {"name": data.get(f"{each.key}.name", "")}
            | {part: counts(data, f"{each.key}.{part}") for part in self.PARTS}
            for each in self.bench.sheet.companions
        }
