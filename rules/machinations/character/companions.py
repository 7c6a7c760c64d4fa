"""The robot and the animal that two Scholastic skills provide."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil, floor

from rules.catalogue import Catalogue, Entry
from rules.errors import Fault
from rules.explained import Explained
from rules.machinations.catalogues import Content
from rules.machinations.character.build import Companion
from rules.machinations.character.skill_ranks import CAP, Ranks, skill_name
from rules.machinations.content.effects import Attack, Grant
from rules.machinations.content.skills import Category
from rules.machinations.content.stats import DEFENCES, Save, Stat
from rules.machinations.content.tally import Tally, stepped
from rules.machinations.content.trait_groups import ANIMAL_TRAITS, TRAIT_GROUPS
from rules.machinations.equipment.kit import Kit, Roll, Strike, unrolled_strike
from rules.parsing import Json
from rules.wording import counted

HIT_DIE = 8

BOOSTS = Catalogue(
    "Companion boosts",
    Entry("close-attack", "Close Attack", "+1 to hit in close combat."),
    Entry("damage", "Damage", "A bigger damage die, up to d12."),
    Entry("hit-dice", "Hit Dice", "Another d8 of hit points."),
    Entry("skill", "Skill point", "Another point to spend on a skill."),
    Entry("saves", "Saves", "+1 to every save."),
    Entry("ranged-damage", "Ranged damage", "Robots only: a d4 ranged attack, then bigger dice."),
    Entry("ranged-attack", "Ranged Attack", "Robots only: +1 to hit at range."),
)
TEACHABLE_CATEGORIES = (Category.EVERYMAN, Category.COMBAT, Category.GENERAL)


@dataclass(frozen=True)
class CompanionKind:
    """A robot or an animal, with the traits and boosts that it can have."""

    name: str
    free_traits: int
    traits: frozenset[str]
    boosts: tuple[str, ...]


COMPANION_KINDS: Mapping[str, CompanionKind] = {
    "robotic-companion": CompanionKind(
        "Robot",
        free_traits=0,
        traits=frozenset(TRAIT_GROUPS["robotic"].traits),
        boosts=tuple(boost.key for boost in BOOSTS),
    ),
    "trained-animal": CompanionKind(
        "Animal",
        free_traits=4,
        traits=ANIMAL_TRAITS,
        boosts=tuple(boost.key for boost in BOOSTS if not boost.key.startswith("ranged")),
    ),
}
"""By the key of the skill that provides each."""


class CompanionSheet:
    """A companion's totals. It has no abilities, so a trait's changes to those do nothing."""

    def __init__(self, key: str, rank: int, build: Companion, content: Content) -> None:
        self.key = key
        self.rank = rank
        self.build = build
        self.breed = COMPANION_KINDS[key]
        self.name = build.name or self.breed.name
        self.traits = [
            (content.traits[key], n) for key, n in build.traits.items() if key in content.traits
        ]
        self.teachable_skills = [
            skill
            for skill in content.skills.offered_with(build.skills)
            if skill.category in TEACHABLE_CATEGORIES and skill.specialities is None
        ]
        self.tally = tally = Tally()
        tally.add_traits(content.traits, build.traits)
        known = Counter(
            {skill.key: build.skills.get(skill.key, 0) for skill in self.teachable_skills}
        )
        for _, grant in tally.of(Grant):
            known[grant.skill] += 0 if grant.when else grant.ranks
        self.skills: dict[str, int] = {}
        for skill, total in sorted((+known).items()):
            entry = content.skills[skill.partition(":")[0]]
            name = skill_name(skill, content)
            ranks = Ranks(skill, entry, Explained.of(("Ranks", total)), name)
            self.skills[ranks.name] = total
            tally.add(ranks.name, ranks.effects)
        self.saves = {
            save: tally.total(save, ("Base", 6), ("Boosts", self.boost("saves"))) for save in Save
        }
        self.defences = {stat: tally.total(stat, ("Base", 12)) for stat in DEFENCES}
        self.speed = tally.multiplied(Stat.SPEED, tally.total(Stat.SPEED, ("Base", 10)), floor)
        self.armour = Kit((), content.wares).armour(tally)

    def boost(self, key: str) -> int:
        """Return how many times it has this boost."""
        return self.build.boosts.get(key, 0)

    @property
    def hit_points(self) -> Explained:
        """Its rolled Hit Dice with its traits, at least 1 a die."""
        rolls = self.build.hit_rolls
        per_die = self.tally.adjustments(Stat.HIT_POINTS_PER_LEVEL)
        extra = sum(amount for _, amount in per_die)
        total = (
            Explained.of(
                (f"{len(rolls)}d{HIT_DIE}", sum(rolls)),
                *((source, amount * len(rolls)) for source, amount in per_die),
            )
            .brought_to(sum(max(1, roll + extra) for roll in rolls), "Minimum of 1 a die")
            .plus(*self.tally.adjustments(Stat.HIT_POINTS))
        )
        return self.tally.multiplied(Stat.HIT_POINTS, total, ceil).at_least(1)

    @property
    def strikes(self) -> Iterator[Strike]:
        """Its attacks: close, ranged if it has that boost, and those from its traits."""

        def strike(name: str, stat: Stat, base: int, steps: int, damage: Stat) -> Strike:
            boosts = self.boost(stat.value.replace("_", "-"))
            attack = self.tally.total(stat, ("Base", base), ("Boosts", boosts))
            dice = ((name, stepped(4, steps)),)
            ranged = stat is Stat.RANGED_ATTACK
            damage_roll = Roll(dice, self.tally.total(damage))
            return Strike(name, attack, damage_roll, ranged=ranged, natural=not ranged)

        # It already bites for d4, so each natural weapon is a step up from there.
        claws = sum(attack.name == "Natural weapons" for _, attack in self.tally.of(Attack))
        steps = self.boost("damage") + claws
        yield strike("Close", Stat.CLOSE_ATTACK, 1, steps, Stat.CLOSE_DAMAGE)
        if steps := self.boost("ranged-damage"):
            yield strike("Ranged", Stat.RANGED_ATTACK, 0, steps - 1, Stat.RANGED_DAMAGE)
        for attack in self.tally.natural_attacks:
            damage = Roll(((attack.name, attack.sides),))
            if not attack.rolled:
                yield unrolled_strike(attack)
            elif attack.ranged:
                to_hit = self.tally.total(Stat.RANGED_ATTACK, ("Base", 0))
                yield Strike(attack.name, to_hit, damage, attack.note, ranged=True)

    @property
    def free_traits_left(self) -> int:
        return self.breed.free_traits - sum(self.build.traits.values())

    @property
    def boosts_left(self) -> int:
        """The boosts still to choose. Each trait past the free ones takes one."""
        return self.rank - sum(self.build.boosts.values()) + min(0, self.free_traits_left)

    @property
    def skill_points_left(self) -> int:
        points = self.tally.total(Stat.SKILL_POINTS, ("Base", 1 + self.boost("skill")))
        return points.value - sum(self.build.skills.values())

    @property
    def open_choices(self) -> Iterator[Fault]:
        """What is still to be chosen for it."""
        for left, what in (
            (self.boosts_left, "boost"),
            (self.free_traits_left, "trait"),
            (self.skill_points_left, "skill point"),
        ):
            if left > 0:
                yield Fault("companions", f"{self.name}: {counted(left, what)} to choose.")

    @property
    def faults(self) -> Iterator[str]:
        """The rules that its build breaks, each as the end of a sentence."""
        if self.boosts_left < 0:
            yield f"one boost or extra trait for each rank is the limit: {-self.boosts_left} over."
        if self.skill_points_left < 0:
            yield f"it has spent {-self.skill_points_left} more skill points than it has."
        for what, chosen, allowed in (
            ("boost", self.build.boosts, self.breed.boosts),
            ("trait", self.build.traits, self.breed.traits),
            ("skill", self.build.skills, [skill.key for skill in self.teachable_skills]),
        ):
            for key in chosen:
                if key not in allowed:
                    yield f"“{key}” is not a {what} that it can have."
        if any(rank > CAP for rank in self.skills.values()):
            yield f"a skill stops at {CAP}, free ranks counted (ruling M14)."

    def as_json(self) -> Json:
        return {
            "name": self.name,
            "max_hit_points": self.hit_points.as_json(),
            **{stat.value: total.as_json() for stat, total in self.defences.items()},
            "saves": {save.value: total.as_json() for save, total in self.saves.items()},
            "attacks": [strike.as_json() for strike in self.strikes],
            "skills": self.skills,
        }
