"""What a game plugs into the market."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from campaign.crews.models import Campaign, Member
from campaign.market.forms.goods import GoodsForm, WareForm
from campaign.market.models import Item, Order


class GameMarket(NamedTuple):
    """One game's part in the shop and in standing orders."""

    ware_form: type[WareForm]
    goods_form: type[GoodsForm] = GoodsForm
    item_address: Callable[[Item], str] = Item.get_absolute_url
    """Returns the page that a search or a link to an item leads to."""
    check_imported_item: Callable[[Item], None] = lambda item: None
    order_kinds: Collection[str] = ()
    """Its own kinds of standing order."""
    offered_orders: Callable[[Campaign], Mapping[str, str]] = lambda campaign: {}
    """Returns those that a campaign can place now, with their labels."""
    fill_order: Callable[[Order, Member], list[str]] = lambda order, by: []
    """Carries one out inside locked(), and returns sentences for the session's closing notes."""


GAMES: dict[str, GameMarket] = {}
