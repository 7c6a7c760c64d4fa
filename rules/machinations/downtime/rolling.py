"""Rolling a downtime action, and the exact odds of each result.

The roll is the book's skill roll or save (M18). A d6 then says how well, or how badly, it went.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from rules.dice import Roller
from rules.machinations.character.sheet import Sheet
from rules.machinations.checks import SaveCheck, SkillCheck
from rules.machinations.content.stats import Save
from rules.machinations.downtime.actions import Action, Grade

SKILL_BONUS = 1
SAVE_BONUS = 4
"""For having days to do it in. Whoever does it on the cheap has neither bonus."""
TRIUMPHS = 2
"""How many passes in six are a triumph."""


class Approach(NamedTuple):
    """One skill or save of a character's, as it would be rolled."""

    key: str
    name: str
    check: SkillCheck | SaveCheck
    bonus: int

    @property
    def odds(self) -> Fraction:
        return self.check.odds


def approaches(sheet: Sheet, is_cheap: bool = False) -> list[Approach]:
    """Return every skill that the character can roll, and then every save.

    Each has downtime's bonus, unless the action `is_cheap`: done without paying its price.
    """
    skill_bonus, save_bonus = (0, 0) if is_cheap else (SKILL_BONUS, SAVE_BONUS)
    found = []
    for key, ranks in sheet.skills.items():
        if ranks.skill.rolled and (rank := ranks.total.value) > 0:
            check = SkillCheck(rank + skill_bonus)
            found.append(Approach(key, f"{ranks.name} {rank}", check, skill_bonus))
    for save in Save:
        score = sheet.saves[save].value
        name = f"{save.label} save {score}"
        found.append(Approach(save.value, name, SaveCheck(score + save_bonus), save_bonus))
    return found


def best_approach(
    sheet: Sheet, action: Action, named: str = "", is_cheap: bool = False
) -> Approach:
    """Return the likeliest of the action's rolls.

    If it has none of its own, that is the one `named`, or the likeliest save for want of that.
    """
    every = approaches(sheet, is_cheap)
    if action.save:
        keys = {*action.skills, action.save.value}
        usable = [each for each in every if each.key.partition(":")[0] in keys]
    else:
        usable = [each for each in every if each.key == named] or every[-len(Save) :]
    return max(usable, key=lambda each: each.odds)


def chance_of(team: Sequence[Approach]) -> Fraction:
    """Return the chance that at least one of these rolls passes."""
    return 1 - prod((1 - each.odds for each in team), start=Fraction(1))


def odds_of(action: Action, team: Sequence[Approach]) -> dict[Grade, Fraction]:
    """Return the chance of each grade, for a character and any helpers."""
    none_pass = 1 - chance_of(team)
    one_passes = sum(none_pass / (1 - each.odds) * each.odds for each in team)
    success = one_passes * Fraction(6 - TRIUMPHS, 6)
    trouble = none_pass * Fraction(_risk(action, team), 6)
    return {
        Grade.TRIUMPH: 1 - none_pass - success,
        Grade.SUCCESS: success,
        Grade.FAILURE: none_pass - trouble,
        Grade.TROUBLE: trouble,
    }


def attempt(action: Action, team: Sequence[Approach], roll: Roller) -> tuple[Grade, list[str]]:
    """Roll for a character and any helpers. Return the grade, and each one's dice in words."""
    results = [each.check.roll(roll) for each in team]
    passes = sum(each.passed for each in results)
    luck = roll(6)
    if passes:
        grade = Grade.TRIUMPH if passes > 1 or luck > 6 - TRIUMPHS else Grade.SUCCESS
    else:
        grade = Grade.TROUBLE if luck <= _risk(action, team) else Grade.FAILURE
    names = [f"{each.name} + {each.bonus}" if each.bonus else each.name for each in team]
    return grade, [f"{n}: rolled {each.story}" for n, each in zip(names, results, strict=True)]


def _risk(action: Action, team: Sequence[Approach]) -> int:
    return action.risk if len(team) == 1 else 0
