"""Finding what the rules do not list: proposals, secrets, what is retired, and packs."""

from collections.abc import Iterator

from campaign.core.search_registry import Findable, add_source, searchable
from campaign.crews.models import Member
from campaign.crews.search import RULES
from campaign.homebrew.models import State


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(RULES, _unlisted)
    add_source(RULES, _packs)


def _packs(me: Member) -> Iterator[Findable]:
    for pack in me.campaign.packs.defer("contents") if me.is_gm else ():
        yield Findable(
            searchable(pack.name), f"Pack, version {pack.version}", pack.get_absolute_url
        )


def _unlisted(me: Member) -> Iterator[Findable]:
    for own in me.campaign.own_entries.seen_by(me).exclude(state=State.ACTIVE, is_secret=False):
        standing = "secret" if own.state == State.ACTIVE else own.get_state_display().lower()
        found = searchable(own.name, own.details.get("summary", ""))
        yield Findable(found, f"{own.shape.label}, {standing}", own.get_absolute_url)
