"""Which pages a member's device keeps, the most needed first."""

from collections.abc import Iterator

from django.urls import reverse

from campaign.characters.models import Character
from campaign.crews.models import Member
from campaign.market.services.shop import Shop
from campaign.market.services.shopper import Shopper
from campaign.offline.hooks import PLAYERS_PAGES, KeptPage, Rest
from campaign.starships.models import FateShip, Ship

MOST_PAGES = 200
MOST_NOTES = 60
MOST_SHOPPERS = 2


def kept_pages(me: Member) -> list[KeptPage]:
    """Return the pages to keep. A GM's are full of secrets, so a GM gets only dice and rules."""
    dice = KeptPage(_url(me, "dice"), "Dice", "Campaign", Rest.LONG, _url(me, "table"))
    if me.is_gm:
        return [dice, *_rules(me)]
    own = list(me.campaign.characters.active().filter(player=me))
    pages = [
        KeptPage(_url(me, "campaign"), "Home", "Campaign", Rest.SHORT),
        *_sheets(me, own),
        dice,
        KeptPage(_url(me, "crew"), "Crew", "Campaign"),
        *(page for source in PLAYERS_PAGES for page in source(me)),
        *_ships(me),
        *_story(me),
        *_shop(me, own[:MOST_SHOPPERS]),
        *_rules(me),
        *_gear(me, own),
    ]
    return pages[:MOST_PAGES]


def _url(me: Member, route: str, *args: str, query: dict[str, str] | None = None) -> str:
    return reverse(route, args=[me.campaign_id, *args], query=query)


def _sheets(me: Member, own: list[Character]) -> Iterator[KeptPage]:
    for each in own:
        yield KeptPage(
            each.get_absolute_url(), each.name, "Campaign", Rest.SHORT, _url(me, "my-sheet")
        )


def _gear(me: Member, own: list[Character]) -> Iterator[KeptPage]:
    for item in me.campaign.items.filter(holder__in=own, ship=None):
        yield KeptPage(item.get_absolute_url(), item.name, "Gear")


def _ships(me: Member) -> Iterator[KeptPage]:
    """Yield each ship's page, to keep offline."""
    campaign = me.campaign
    fate_ships = campaign.starships.seen_by(me) if campaign.has_fleet else []
    ships: list[Ship | FateShip] = [*campaign.ships.select_related("item"), *fate_ships]
    for each in ships:
        yield KeptPage(each.get_absolute_url(), str(each), "Ships", stands_for=_url(me, "ships"))


def _story(me: Member) -> Iterator[KeptPage]:
    """Yield the pages of the journal, jobs and people, to keep offline."""
    yield KeptPage(_url(me, "journal"), "Journal", "Story")
    yield KeptPage(_url(me, "new-note"), "New note", "Story")
    yield KeptPage(_url(me, "jobs"), "Jobs", "Story")
    yield KeptPage(_url(me, "contacts"), "People", "Story")
    notes = me.campaign.notes.seen_by(me).without_scenes().defer("body", "gm_part")
    for note in notes.order_by("-edited_at", "-pk")[:MOST_NOTES]:
        yield KeptPage(note.get_absolute_url(), note.title, "Notes")


def _shop(me: Member, buyers: list[Character]) -> Iterator[KeptPage]:
    """Yield the shop and its shelves at each buyer's prices, and their standing orders."""
    shop = Shop(me.campaign)
    for buyer in buyers:
        group = f"Shop for {buyer}"
        whose = {"for": str(buyer.pk)}
        yield KeptPage(_url(me, "shop", query=whose), "Shop", group)
        if me.campaign.rules.evaporates:
            yield KeptPage(_url(me, "orders", query=whose), "Standing orders", group, Rest.SHORT)
        listings = Shopper(shop, buyer).listings.values()
        for shelf in dict.fromkeys(each.entry.section for each in listings):
            yield KeptPage(_url(me, "shop", query=whose | {"shelf": shelf}), shelf, group)


def _rules(me: Member) -> Iterator[KeptPage]:
    """Yield the pages of the rules, to keep offline."""
    yield KeptPage(_url(me, "reference"), "All rules", "Rules", Rest.LONG)
    for key, catalogue in me.campaign.rules.catalogues.items():
        yield KeptPage(_url(me, "reference", key), catalogue.title, "Rules", Rest.LONG)
