"""A character's sheet, as it is and as a batch of picks would leave it."""

from collections.abc import Sequence

from campaign.characters.models import Character
from rules.nameless.sheet import Sheet
from rules.parsing import Json


def sheet_of(character: Character) -> Sheet:
    """Return the character's sheet, typed as this game's."""
    assert isinstance(character.sheet, Sheet)
    return character.sheet


def build_with_advance(character: Character, picks: Sequence[Json]) -> Json:
    """Return the character's build with one more batch of picks bought."""
    return character.build | {"advances": [*character.build.get("advances", []), picks]}


def describe_picks(character: Character, picks: Sequence[Json]) -> str:
    """Return what a batch of picks would give the character, in words."""
    build = build_with_advance(character, picks)
    sheet = character.campaign.rules.sheet(build, character.situation)
    assert isinstance(sheet, Sheet)
    return ", ".join(step.label for step in sheet.growth.steps[-len(picks) :])
