"""A character's ranks in skills, and what they do to the rest of the sheet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules.explained import Explained
from rules.game import Modifier
from rules.machinations.catalogues import Content
from rules.machinations.character.build import Build
from rules.machinations.character.origin import Origin
from rules.machinations.content.effects import Adjust, Effect, Forbid, titled
from rules.machinations.content.skills import Category, Skill
from rules.machinations.content.stats import Ability, Save, Stat

CAP = 6


def skill_for(key: str, content: Content) -> Skill | None:
    """Return the skill that `stealth` or `lore:bees` names, or None if the key is not valid."""
    base, _, subject = key.partition(":")
    skill = content.skills.get(base)
    if not skill:
        return None
    allowed = skill.specialities
    if allowed is None:
        return skill if key == base else None
    return skill if subject and (not allowed or subject in allowed) else None


def skill_name(key: str, content: Content, build: Build | None = None) -> str:
    """Return a skill's name with any speciality, spelt as the build has it: "Lore (Bees)"."""
    base, _, subject = key.partition(":")
    spelt = build.spelt(subject) if build else titled(subject)
    return content.skills[base].name + (f" ({spelt})" if subject else "")


@dataclass(frozen=True)
class Ranks:
    """A character's rank in one skill."""

    key: str
    skill: Skill
    total: Explained
    name: str

    @property
    def meaning(self) -> str:
        """What this rank gives, in words, if the skill says."""
        return self.skill.at_rank(self.total.value) if self.skill.at_rank else ""

    @property
    def effects(self) -> Iterator[Effect]:
        """What this rank adds to the rest of the sheet."""
        rank = self.total.value
        subject = self.key.partition(":")[2]
        yield from (replace(each, amount=each.amount * rank) for each in self.skill.per_rank)
        match self.skill.key:
            case "juggernaut" if rank >= CAP:
                yield Adjust(Stat.HIT_POINTS_PER_LEVEL, +1)
            case "training-saving-roll":
                yield Adjust(Save(subject), rank)
            case "training-attribute":
                yield Adjust(Ability(subject), rank // CAP)


class Training:
    """The free ranks, caps and barred skills that come of a character's traits and witch-mark."""

    def __init__(self, origin: Origin) -> None:
        self.build = origin.build
        self.content = origin.content
        born_with = origin.racial + origin.marked
        self.forbidden = {effect.skill: source for source, effect in born_with.of(Forbid)}
        self.free: dict[str, Explained] = defaultdict(Explained)
        self.caps: dict[str, int] = defaultdict(lambda: CAP)
        skills = self.content.skills
        for skill in (*skills, *skills.among(self.build.skills)):
            if skill.category is Category.EVERYMAN:
                self.free[skill.key] = Explained.of(("Everyman", 1))
        for source, key, grant in origin.grants:
            if skill_for(key, self.content) and not grant.when:
                self.free[key] = self.free[key].plus((source, grant.ranks))
                if grant.past_cap:
                    self.caps[key] += grant.ranks
        for key, free in self.free.items():
            if free.value > self.caps[key] and self.content.skills[key.partition(":")[0]].capped:
                self.free[key] = free.brought_to(self.caps[key], f"Maximum of {self.caps[key]}")
        self.refunds = [
            (f"{source} (no {skills[key].name})", self.free.pop(key, Explained()).value)
            for key, source in self.forbidden.items()
        ]

    def room(self, key: str) -> int | None:
        """Return how many points may go into the skill in all, or None for no limit (M14)."""
        if key in self.forbidden:
            return 0
        if not self.content.skills[key.partition(":")[0]].capped:
            return None
        return max(0, self.caps[key] - self.free.get(key, Explained()).value)

    def ranks(self, modifiers: Iterable[Modifier] = ()) -> dict[str, Ranks]:
        """Return each skill that it has a rank in, from free ranks, points and these modifiers."""
        totals = defaultdict(Explained, self.free)
        for key, points in self.build.skills.items():
            totals[key] = totals[key].plus(("Points spent", points))
        for label, target, amount in modifiers:
            if target.startswith("skill:"):
                key = target.removeprefix("skill:")
                totals[key] = totals[key].plus((label, amount))
        found = [
            Ranks(key, skill, total, skill_name(key, self.content, self.build))
            for key, total in totals.items()
            if (skill := skill_for(key, self.content)) and total.value > 0
        ]
        return {each.key: each for each in sorted(found, key=lambda each: each.name.casefold())}
