"""Searching the GM's own enemies and traps."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member


def register() -> None:
    add_source(Group(110, "bestiary", "Your bestiary"), _bestiary)


def _bestiary(me: Member) -> Iterator[Findable]:
    """Yield each of the GM's own enemies and traps, for a GM alone."""
    if me.is_gm and me.campaign.game == "machinations":
        page = reverse("machinations:bestiary", args=[me.campaign_id])
        for enemy in me.campaign.custom_enemies.all():
            about = " ".join([enemy.design.get("summary", ""), *enemy.design.get("notes", [])])
            yield Findable(searchable(enemy.name, about), "", partial(str, f"{page}#{enemy.key}"))
