"""Standing orders: a purse's wish list, filled just before it evaporates."""

from django.db.models import Max

from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.ledger import services as ledger
from campaign.market import hooks
from campaign.market.models import Loan, Order, OrderKind
from campaign.market.services import loans, trade
from campaign.market.services.purses import purse_of, require_payer
from campaign.market.services.shop import Shop
from rules.errors import Conflict
from rules.parsing import Json

MOST_ORDERS = 30


def loan_label(kind: str, loan: Loan) -> str:
    """Return the words for a standing order of this kind on a loan."""
    if kind == OrderKind.REST:
        return f"Put the rest towards {loan}"
    return f"Pay what is due on {loan}"


def place(
    *, owner: Character | None, kind: str, label: str, by: Member, **details: object
) -> Order:
    """Add a standing order to the end of a purse's list."""
    with locked(by.campaign, owner) as campaign:
        campaign.require_shore_leave()
        require_payer(owner, by)
        placed = campaign.orders.filter(owner=owner)
        if placed.count() >= MOST_ORDERS:
            raise Conflict(f"A purse can have at most {MOST_ORDERS} standing orders.")
        if kind != OrderKind.BUY and placed.filter(kind=kind, **details).exists():
            raise Conflict("That is already on the list.")
        position = placed.aggregate(last=Max("position", default=0))["last"] + 1
        return campaign.orders.create(
            owner=owner, position=position, kind=kind, label=label, by=by, **details
        )


def place_purchase(
    *, owner: Character | None, goods: Json, by: Member, quantity: int = 1, crew_pays: bool = False
) -> Order:
    """Place a standing order to buy goods, at today's price or lower."""
    shop = Shop(by.campaign)
    quote = shop.quote(goods, owner)
    item = shop.item(quote, owner, quantity)
    whom = f"{owner} " if owner and crew_pays else ""
    label = f"Buy {whom}{item} for up to {by.campaign.money(item.value * quantity)}"[:250]
    details = {"goods": quote.goods, "quantity": quantity, "limit": item.value, "recipient": owner}
    return place(
        owner=None if crew_pays else owner, kind=OrderKind.BUY, label=label, by=by, **details
    )


def promote(*, order: Order, by: Member) -> None:
    """Move a standing order one place up its list."""
    with locked(by.campaign, order) as campaign:
        require_payer(order.owner, by)
        if above := campaign.orders.filter(owner=order.owner, position__lt=order.position).last():
            order.position, above.position = above.position, order.position
            Order.objects.bulk_update([order, above], ["position"])


def cancel(*, order: Order, by: Member) -> None:
    """Take a standing order off its list."""
    with locked(by.campaign, order):
        require_payer(order.owner, by)
        order.delete()


def fill(order: Order, by: Member) -> list[str]:
    """Carry out an order, and return sentences for the closing notes.

    Call inside locked(), in a transaction of its own.
    """
    if order.kind not in OrderKind.values:
        return hooks.GAMES[by.campaign.game].fill_order(order, by)
    owner = order.owner
    campaign = by.campaign
    set_aside = hooks.GAMES[campaign.game].set_aside(owner) if owner else 0
    balance = _balance_of(owner, by) if set_aside or order.loan_id else 0
    if set_aside > balance:  # It is too late to keep that.
        set_aside = 0
    if not (loan := order.loan):
        item = trade.buy(
            buyer=order.recipient,
            crew_pays=not owner,
            goods=order.goods,
            quantity=order.quantity,
            at_most=order.limit,
            on_order=True,
            by=by,
        )
        if set_aside and balance - item.paid < set_aside:
            raise Conflict(f"{campaign.money(set_aside)} is set aside for downtime.")
        order.delete()
        said = f"{order.recipient or 'The crew'} bought {item} for {campaign.money(item.paid)}."
        return [said, item.summary] if item.fitted else [said]
    amount = min(loan.owed, balance)
    if order.kind == OrderKind.REST:
        amount = max(amount, min(loan.remaining, balance - set_aside))
    if not loan.remaining:
        order.delete()
    return [loans.pay(loan=loan, payer=owner, amount=amount, by=by).text] if amount else []


def _balance_of(owner: Character | None, by: Member) -> int:
    purse = purse_of(by.campaign, owner)
    ledger.refresh_balances(purse)
    return purse.balance
