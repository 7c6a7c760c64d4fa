"""Searching the GM's own enemies and traps, and the stories of downtime."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member
from campaign.games.machinations.models import Verdict


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(Group(110, "bestiary", "Your bestiary"), _bestiary)
    add_source(Group(111, "downtime", "In port"), _downtime)


def _bestiary(me: Member) -> Iterator[Findable]:
    """Yield each of the GM's own enemies and traps, for a GM alone."""
    if me.is_gm and me.campaign.game == "machinations":
        page = reverse("machinations:bestiary", args=[me.campaign_id])
        for enemy in me.campaign.custom_enemies.all():
            about = " ".join([enemy.design.get("summary", ""), *enemy.design.get("notes", [])])
            yield Findable(searchable(enemy.name, about), "", partial(str, f"{page}#{enemy.key}"))


def _downtime(me: Member) -> Iterator[Findable]:
    """Yield each accepted result. It leads to its session's recap."""
    if me.campaign.game == "machinations":
        accepted = me.campaign.downtimes.in_full().filter(verdict=Verdict.ACCEPTED)
        for each in accepted.select_related("session"):
            entry = searchable(each.plan, str(each))
            yield Findable(entry, each.session.title, each.session.get_absolute_url)
