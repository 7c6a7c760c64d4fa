"""What a game, the sessions and the ships plug into the market."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member
from campaign.market.forms.goods import GoodsForm, WareForm
from campaign.market.models import Homebrew, Item, Order
from rules.game import Sheet
from rules.parsing import Json
from rules.shopping.advice import Adviser


class Due(NamedTuple):
    """Something that a purse owes and can pay now, such as a retainer's wages."""

    key: str
    """Such as "wages/7". A game's standing order that pays it has the first word as its kind."""
    name: str
    reason: str
    amount: int
    pay: Callable[[int, Member], object]
    """Pays so much of it."""
    can_be_part_paid: bool = True


class ShoreLeave(NamedTuple):
    """The shore leave that is going on, as it bears on one purse."""

    deadline: datetime | None
    seconds_left: int | None
    spared: int
    """How much of the purse would not evaporate. That part is always spent first."""


class GameMarket(NamedTuple):
    """One game's part in the shop and in standing orders."""

    ware_form: type[WareForm]
    adviser: type[Adviser[Sheet]]
    goods_form: type[GoodsForm] = GoodsForm
    wear_after_refit: Callable[[Json, Json, Json], Json] = lambda wear, old, new: wear
    """Returns an item's wear once it has been rebuilt from the old goods to the new."""
    order_kinds: Collection[str] = ()
    """Its own kinds of standing order."""
    offered_orders: Callable[[Campaign], Mapping[str, str]] = lambda campaign: {}
    """Returns those that a campaign can place now, with their labels."""
    fill_order: Callable[[Order, Member], list[str]] = lambda order, by: []
    """Carries one out inside locked(), and returns sentences for the session's closing notes."""
    dues: Callable[[Campaign, Character | None], Iterable[Due]] = lambda campaign, payer: ()
    """Returns what a character's purse, or the crew's, owes apart from loans."""
    set_aside: Callable[[Character], int] = lambda character: 0
    """Returns what a character means to leave unspent. Only what is owed may be paid from it."""


class Deeds(ABC):
    """Is told what happens to items, in case one is the title deed of a ship.

    Its methods take any item, and are called inside locked() if they write or refuse.
    """

    @abstractmethod
    def covers(self, item: Item) -> bool:
        """Say whether the item is a title deed."""

    @abstractmethod
    def address_of(self, item: Item) -> str:
        """Return the page that a search or a link to the item leads to."""

    @abstractmethod
    def after_stowing(self, item: Item) -> None:
        """Act on an item that is new, or has changed hands."""

    @abstractmethod
    def require_empty(self, item: Item) -> None:
        """Refuse to part with a ship that has anything aboard."""

    @abstractmethod
    def check_rebuilding(self, item: Item, goods: Json) -> None:
        """Refuse a new design that the ship could not survive, or that its load would not fit."""

    @abstractmethod
    def after_rebuilding(self, item: Item, old_goods: Json, price: int, by: Member) -> None:
        """Act on an item's new design. The price of a returned upgrade is negative."""


deeds: Deeds
"""Set by `starships`."""

GAMES: dict[str, GameMarket] = {}

shore_leave: Callable[[Campaign, Character | None], ShoreLeave | None]
"""Returns the shore leave for a character's purse or the crew's, if any. Set by `sessions`."""

WARE_CHECKS: list[Callable[[Homebrew], None]] = []
"""Called inside locked() with each of the GM's own wares before it is saved, to refuse it."""

BEFORE_LAPSING: list[Callable[[Item], None]] = []
"""Called inside locked() with each item that is about to be lost to the pawnbroker."""
