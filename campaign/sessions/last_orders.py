"""What happens to purses just before they evaporate."""

from collections.abc import Iterator

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F

from campaign import games
from campaign.crews.models import Campaign
from campaign.crews.news import log, notify
from campaign.market import funds, orders, pawn
from campaign.market.models import Order, OrderKind, Pledge
from campaign.sessions.models import Session
from rules.errors import Conflict, Invalid


def call(session: Session) -> list[str]:
    """Finish chip-ins, fill orders, let pawns lapse, and say what happened. Needs the lock."""
    notes = []
    for player_id, said in _events(session.campaign):
        notes.append(said)
        notify(player_id, said, session.get_absolute_url())
    Pledge.objects.filter(fund__campaign=session.campaign).delete()
    return notes


def _events(campaign: Campaign) -> Iterator[tuple[int | None, str]]:
    for fund in campaign.funds.filter(pledges__isnull=False).distinct():
        try:
            with transaction.atomic():
                item = funds.complete(fund=fund, by=fund.by)
            said = f"The pledges were enough, so {item} was bought."
        except (Conflict, Invalid) as why:
            log(campaign, said := f"The pledges for {fund} have lapsed: {why}")
        yield fund.by_id, said
    # The crew purse goes last, to pay whatever its members have left owing.
    placed = campaign.orders.order_by(F("owner_id").asc(nulls_last=True), "position")
    for pk in list(placed.values_list("pk", flat=True)):
        order = placed.get(pk=pk)  # Read now, so that it sees what earlier orders spent.
        if order.owner and not order.owner.is_active:
            continue
        try:
            with transaction.atomic():
                said = _fill(order)
        except (Conflict, Invalid, PermissionDenied) as why:
            said = f"{order.owner or 'The crew'} could not fill an order, “{order}”: {why}"
            log(campaign, said)
        if said:
            yield order.owner.player_id if order.owner else None, said
    for item in pawn.lapse(campaign):
        log(campaign, said := f"{item.holder or 'The crew'} lost {item} to the pawnbroker.")
        yield item.holder.player_id if item.holder else None, said
    for loan in campaign.loans.filter(called_in=False):
        if owed := loan.owed:
            log(campaign, said := f"{loan} is {campaign.money(owed)} in arrears.")
            yield debtor.player_id if (debtor := loan.debtor) else None, said


def _fill(order: Order) -> str:
    if order.kind in OrderKind.values:
        return orders.fill(order, order.by)
    return games.upkeep(order.campaign.game).fill(order.kind, order.owner, order.by)
