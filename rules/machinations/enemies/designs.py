"""Beasts and goons, built by the book's steps."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import floor
from typing import Annotated, Literal

from pydantic import Field

from rules.catalogue import Catalogue, Entry
from rules.errors import Fault
from rules.explained import Explained
from rules.machinations.catalogues import Content
from rules.machinations.character.legality import trait_faults
from rules.machinations.character.skill_ranks import CAP, Ranks
from rules.machinations.content.effects import Adjust, Attack, Grant
from rules.machinations.content.skills import Skill
from rules.machinations.content.stats import ATTACKS, Save, Stat, Target
from rules.machinations.content.tally import Tally, stepped
from rules.machinations.enemies.stat_block import (
    Armament,
    Block,
    attacks_for,
    hit_points_for,
    xp_for,
)
from rules.machinations.enemies.traps import Sentence
from rules.machinations.sessions.awards import GradeKey
from rules.parsing import AnyCase, Counts, Document, Key, Line, Whole
from rules.wording import counted

MOST_HIT_DICE = 100
MOST_PICKS = 10
MOST_WEAPONS = 4
MOST_NOTES = 10
MOST_PSI_POINTS = 999
CLAWS = "Natural weapons"
DART = "Dart"
FREE_TRAITS = {"beast": 4, "goon": 3}
ARMOUR_STEPS = (0, 1, 4, 6, 8, 10, 12)
"""Nothing, a flat 1, and then the sides of a die."""

DamageType = Literal["impact", "penetrating", "slashing", "energy", "heat", "cold", "volt"]
Sides = Literal[4, 6, 8, 10, 12, 20]
HitDice = Annotated[Whole, Field(ge=1, le=MOST_HIT_DICE)]
Notes = Annotated[tuple[Sentence, ...], Field(max_length=MOST_NOTES)]
Shield = Annotated[Whole, Field(ge=0, le=1000)]


@dataclass(frozen=True)
class Advance(Entry):
    """Something that an enemy can buy with one of its Hit Dice after the first."""

    adjust: Adjust | None = None
    most: int = MOST_HIT_DICE - 1
    beasts_only: bool = False


def _raising(target: Target, summary: str) -> Advance:
    """Return an advance that adds 1 to this save or statistic."""
    return Advance(target.value.replace("_", "-"), target.label, summary, Adjust(target, +1))


WAYS = {"flying": "flies", "swimming": "swims", "climbing": "climbs", "burrowing": "burrows"}
ADVANCES = Catalogue(
    "Advances",
    Advance("attack", "Attack", "+1 to hit."),
    Advance("attacks", "Extra attack", "One more each turn, for every +5 to hit."),
    Advance("damage", "Natural damage", "The next die up, from d4 to d12.", most=4),
    Advance("armour", "Natural armour", "1 point, then a die from d4 to d12.", most=6),
    _raising(Stat.CLOSE_DEFENCE, "+1 against blows."),
    _raising(Stat.RANGED_DEFENCE, "+1 against shots."),
    _raising(Stat.INITIATIVE, "+1 to act first."),
    Advance("speed", "Speed", "+5 m a turn.", Adjust(Stat.SPEED, +5), beasts_only=True),
    *(Advance(way, way.title(), "Another way to move.", most=1, beasts_only=True) for way in WAYS),
    *(_raising(save, "+1 to this save.") for save in Save),
)


class Weapon(Document):
    name: Annotated[Line, Field(min_length=1)]
    sides: Sides
    ranged: bool = False
    damage_type: Annotated[DamageType, AnyCase] = "impact"


class Psionic(Document):
    """The psi powers that a GM gives an enemy. They cost it no advances."""

    powers: Annotated[tuple[Key, ...], Field(max_length=200)] = ()
    psi_points: Annotated[Whole, Field(ge=0, le=MOST_PSI_POINTS)] | None = None
    """With none, it has one for each Hit Die, and whatever its traits and skills add."""

    def with_powers(self, block: Block, content: Content, extra_points: int = 0) -> Block:
        """Return the block with those of these powers that exist, and its Psi Points."""
        known = tuple(each.key for each in content.powers.among(self.powers))
        points = block.hit_dice + extra_points if self.psi_points is None else self.psi_points
        return block.model_copy(update={"powers": known, "psi_points": points}) if known else block

    def faults(self, content: Content) -> list[Fault]:
        """Return a fault for each power that does not exist."""
        unknown = (key for key in self.powers if key not in content.powers)
        return [Fault("powers", f"There is no power called “{key}”.") for key in unknown]


class Design(Psionic):
    """The GM's choices for a beast or a goon.

    Traits and skill points past the free ones take advances.
    """

    kind: Annotated[Literal["beast", "goon"], AnyCase]
    name: Line = ""
    hit_dice: HitDice = 1
    grade: GradeKey = "goon"
    advances: Counts = {}
    traits: Counts = {}
    skills: Counts = {}
    """Points spent."""
    natural_weapon: Line = ""
    damage_type: Annotated[DamageType, AnyCase] = "impact"
    """Of the natural weapon."""
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MOST_WEAPONS)] = ()
    armour: Literal[0, 1, 4, 6, 8, 10, 12] = 0
    """What it wears, as one of `ARMOUR_STEPS`."""
    shield: Shield = 0
    notes: Notes = ()

    def stat_block(self, content: Content) -> Block:
        """Return the finished stat block."""
        return DesignSheet(self, content).block

    def faults(self, content: Content) -> list[Fault]:
        """Return every rule that the design breaks."""
        return [*DesignSheet(self, content).faults, *super().faults(content)]


def teachable_skills(content: Content, held: Iterable[str]) -> dict[str, Skill]:
    """Return the skills that an enemy can have, by key, with those that it already has."""
    offered = content.skills.offered_with(held)
    return {skill.key: skill for skill in offered if not skill.key.startswith("training-")}


class DesignSheet:
    """What a design comes to.

    Unknown keys and surplus picks are passed over, except by `faults`.
    """

    def __init__(self, design: Design, content: Content) -> None:
        self.content = content
        self.teachable = teachable_skills(content, design.skills)
        self.design = design
        self.is_beast = design.kind == "beast"
        self.advances = Counter(
            {each.key: min(design.advances.get(each.key, 0), each.most) for each in ADVANCES}
        )
        self.traits = {
            key: min(n, MOST_PICKS) for key, n in design.traits.items() if key in content.traits
        }
        self.tally = tally = Tally()
        tally.add_traits(content.traits, self.traits)
        for each in ADVANCES:
            if each.adjust:
                tally.add("Advances", [each.adjust] * self.advances[each.key])
        self.skills = Counter({key: n for key, n in design.skills.items() if key in self.teachable})
        for _, grant in tally.of(Grant):
            applies = not grant.when or (self.is_beast and grant.when == "when unclothed")
            skill = grant.skill.partition(":")[0]  # An enemy's skills have no subjects.
            if applies and not skill.startswith("training-"):
                self.skills[skill] += grant.ranks
        self.skills = +self.skills
        for key, rank in self.skills.items():
            if key != "juggernaut":  # M17
                ranks = Ranks(key, content.skills[key], Explained.of(("Ranks", rank)), key)
                tally.add(key, ranks.effects)

    @property
    def traits_left(self) -> int:
        """The free trait slots that are left, which is negative once extra ones are taken."""
        slots = sum(self.content.traits[key].slots * picks for key, picks in self.traits.items())
        return FREE_TRAITS[self.design.kind] - slots

    @property
    def skill_points_left(self) -> int:
        points = self.tally.total(Stat.SKILL_POINTS, ("Base", 0 if self.is_beast else 1))
        return points.value - sum(self.design.skills.values())

    @property
    def advances_left(self) -> Explained:
        """The advances still to spend, with what each choice has cost."""
        return Explained.of(
            ("Hit Dice after the first", self.design.hit_dice - 1),
            *((ADVANCES[key].name, -count) for key, count in self.advances.items()),
            ("Extra traits", min(0, self.traits_left)),
            ("Extra skill points", 0 if self.is_beast else min(0, self.skill_points_left)),
        )

    @property
    def unspent(self) -> str:
        """What can still be chosen, in words: "2 advances left"."""
        left = (
            (self.advances_left.value, "advance"),
            (self.traits_left, "free trait"),
            (self.skill_points_left, "skill point"),
        )
        said = ", ".join(counted(n, what) for n, what in left if n > 0)
        return f"{said or 'Nothing'} left"

    @property
    def attack(self) -> int:
        """The block's one bonus to hit, which is the best that any of its attacks would get."""
        best = max(self.tally.total(stat).value for stat in ATTACKS)
        return best + self.advances["attack"] + self.skills["weapon-expert"]

    @property
    def arms(self) -> Iterator[Armament]:
        """Its natural weapon, its other weapons, and any further attacks from its traits."""
        design = self.design
        bonus = self.tally.total(Stat.CLOSE_DAMAGE).value
        # It already hits for d4, so each natural weapon is a step up from there.
        claws = sum(attack.name == CLAWS for _, attack in self.tally.of(Attack))
        yield Armament(
            name=design.natural_weapon or ("Bite" if self.is_beast else "Fists"),
            sides=stepped(4, self.advances["damage"] + claws),
            bonus=bonus,
            damage_type=design.damage_type,
            natural=True,
        )
        for weapon in design.weapons:
            yield Armament(bonus=0 if weapon.ranged else bonus, **weapon.as_json())
        for attack in self.tally.natural_attacks:
            if attack.rolled and attack.name != CLAWS:
                yield Armament(
                    name=attack.name,
                    sides=attack.sides,
                    bonus=0 if attack.ranged else bonus,
                    ranged=attack.ranged,
                    damage_type="penetrating" if attack.name == DART else attack.kind,
                    natural=True,
                )

    @property
    def block(self) -> Block:
        """The finished stat block, at the design's grade."""
        design = self.design
        tally = self.tally
        total = self.tally.total
        # M22: one suit, the best natural die, and every flat point.
        grown = ARMOUR_STEPS[self.advances["armour"]]
        hide = tally.natural_armour[1] if tally.natural_armour else 0
        specials = (each for each in tally.natural_attacks if each.note and each.name != CLAWS)
        block = Block(
            name=design.name,
            hit_dice=design.hit_dice,
            xp=xp_for(design.hit_dice, "goon"),
            hit_points=hit_points_for(design.hit_dice, "goon", tally, self.skills["juggernaut"]),
            close_defence=12 + total(Stat.CLOSE_DEFENCE).value,
            ranged_defence=12 + total(Stat.RANGED_DEFENCE).value,
            armour=tuple(sides for sides in (design.armour, max(grown, hide)) if sides > 1),
            armour_bonus=total(Stat.ARMOUR).value + (design.armour, grown).count(1),
            shield=design.shield,
            initiative=total(Stat.INITIATIVE).value,
            speed=tally.multiplied(Stat.SPEED, total(Stat.SPEED, ("Base", 10)), floor).value,
            attacks=attacks_for(self.traits) + self.advances["attacks"],
            attack=self.attack,
            arms=tuple(self.arms),
            saves={
                save: max(1, 5 + total(save).value + total(save.ability).value) for save in Save
            },
            traits=self.traits,
            skills=self.skills,
            flies=bool(self.advances["flying"]),
            notes=(
                *(f"It {verb}, at full speed." for way, verb in WAYS.items() if self.advances[way]),
                *(f"{each}: {each.note}." for each in specials),
                *design.notes,
            ),
        ).regraded(design.grade, self.content)
        return design.with_powers(block, self.content, total(Stat.PSI_POINTS).value)

    @property
    def faults(self) -> Iterator[Fault]:
        """Every rule that the design breaks."""
        for field, messages in (
            ("advances", self._advance_faults()),
            ("traits", self._trait_faults()),
            ("skills", self._skill_faults()),
        ):
            yield from (Fault(field, message) for message in messages)
        design = self.design
        if self.is_beast and (design.weapons or design.armour or design.shield):
            yield Fault("weapons", "Only a goon is given weapons, armour or a shield.")

    def _advance_faults(self) -> Iterator[str]:
        """Yield a message for each unknown, barred or surplus advance."""
        for key, count in self.design.advances.items():
            if not (advance := ADVANCES.get(key)):
                yield f"“{key}” is not an advance."
            elif advance.beasts_only and not self.is_beast:
                yield f"{advance.name} is an advance for beasts only."
            elif count > advance.most:
                yield f"{advance.name} stops at {advance.most}."
        if (over := -self.advances_left.value) > 0:
            yield (
                f"{counted(over, 'advance')} too many: there is one for each Hit Die after "
                f"the first. Drop {over}, or raise Hit Dice to {self.design.hit_dice + over}."
            )
        if (extra := self.advances["attacks"]) and self.attack < 5 * extra:
            yield (
                f"Each extra attack needs +5 to hit before the grade: +{5 * extra} is needed, "
                f"and it has {self.attack:+}."
            )

    def _trait_faults(self) -> Iterator[str]:
        """Yield a message for each unknown or clashing trait, and each with too many picks."""
        # M5: an enemy may repeat any trait, so each is judged as a single pick.
        yield from trait_faults(dict.fromkeys(self.design.traits, 1), (), self.content)
        for key, picks in self.traits.items():
            if self.design.traits[key] > picks:
                yield f"{self.content.traits[key].name} stops at {MOST_PICKS} picks."

    def _skill_faults(self) -> Iterator[str]:
        """Yield a message for each skill that an enemy cannot have, or that is over its cap."""
        for key in self.design.skills:
            if key not in self.teachable:
                yield f"“{key}” is not a skill that an enemy can have."
        for key, rank in self.skills.items():
            skill = self.content.skills[key]
            if rank > CAP and skill.capped:
                yield f"{skill.name} stops at {CAP}, counting ranks from traits (ruling M14)."
        if self.is_beast and self.skill_points_left < 0:
            yield "A beast has only the skills and skill points that its traits give it."
