"""Paying for a voyage, and giving that back. Call all of it inside locked()."""

from collections import Counter
from collections.abc import Sequence

from campaign.characters.models import Character
from campaign.crews.models import Member
from campaign.crews.news import notify
from campaign.ledger.models import Account, Kind
from campaign.market.services.purses import CREW_PURSE, purse_of, refund, spend
from campaign.sessions.services.evaporation import evaporate_late_refund
from campaign.starships.models import Charge, Voyage


def collect(voyage: Voyage, charges: Sequence[Charge], prices: Sequence[int], by: Member) -> str:
    """Take each charge's price from its purse, and return a sentence on who paid, or ""."""
    campaign = by.campaign
    paid: Counter[Character | None] = Counter()
    for charge, price in zip(charges, prices, strict=True):
        charge.amount = price
        if price:
            charge.receipt = spend(charge.payer, price, Kind.DUES, f"{charge}, to {voyage.to}", by)
            paid[charge.payer] += price
        charge.save()
    for payer, amount in paid.items():
        if payer and payer.player_id not in (by.pk, voyage.by_id):
            said = f"{payer} paid {campaign.money(amount)} for {voyage}."
            notify(payer.player_id, said, payer.purse.get_absolute_url())
    shares = [f"{campaign.money(amount)} from {who or CREW_PURSE}" for who, amount in paid.items()]
    return f"Paid: {', '.join(shares)}." if shares else ""


def give_back(voyage: Voyage, by: Member) -> list[str]:
    """Refund each charge to its payer or their heir, and return a sentence for each purse."""
    campaign = by.campaign
    returned: Counter[Account] = Counter()
    evaporated: Counter[Account] = Counter()
    for charge in voyage.charges.all():
        if (receipt := charge.receipt) and not receipt.refunds.exists():
            back = refund(receipt, receipt.amount, f"Undone: {receipt.reason}", by)
            purse = purse_of(campaign, charge.payer)
            returned[purse] += back.amount
            evaporated[purse] += evaporate_late_refund(back, by)
    sentences = []
    for purse, amount in returned.items():
        said = f"{purse} got {campaign.money(amount)} back"
        if lost := evaporated[purse]:
            what = "it" if lost == amount else f"{campaign.money(lost)} of it"
            said += f", but {what} evaporated, since shore leave had closed in between"
        sentences.append(f"{said}.")
    return sentences
