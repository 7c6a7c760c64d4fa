"""The four classes and their level tables."""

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


@dataclass(frozen=True)
class CharacterClass(Entry):
    categories: Sequence[Category]
    saves: Sequence[Save]
    """A new character adds `save_bonus` to one of these."""
    save_bonus: int
    second_level_xp: int
    hit_dice: Sequence[int]
    """One die for each level that rolls; later levels gain `fixed_hit_points`."""
    fixed_hit_points: int
    skill_points: Sequence[int]
    """The gains from level 1 on. The last of them repeats."""
    best_abilities: Sequence[Ability]
    """Where it puts its highest scores, best first, when the rolling method lets it choose."""
    attack_grows: bool = False
    psychic: bool = False

    @property
    def facts(self) -> list[str]:
        first, later = self.hit_dice[:2]
        saves = "any" if len(self.saves) == len(Save) else "/".join(s.label for s in self.saves)
        return [
            f"d{first} hit points" + (f", then d{later}" if later != first else ""),
            "+1 attack per level after the first" if self.attack_grows else "+1 attack at level 2",
            f"{self.skill_points[0]} starting skill points",
            f"{', '.join(category.label for category in self.categories)} skills",
            f"+{self.save_bonus} to one save: {saves}",
            f"Level 2 at {self.second_level_xp:,} XP",
        ]

    def level(self, number: int) -> Level:
        """Return this row of the class's level table."""
        if number < 1:
            raise ValueError("Levels start at 1.")
        rolled = number <= len(self.hit_dice)
        return Level(
            number=number,
            xp=self._xp_for_level(number),
            hit_die=self.hit_dice[number - 1] if rolled else 0,
            hit_points=0 if rolled else self.fixed_hit_points,
            attack=number - 1 if self.attack_grows else min(number - 1, 1),
            skill_points=self.skill_points[min(number, len(self.skill_points)) - 1],
            power_points=min(number, _HIGHEST_POWER) if self.psychic else 0,  # M16
        )

    def level_for(self, xp: int) -> int:
        """Return the highest level that this much XP has reached."""
        beyond = xp - self._xp_for_level(_LAST_DOUBLING)
        if beyond < 0:
            return 1 + (max(xp, 0) // self.second_level_xp).bit_length()
        return min(_LAST_DOUBLING + beyond // self._xp_per_later_level, MAX_LEVEL)

    @property
    def _xp_per_later_level(self) -> int:
        return self._xp_for_level(_LAST_DOUBLING) // 2

    def _xp_for_level(self, number: int) -> int:
        """Return the XP at which this level starts (M44)."""
        if number > _LAST_DOUBLING:
            return (
                self._xp_for_level(_LAST_DOUBLING)
                + (number - _LAST_DOUBLING) * self._xp_per_later_level
            )
        return self.second_level_xp << (number - 2) if number > 1 else 0


CLASSES = Catalogue(
    "Classes",
    CharacterClass(
        "expert",
        "Expert",
        "Pilot, thief, engineer or all three. Nobody earns skills or levels faster.",
        categories=(Category.EVERYMAN, Category.COMBAT, Category.GENERAL),
        saves=tuple(Save),
        save_bonus=1,
        second_level_xp=1_500,
        hit_dice=(6,) * 10,
        fixed_hit_points=2,
        skill_points=(4, 3, 2),
        best_abilities=(Ability.DEXTERITY, Ability.INTELLIGENCE, Ability.WISDOM, Ability.CHARISMA),
    ),
    CharacterClass(
        "killer",
        "Killer",
        "The crew's plan B. Has the most hit points, and the only attack bonus that keeps rising.",
        categories=(Category.EVERYMAN, Category.COMBAT, Category.GENERAL),
        saves=(Save.TOUGHNESS, Save.REFLEXES, Save.POWER),
        save_bonus=2,
        second_level_xp=2_000,
        hit_dice=(8,) * 9,
        fixed_hit_points=3,
        skill_points=(2, 1),
        best_abilities=(Ability.CONSTITUTION, Ability.STRENGTH, Ability.DEXTERITY, Ability.WISDOM),
        attack_grows=True,
    ),
    CharacterClass(
        "psion",
        "Psion",
        "Argues with physics and wins. Learns powers with Power Points, fuels them with Psi "
        "Points and bears a witch-mark for the privilege.",
        categories=(Category.EVERYMAN, Category.PSI, Category.GENERAL),
        saves=(Save.CHARM, Save.LOGIC, Save.WILL),
        save_bonus=2,
        second_level_xp=1_750,
        hit_dice=(6,) * 9,
        fixed_hit_points=2,
        skill_points=(2, 1),
        best_abilities=(
            Ability.WISDOM,
            Ability.INTELLIGENCE,
            Ability.CONSTITUTION,
            Ability.CHARISMA,
        ),
        psychic=True,
    ),
    CharacterClass(
        "scholar",
        "Scholar",
        "Has read the manual, even the one carved on the tomb. Fragile, but the only class to "
        "study medicine, hacking and ExoTech.",
        categories=(Category.EVERYMAN, Category.SCHOLASTIC, Category.GENERAL),
        saves=(Save.LOGIC, Save.WILL),
        save_bonus=1,
        second_level_xp=2_250,
        hit_dice=(6,) + (4,) * 9,  # M11
        fixed_hit_points=1,
        skill_points=(3, 2, 1),
        best_abilities=(
            Ability.INTELLIGENCE,
            Ability.WISDOM,
            Ability.DEXTERITY,
            Ability.CONSTITUTION,
        ),
    ),
)
