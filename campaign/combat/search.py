"""Searching fights by name."""

from collections.abc import Iterator

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member

FIGHTS = Group(90, "fights", "Fights")


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(FIGHTS, _fights)


def _fights(me: Member) -> Iterator[Findable]:
    """Yield each fight that the member may see."""
    for fight in me.campaign.fights.seen_by(me).defer("state"):
        yield Findable(searchable(fight.name), fight.get_phase_display(), fight.get_absolute_url)
