"""Searching the rules of the campaign's game."""

from collections.abc import Iterator, Mapping
from functools import partial

from django.urls import reverse

from campaign.core.search_registry import Findable, Group, add_source
from campaign.crews.models import Member
from rules.catalogue import Catalogue, Entry

RULES = Group(130, "rules", "Rules")


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(RULES, lambda me: rule_entries(me, "reference", me.campaign.rules.catalogues))


def rule_entries(
    me: Member, route: str, catalogues: Mapping[str, Catalogue[Entry]]
) -> Iterator[Findable]:
    """Yield every entry of the catalogues that the named route shows."""
    for key, catalogue in catalogues.items():
        page = reverse(route, args=[me.campaign_id, key])
        for entry in catalogue:
            yield Findable(entry, catalogue.title, partial(str, f"{page}#{entry.key}"))
