"""A character's sheet, and what can be rolled from it."""

from campaign.characters.models import Character
from rules.dice import Roller
from rules.fights.moves import Move
from rules.machinations.character.sheet import HIT_POINTS, Sheet
from rules.machinations.rolls.sheet_rolls import rolls_of


def sheet_of(character: Character) -> Sheet:
    """Return the character's sheet, typed as this game's."""
    assert isinstance(character.sheet, Sheet)
    return character.sheet


def sheet_rolls_of(character: Character, roll: Roller) -> dict[str, Move]:
    """Return the moves that roll the character's skills, saves, attacks and powers."""
    return rolls_of(sheet_of(character), roll, character.spent.get(HIT_POINTS, 0))
