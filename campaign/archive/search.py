"""Finding a character that waits to be accepted."""

from collections.abc import Iterator

from campaign.characters.search import CHARACTERS
from campaign.core.search_registry import Findable, add_source, searchable
from campaign.crews.models import Member


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(CHARACTERS, _newcomers)


def _newcomers(me: Member) -> Iterator[Findable]:
    for each in me.campaign.newcomers.seen_by(me).defer("file"):
        yield Findable(searchable(each.name), "Waiting to be accepted", each.get_absolute_url)
