"""Searching the crew's gear and the GM's homebrew wares."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member
from campaign.market import hooks
from campaign.market.models import LOCKER
from campaign.market.services.shop import Shop


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(Group(80, "items", "Gear"), _items)
    add_source(Group(120, "wares", "Homebrew wares"), _homebrew_wares)


def _items(me: Member) -> Iterator[Findable]:
    """Yield each item that a character or the crew has."""
    holders = dict(me.campaign.characters.values_list("pk", "name"))
    for item in me.campaign.items.all():
        detail = holders[item.holder_id] if item.holder_id else LOCKER.capitalize()
        address = partial(hooks.deeds.address_of, item)
        yield Findable(searchable(item.name, item.summary), detail, address)


def _homebrew_wares(me: Member) -> Iterator[Findable]:
    """Yield each homebrew ware that is on sale and, for a GM, the others too."""
    shop = Shop(me.campaign)
    for key, ware in shop.homebrew.items():
        if shop.on_sale(shop.catalogue[key]):
            address = partial(reverse, "ware", args=[me.campaign_id, *key.split("/")])
        elif me.is_gm:
            address = partial(reverse, "homebrew-ware", args=[me.campaign_id, ware.pk])
        else:
            continue
        yield Findable(searchable(ware.name, ware.summary), ware.shelf, address)
