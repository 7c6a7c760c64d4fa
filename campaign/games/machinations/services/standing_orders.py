"""This game's own standing orders: paying wages, and paying a lifestyle ahead."""

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.selectors import holdings
from campaign.games.machinations.services import lifestyles, retainers
from campaign.ledger.services import Shortfall
from campaign.market.models import Order
from rules.errors import Conflict

ORDERS = {"lifestyle": "Pay my lifestyle ahead", "wages": "Pay any wages that are owed"}


def offered_orders(campaign: Campaign) -> dict[str, str]:
    """Return the labels of the orders that this campaign can place, by kind."""
    return ORDERS if holdings.has_lifestyles(campaign) else {"wages": ORDERS["wages"]}


def fill_order(order: Order, by: Member) -> list[str]:
    """Carry out an order, and return lines for the closing notes. Call inside locked()."""
    owner = order.owner
    if order.kind == "wages":
        return _pay_wages(owner, by)
    if not owner:
        raise Conflict("The crew purse has no lifestyle.")
    if not holdings.lifestyle_of(owner).still_to_pay:
        return []
    return [lifestyles.pay_ahead(character=owner, by=by).text]


def _pay_wages(employer: Character | None, by: Member) -> list[str]:
    """Pay each retainer in turn while the purse lasts. If it pays nobody, the order has failed."""
    said: list[str] = []
    for retainer in holdings.retainers_of(by.campaign, employer):
        try:
            if retainer.owed:
                said.append(retainers.pay(retainer=retainer, by=by).text)
        except Shortfall:
            if not said:
                raise
            said.append(f"Nothing was left for {retainer}.")
    return said
