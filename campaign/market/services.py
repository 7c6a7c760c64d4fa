"""Trading with the shop."""

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.errors import Conflict
from campaign.ledger import services as ledger
from campaign.ledger.models import Kind
from campaign.market import inventory
from campaign.market.models import Item
from campaign.market.purses import purse_of, refund
from rules.parsing import Json


def buy(
    *, buyer: Character | None, goods: Json, by: Member, quantity: int = 1, crew_pays: bool = False
) -> Item:
    """Pay for the goods and put them in the buyer's inventory, or with no buyer, in the locker."""
    with locked(by.campaign, buyer) as campaign:
        if buyer:
            buyer.require_control(by)
        quote = campaign.rules.quote(goods, campaign.house_rules)
        item = Item(
            campaign=campaign,
            holder=buyer,
            name=quote.name,
            goods=quote.goods,
            quantity=quantity,
            value=quote.price.value,
            era=campaign.era,
        )
        purse, price = purse_of(campaign, None if crew_pays else buyer), item.value * quantity
        reason = f"Bought {item}" + (f" for {buyer}" if buyer and crew_pays else "")
        try:
            item.receipt = ledger.post(purse, -price, kind=Kind.PURCHASE, reason=reason, by=by)
        except ledger.Shortfall as shortfall:
            crew = ledger.crew_purse(campaign)
            way_out = f" The crew purse has {campaign.money(crew.balance)}." * (crew != purse)
            raise ledger.Shortfall(f"{shortfall}{way_out}") from None
        inventory.stow(item)
        whose = " from the crew purse" if crew_pays or not buyer else ""
        log(
            campaign, f"{buyer or 'The crew'} bought {item} for {campaign.money(price)}{whose}.", by
        )
        return item


def sell(*, item: Item, by: Member, quantity: int | None = None) -> str:
    """Half its value goes to whoever holds it."""
    with locked(by.campaign, item) as campaign:
        item.require_control(by)
        if item.is_final:
            raise Conflict("A service cannot be sold on.")
        sold = inventory.take(item, quantity)
        if not (price := sold.value * sold.quantity // 2):
            raise Conflict(f"Nobody will pay anything for {sold}. Use it up or give it away.")
        purse = purse_of(campaign, sold.holder)
        ledger.post(purse, price, kind=Kind.SALE, reason=f"Sold {sold}", by=by)
        what = f"{sold.holder or 'The crew'} sold {sold} for {campaign.money(price)}."
        log(campaign, what, by)
        return what


def give_back(*, item: Item, by: Member, quantity: int | None = None) -> str:
    """Return a mistaken purchase. The purse that paid for it is refunded in full."""
    with locked(by.campaign, item) as campaign:
        item.require_control(by)
        if (why_not := item.why_not_returnable(by)) or not item.receipt:
            raise Conflict(why_not)
        returned = inventory.take(item, quantity)
        paid = refund(item.receipt, returned.paid, f"Returned {returned}", by)
        what = f"{returned} went back to the shop. "
        what += f"{paid.destination} got {campaign.money(paid.amount)}."
        log(campaign, what, by)
        return what
