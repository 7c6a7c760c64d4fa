"""What patrons and rumours plug into the Generators page, search and other pages."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.template import Context
from django.urls import reverse

from campaign.core.prepared import prepared
from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.core.slots import Piece, add_to_slot
from campaign.crews.models import Member
from campaign.encounters import hooks as encounters
from campaign.galaxy.models import World
from campaign.plot.models import Rumour
from campaign.plot.services import findings
from rules.plot.tables import TABLES

MOST_ON_A_CARD = 5


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    encounters.add_details = findings.add_details
    add_source(Group(15, "rumours", "Rumours"), _rumours)
    add_to_slot("finding-buttons", Piece(10, "plot/generators/keep.html", _kept_rumour))
    add_to_slot("encounter-tables", Piece(10, "plot/generators/tables.html", _tables))
    add_to_slot("port-rumours", Piece(10, "plot/rumours/card.html", _told_here))
    add_to_slot("world", Piece(30, "plot/rumours/card.html", _of_world))
    add_to_slot("under-job-board", Piece(10, "plot/rumours/card.html", _latest))


def _rumours(me: Member) -> Iterator[Findable]:
    """Yield each rumour that the member may find in a search."""
    url = partial(reverse, "rumours", args=[me.campaign_id])
    for rumour in me.campaign.rumours.seen_by(me):
        yield Findable(searchable("A rumour", rumour.text), str(rumour.world_for(me) or ""), url)


def _kept_rumour(page: Context) -> dict[str, Any]:
    rolled = page["found"].rumour
    return {"is_kept": rolled and page["campaign"].rumours.filter(text=rolled.text).exists()}


def _tables(page: Context) -> dict[str, Any]:
    """Return the generators' tables, and which have lines of the campaign's own."""
    own = {deck.key for deck in page["campaign"].decks.all() if deck.lines}
    return {"tables": TABLES.values(), "own": own}


def _card(me: Member, world: World | None) -> dict[str, Any]:
    """List the newest rumours that a member may read: a world's or, with none, everywhere's."""
    return {"rumours": _newest(me, world), "here": world}


@prepared
def _newest(me: Member, world: World | None) -> QuerySet[Rumour]:
    seen = me.campaign.rumours.seen_by(me)
    return (seen.filter(world=world) if world else seen)[:MOST_ON_A_CARD]


def _told_here(page: Context) -> dict[str, Any]:
    return _card(page["me"], page.get("world")) | {"shows_if_empty": True}


def _of_world(page: Context) -> dict[str, Any]:
    return _card(page["me"], page["world"])


def _latest(page: Context) -> dict[str, Any]:
    return _card(page["me"], None)
