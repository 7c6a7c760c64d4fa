"""What the briefing says about the crew, and a sheet about its earlier players."""

from typing import Any

from django.db.models import F
from django.template import Context

from campaign.characters.models import SHEET_RELATIONS, EarlierNotes, active_characters
from campaign.core.prepared import prefetch
from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot(
        "briefing", Piece(90, "characters/cards/hurt_or_undecided.html", _hurt_or_undecided)
    )
    notes = [EarlierNotes.objects.alias(campaign=F("character__campaign"))]
    card = Piece(10, "characters/cards/earlier_notes.html", _earlier_notes, needs=notes)
    add_to_slot("character-notes", card)


def _earlier_notes(page: Context) -> dict[str, Any]:
    return {"earlier_notes": page["character"].earlier_notes_for(page["me"])}


def _hurt_or_undecided(page: Context) -> dict[str, Any]:
    """Find the characters with a low pool, a condition or a choice still to make."""
    crew = []
    characters = active_characters(page["campaign"])
    prefetch(characters, *SHEET_RELATIONS)
    for character in characters:
        low = [gauge for gauge in character.gauges.values() if gauge.current < gauge.maximum]
        if low or character.conditions.all() or character.sheet.open_choices:
            crew.append((character, low))
    return {"crew": crew}
