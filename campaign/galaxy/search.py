"""Searching sectors and worlds."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member
from campaign.galaxy.selectors.labels import sector_labels, world_labels


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(Group(30, "sectors", "Sectors"), _sectors)
    add_source(Group(40, "worlds", "Worlds"), _worlds)


def _sectors(me: Member) -> Iterator[Findable]:
    """Yield each sector, by its name."""
    for pk, label in sector_labels(me.campaign).items():
        yield Findable(searchable(label), "", partial(reverse, "sector", args=[me.campaign_id, pk]))


def _worlds(me: Member) -> Iterator[Findable]:
    """Yield each world that the member may see, with what they may read of it."""
    worlds = me.campaign.worlds.seen_by(me)
    labels = world_labels(me.campaign, worlds)
    for world in worlds:
        detail = "" if world.is_revealed else "Hidden"
        name = labels.get(world.pk, world.name)
        yield Findable(searchable(name, world.text_for(me)), detail, world.get_absolute_url)
