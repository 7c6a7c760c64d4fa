"""Searching characters. Private notes are searched only for those who may read them."""

from collections.abc import Iterator

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member

CHARACTERS = Group(20, "characters", "Characters")


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(CHARACTERS, _characters)


def _characters(me: Member) -> Iterator[Findable]:
    """Yield each character, with as much of its biography and notes as the member may read."""
    for who in me.campaign.characters.kept().select_related(None).prefetch_related("earlier_notes"):
        earlier = [each.text for each in who.earlier_notes_for(me)]
        private = who.notes if who.is_controlled_by(me) else ""
        entry = searchable(who.name, who.biography, who.epitaph, private, *earlier)
        detail = "" if who.is_active else who.get_status_display()
        yield Findable(entry, detail, who.get_absolute_url)
