"""An enemy's finished statistics, which are all that a fight needs to know of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from rules.explained import Explained
from rules.machinations.catalogues import Content
from rules.machinations.content.stats import Save, Stat
from rules.machinations.content.tally import Tally
from rules.machinations.equipment.kit import Roll
from rules.machinations.sessions.awards import GRADE_NAMES, GradeKey, Kill
from rules.parsing import Document


class Grade(NamedTuple):
    """What being cannon fodder, a goon or a hard case does to an enemy's figures."""

    hit_points_a_die: float
    defence: int
    edge: int
    """Added to the attack and to every save."""


GRADES = {
    "cannon-fodder": Grade(1, -2, 0),
    "goon": Grade(4.5, 0, 0),
    "hard-bastard": Grade(8, +2, +1),
}
"""M46."""
METRES_BY_DIE = {4: 25, 6: 50, 8: 100, 10: 200, 12: 500}


def xp_for(hit_dice: int, grade: GradeKey) -> int:
    """Return what one enemy of these Hit Dice and this grade is worth."""
    return int(Kill(kind="kill", hit_dice=hit_dice, grade=grade).xp)


def attacks_for(traits: Mapping[str, int]) -> int:
    """Return the attacks a turn that these traits give: one, and more for Extra Action and Tail."""
    tail = 1 if traits.get("tail", 0) >= 3 else 0
    return 1 + traits.get("extra-action", 0) + tail


def hit_points_for(hit_dice: int, grade: str, tally: Tally, juggernaut: int) -> int:
    """Return an enemy's hit points: so many for each Hit Die, and then any multipliers.

    Its grade, its traits and its ranks in Juggernaut say how many (rulings M9, M17 and M46).
    """
    a_die = tally.total(Stat.HIT_POINTS_PER_LEVEL).value + GRADES[grade].hit_points_a_die
    total = Explained.of(("Hit Dice", floor(hit_dice * (max(1, a_die) + juggernaut))))
    return tally.multiplied(Stat.HIT_POINTS, total, ceil).value


class Armament(Document):
    """One of an enemy's weapons or natural attacks."""

    name: str
    sides: int
    bonus: int = 0
    accuracy: int = 0
    ranged: bool = False
    damage_type: str = "impact"
    """One of the book's: impact, penetrating, slashing, energy, heat, cold or volt."""
    natural: bool = False
    """Part of its body, so it carries any Venom or Paralytic."""
    metres: int | None = None
    """How far it reaches, if its block says."""

    @property
    def reach(self) -> int | None:
        """Its metres on a map. With none printed, they follow its die.

        A gun has the range of the shop's pistol or heavy weapon, and a dart has a Strength of 10.
        """
        if self.metres or not self.ranged:
            return self.metres
        return self.sides + 6 if self.natural else METRES_BY_DIE.get(self.sides)

    @property
    def damage(self) -> str:
        """Its damage as text, such as `d6+1`."""
        return f"d{self.sides}{self.bonus:+}" if self.bonus else f"d{self.sides}"


class Block(Document):
    """An enemy's stat block. Every figure is final: traits, skills and the grade are counted in."""

    name: str
    hit_dice: int
    grade: str = "goon"
    xp: int
    hit_points: int
    close_defence: int = 12
    ranged_defence: int = 12
    armour: tuple[int, ...] = ()
    """The sides of each die."""
    armour_bonus: int = 0
    shield: int = 0
    """Damage absorbed in each fight."""
    initiative: int = 0
    speed: int = 10
    attacks: int = 1
    attack: int = 0
    arms: tuple[Armament, ...]
    saves: dict[Save, int]
    traits: dict[str, int] = {}
    """Picks, by the trait's key."""
    skills: dict[str, int] = {}
    """Ranks, by the skill's key."""
    flies: bool = False
    """At its usual speed. A trait such as Flight needs no more than to be in `traits`."""
    powers: tuple[str, ...] = ()
    """The keys of its psi powers. Its Hit Dice are its level."""
    psi_points: int = 0
    notes: tuple[str, ...] = ()
    """Anything else that the GM should be reminded of in a fight."""

    def regraded(self, grade: GradeKey, content: Content, hit_dice: int | None = None) -> "Block":
        """Return the block at another grade or Hit Dice, with hit points and XP worked out anew."""
        hit_dice = hit_dice or self.hit_dice
        if (grade, hit_dice) == (self.grade, self.hit_dice):
            return self
        old = GRADES[self.grade]
        new = GRADES[grade]
        tally = Tally()
        tally.add_traits(content.traits, self.traits)
        defence = new.defence - old.defence
        edge = new.edge - old.edge
        changes = {
            "grade": grade,
            "hit_dice": hit_dice,
            "xp": xp_for(hit_dice, grade),
            "hit_points": hit_points_for(hit_dice, grade, tally, self.skills.get("juggernaut", 0)),
            "close_defence": self.close_defence + defence,
            "ranged_defence": self.ranged_defence + defence,
            "attack": self.attack + edge,
            "saves": {save: value + edge for save, value in self.saves.items()},
        }
        return self.model_copy(update=changes)

    @property
    def rank(self) -> str:
        """Its Hit Dice and grade, as in "3 HD goon"."""
        return f"{self.hit_dice} HD {GRADE_NAMES[self.grade].lower()}"

    @property
    def armour_roll(self) -> Roll:
        """Its armour dice and flat points."""
        dice = tuple(("Armour", sides) for sides in self.armour)
        return Roll(dice, Explained().plus(("Armour", self.armour_bonus)))

    @property
    def saves_in_brief(self) -> str:
        """Its saves as the book prints them: the usual figure, then the exceptions."""
        [(usual, _)] = Counter(self.saves.values()).most_common(1)
        others = (f"{save.label} {n}" for save, n in self.saves.items() if n != usual)
        return ", ".join([str(usual), *others])


@dataclass(frozen=True)
class Squad:
    """So many enemies with one stat block."""

    block: Block
    count: int = 1
