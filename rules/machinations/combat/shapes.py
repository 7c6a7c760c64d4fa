"""What a True Shapeshifter has made of itself for this fight. Its marks name each change."""

from collections import Counter
from dataclasses import replace

from rules.fights.state import Combatant
from rules.game import Modifier
from rules.machinations.character.sheet import Sheet
from rules.machinations.enemies.stat_block import Block

TRAIT_PREFIX = "shape:trait:"
BONUS_PREFIX = "shape:bonus:"
"""Before the key of a trait that it has grown, and of a total that it has raised by 1."""


def sheet_in_shape(who: Combatant, sheet: Sheet) -> Sheet:
    """Return a character's sheet with the traits and bonuses of its present shape."""
    grown = _marked(who, TRAIT_PREFIX)
    raised = [Modifier("True Shapeshifting", key, 1) for key in _marked(who, BONUS_PREFIX)]
    if not (grown or raised):
        return sheet
    build = sheet.build.model_copy(update={"traits": dict(Counter(sheet.build.traits) + grown)})
    situation = replace(sheet.situation, modifiers=[*sheet.situation.modifiers, *raised])
    return Sheet(build, situation, sheet.content)


def block_in_shape(who: Combatant, block: Block) -> Block:
    """Return a stat block with the traits of its present shape. Its figures stay as they are."""
    traits = Counter(block.traits) + _marked(who, TRAIT_PREFIX)
    return block.model_copy(update={"traits": dict(traits)})


def take_shape(who: Combatant, marks: list[str]) -> None:
    """Give a shapeshifter the traits and bonuses that these marks name, in place of its last."""
    kept = {k: n for k, n in who.marks.items() if not k.startswith((TRAIT_PREFIX, BONUS_PREFIX))}
    who.marks = kept | dict.fromkeys(marks, 1)


def _marked(who: Combatant, prefix: str) -> Counter[str]:
    """Return what follows the prefix in each of its marks that has it."""
    return Counter(key.removeprefix(prefix) for key in who.marks if key.startswith(prefix))
