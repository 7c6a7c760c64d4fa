"""Searching what is written on ships, and what they carry. The market finds them by name."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.crews.models import Member
from campaign.starships.models import LogLine, Passengers, Ship
from rules.catalogue import Entry


def register() -> None:
    """Have the search box look through what this app holds."""
    add_source(Group(90, "aboard", "Aboard ship"), _aboard)


def _aboard(me: Member) -> Iterator[Findable]:
    """Yield each ship's registry, motto and quirks, its cargo, its passengers and its log."""
    campaign = me.campaign
    ships = campaign.ships.select_related("item").in_bulk()
    for lot in campaign.cargo.all():
        entry = searchable(lot.name, lot.consignee)
        if lot.ship_id:
            yield _in_the_hold(ships[lot.ship_id], entry)
        else:
            yield Findable(entry, "Ashore", lambda: reverse("ships", args=[campaign.pk]) + "?all")
    if not ships:
        return
    for ship in ships.values():
        if ship.registry or ship.motto or ship.quirks:
            entry = searchable(ship.registry or "Motto and quirks", ship.motto, ship.quirks)
            yield Findable(entry, str(ship), ship.get_absolute_url)
    for party in Passengers.objects.filter(ship__campaign=campaign):
        yield _in_the_hold(ships[party.ship_id], searchable(party.name))
    for pk, text in LogLine.objects.filter(ship__campaign=campaign).values_list("ship", "text"):
        address = partial(reverse, "ship-log", args=[campaign.pk, pk])
        yield Findable(searchable("Ship’s log", text), str(ships[pk]), address)


def _in_the_hold(ship: Ship, entry: Entry) -> Findable:
    return Findable(entry, str(ship), lambda: f"{ship.get_absolute_url()}#hold")
