"""The four classes and their level tables."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.catalogue import Catalogue, Entry
from rules.machinations.content.skills import Category
from rules.machinations.content.stats import Ability, Save

MAX_LEVEL = 100
_LAST_DOUBLING = 9
"""M44: XP doubles with each level up to this one, then climbs in equal steps."""
_HIGHEST_POWER = 9


class Level(NamedTuple):
    """A row of a class table. `xp` and `attack` are totals; the rest are gains (M12)."""

    number: int
    xp: int
    hit_die: int
    """The sides of the die to roll, or 0 once the gain is fixed."""
    hit_points: int
    """The fixed gain, which takes no Constitution bonus (M9), or 0 while it is rolled."""
    attack: int
    skill_points: int
    power_points: int

    @property
    def health(self) -> str:
        """Its gain in hit points as the table prints it, such as "d6" or "+2"."""
        return f"d{self.hit_die}" if self.hit_die else f"+{self.hit_points}"


@dataclass(frozen=True)
class CharacterClass(Entry):
    categories: Sequence[Category]
    saves: Sequence[Save]
    """A new character adds `save_bonus` to one of these."""
    save_bonus: int
    levels: Sequence[Level]
    """Its table, from level 1. Each later level gains what the last of these did."""
    best_abilities: Sequence[Ability]
    """Where it puts its highest scores, best first, when the rolling method lets it choose."""

    @property
    def psychic(self) -> bool:
        """Whether it has Power Points from the start, and so a witch-mark."""
        return bool(self.levels[0].power_points)

    @property
    def facts(self) -> list[str]:
        first, second = self.levels[:2]
        later = f", then {second.health}" if second.health != first.health else ""
        saves = "any" if len(self.saves) == len(Save) else "/".join(s.label for s in self.saves)
        attack = f"+{second.attack} attack at level 2"
        if all(level.attack == level.number - 1 for level in self.levels):
            attack = "+1 attack per level after the first"
        return [
            f"{first.health} hit points{later}",
            attack,
            f"{first.skill_points} starting skill points",
            f"{', '.join(category.label for category in self.categories)} skills",
            f"+{self.save_bonus} to one save: {saves}",
            f"Level 2 at {second.xp:,} XP",
        ]

    def level(self, number: int) -> Level:
        """Return this row of the class's level table."""
        if number < 1:
            raise ValueError("Levels start at 1.")
        if number <= len(self.levels):
            return self.levels[number - 1]
        before, last = self.levels[-2:]
        further = number - last.number
        return last._replace(
            number=number,
            xp=last.xp + further * (last.xp - before.xp),
            attack=last.attack + further * max(0, last.attack - before.attack),
        )

    def level_for(self, xp: int) -> int:
        """Return the highest level that this much XP has reached."""
        return 1 + bisect_right(range(2, MAX_LEVEL + 1), xp, key=lambda n: self.level(n).xp)


def book_levels(
    *,
    second_level_xp: int,
    hit_dice: Sequence[int],
    fixed_hit_points: int,
    skill_points: Sequence[int],
    attack_grows: bool = False,
    psychic: bool = False,
) -> list[Level]:
    """Return a level table of the book's pattern, as far as the first level that rolls no die.

    `hit_dice` has a die for each level that rolls. The last of `skill_points` repeats.
    """
    levels = []
    for number, die in enumerate([*hit_dice, 0], 1):
        xp = second_level_xp * 2 ** (min(number, _LAST_DOUBLING) - 1) // 2 if number > 1 else 0
        level = Level(
            number=number,
            xp=xp + max(0, number - _LAST_DOUBLING) * xp // 2,
            hit_die=die,
            hit_points=0 if die else fixed_hit_points,
            attack=number - 1 if attack_grows else min(number - 1, 1),
            skill_points=skill_points[min(number, len(skill_points)) - 1],
            power_points=min(number, _HIGHEST_POWER) if psychic else 0,  # M16
        )
        levels.append(level)
    return levels


CLASSES = Catalogue(
    "Classes",
    CharacterClass(
        "expert",
        "Expert",
        "Pilot, thief, engineer or all three. Nobody earns skills or levels faster.",
        categories=(Category.EVERYMAN, Category.COMBAT, Category.GENERAL),
        saves=tuple(Save),
        save_bonus=1,
        levels=book_levels(
            second_level_xp=1_500,
            hit_dice=(6,) * 10,
            fixed_hit_points=2,
            skill_points=(4, 3, 2),
        ),
        best_abilities=(Ability.DEXTERITY, Ability.INTELLIGENCE, Ability.WISDOM, Ability.CHARISMA),
    ),
    CharacterClass(
        "killer",
        "Killer",
        "The crew's plan B. Has the most hit points, and the only attack bonus that keeps rising.",
        categories=(Category.EVERYMAN, Category.COMBAT, Category.GENERAL),
        saves=(Save.TOUGHNESS, Save.REFLEXES, Save.POWER),
        save_bonus=2,
        levels=book_levels(
            second_level_xp=2_000,
            hit_dice=(8,) * 9,
            fixed_hit_points=3,
            skill_points=(2, 1),
            attack_grows=True,
        ),
        best_abilities=(Ability.CONSTITUTION, Ability.STRENGTH, Ability.DEXTERITY, Ability.WISDOM),
    ),
    CharacterClass(
        "psion",
        "Psion",
        "Argues with physics and wins. Learns powers with Power Points, fuels them with Psi "
        "Points and bears a witch-mark for the privilege.",
        categories=(Category.EVERYMAN, Category.PSI, Category.GENERAL),
        saves=(Save.CHARM, Save.LOGIC, Save.WILL),
        save_bonus=2,
        levels=book_levels(
            second_level_xp=1_750,
            hit_dice=(6,) * 9,
            fixed_hit_points=2,
            skill_points=(2, 1),
            psychic=True,
        ),
        best_abilities=(
            Ability.WISDOM,
            Ability.INTELLIGENCE,
            Ability.CONSTITUTION,
            Ability.CHARISMA,
        ),
    ),
    CharacterClass(
        "scholar",
        "Scholar",
        "Has read the manual, even the one carved on the tomb. Fragile, but the only class to "
        "study medicine, hacking and ExoTech.",
        categories=(Category.EVERYMAN, Category.SCHOLASTIC, Category.GENERAL),
        saves=(Save.LOGIC, Save.WILL),
        save_bonus=1,
        levels=book_levels(
            second_level_xp=2_250,
            hit_dice=(6,) + (4,) * 9,  # M11
            fixed_hit_points=1,
            skill_points=(3, 2, 1),
        ),
        best_abilities=(
            Ability.INTELLIGENCE,
            Ability.WISDOM,
            Ability.DEXTERITY,
            Ability.CONSTITUTION,
        ),
    ),
)
