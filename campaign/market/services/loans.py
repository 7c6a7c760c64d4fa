"""Buying on credit (M51)."""

from typing import Any

from campaign.characters.models import Character
from campaign.characters.services.health import require_free_to_act
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Campaign, Member
from campaign.crews.news import log, notify
from campaign.ledger.models import Kind
from campaign.market import hooks
from campaign.market.models import Item, Loan
from campaign.market.models.loans import tenth_of
from campaign.market.services import inventory
from campaign.market.services.purses import require_not_a_spare_character, require_payer, spend
from campaign.market.services.shop import Shop
from campaign.market.services.trade import Payments
from rules.errors import Conflict, Fault, Invalid
from rules.parsing import Json


def buy_on_loan(
    *,
    buyer: Character | None,
    goods: Json,
    by: Member,
    deposit: int | None = None,
    quantity: int = 1,
    crew_pays: bool = False,
) -> Item:
    """Buy goods on a loan, for a deposit that is by default the smallest allowed."""
    with locked(by.campaign, buyer) as campaign:
        require_payer(buyer, by)
        require_free_to_act(buyer, by)
        shop = Shop(campaign, by)
        item = shop.take_from_stock(shop.quote(goods), buyer, quantity)
        deposit = tenth_of(item.value * quantity) if deposit is None else deposit
        open_with_deposit(item, [(None if crew_pays else buyer, deposit)], by)
        said = f"{buyer or 'The crew'} bought {item} on a loan, {campaign.money(deposit)} down."
        log(campaign, said, by)
        return item


def open_with_deposit(item: Item, payments: Payments, by: Member) -> None:
    """Open a loan with these payments as its deposit, and stow the item. Call inside locked()."""
    loan = _create_loan(item)
    require_deposit(sum(amount for _, amount in payments), loan.price, by.campaign)
    for payer, amount in payments:
        spend(payer, amount, Kind.PURCHASE, f"Bought {item} on a loan", by, loan.effect("paid"))
    inventory.stow(item)


def require_deposit(deposit: int, price: int, campaign: Campaign) -> None:
    """Refuse a deposit that is under a tenth of the price, or is not under the price."""
    if not tenth_of(price) <= deposit < price:
        least, most = map(campaign.money, (tenth_of(price), price))
        said = f"A deposit is at least {least}, and under the price of {most} (ruling M51)."
        raise Invalid(Fault("deposit", said))


def enter_paper_loan(*, item: Item, by: Member, **terms: Any) -> None:
    """Put a granted item under the loan that it had in a paper campaign. No money moves."""
    with locked(by.campaign, item):
        correct(loan=_create_loan(item), by=by, **terms)
        item.save()


def correct(*, loan: Loan, by: Member, paid_seen: int | None = None, **terms: Any) -> Activity:
    """Change a loan's terms, as `Loan.set_terms` takes them. No money moves.

    `paid_seen` is what had been paid when the GM's page was opened.
    """
    by.require_gm()
    with locked(by.campaign, loan) as campaign:
        if loan.called_in:
            raise Conflict(f"The loan on {loan} is closed.")
        if paid_seen not in (None, loan.paid):
            left = campaign.money(loan.remaining)
            raise Conflict(f"The loan has changed since this page opened: {left} is still owed.")
        loan.set_terms(**terms)
        loan.save()
        return log(campaign, f"{loan} has {campaign.money(loan.remaining)} still to pay.", by)


def pay(*, loan: Loan, payer: Character | None, amount: int, by: Member) -> Activity:
    """Pay an amount towards a loan, from a character's purse or the crew's."""
    with locked(by.campaign, loan, payer) as campaign:
        require_payer(payer, by)
        if loan.debtor != payer:
            require_not_a_spare_character(payer, by)
        if not (left := loan.remaining):
            raise Conflict(f"There is nothing left to pay on {loan}.")
        if amount > left:
            raise Invalid(Fault("amount", f"Only {campaign.money(left)} is left to pay."))
        spend(payer, amount, Kind.DUES, f"Paid towards {loan}", by, loan.effect("paid"))
        said = f"{payer or 'The crew purse'} paid {campaign.money(amount)} towards {loan}."
        if amount == left:
            said += " It is paid off!"
        return log(campaign, said, by)


def repossess(*, loan: Loan, by: Member) -> Activity:
    """Delete the goods that a loan bought, and end the loan. What was paid is not refunded."""
    by.require_gm()
    with locked(by.campaign, loan):
        if not loan.remaining:
            raise Conflict(f"There is nothing left to pay on {loan}.")
        for item in loan.items.all():
            hooks.deeds.require_empty(item)
        said = f"{loan} was repossessed, and the loan is closed."
        if debtor := loan.debtor:
            notify(debtor.player_id, said, loan.get_absolute_url())
        loan.items.all().delete()
        loan.call_in()
        return log(by.campaign, said, by)


def require_credit(item: Item) -> None:
    """Refuse an item that cannot be bought on a loan."""
    item.campaign.require_shore_leave()
    if not (item.quote and item.quote.on_credit and tenth_of(item.value * item.quantity)):
        raise Invalid("Loans are for craft and property (ruling M51).")


def _create_loan(item: Item) -> Loan:
    """Create a loan for the item's price, or refuse if it cannot be bought on credit."""
    require_credit(item)
    price = item.value * item.quantity
    item.loan = loan = item.campaign.loans.create(
        name=str(item),
        price=price,
        due_at_start=tenth_of(price),
        sessions_before=item.campaign.sessions.exclude(ended_at=None).count(),
    )
    return loan
