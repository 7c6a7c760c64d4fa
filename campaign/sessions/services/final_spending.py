"""What happens to purses just before they evaporate."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, QuerySet

from campaign.characters.models import Character
from campaign.characters.services.health import is_dead
from campaign.core.any_rows import has_any
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member, Role
from campaign.crews.news import Message, log, notify_each
from campaign.market.models import Fund, Item, Loan, Order, Pledge
from campaign.market.models.loans import running_loans
from campaign.market.services import funds, pawn, standing_orders
from campaign.sessions.models import Session
from rules.errors import Conflict, Invalid

ROWS_OF_STEPS = (
    Fund.objects.all(),
    Order.objects.all(),
    Item.objects.filter(pawned_for__gt=0),
    Loan.objects.filter(called_in=False),
)
"""What each step of `fill_standing_orders` works on. With none of those rows, it is skipped."""


class Event(NamedTuple):
    """Something that happened as shore leave closed, and the member who is told of it."""

    member_id: int | None
    said: str
    is_warning: bool = False
    """It tells of something undone or owing, which a reopening may put right."""


def fill_standing_orders(session: Session) -> list[Event]:
    """Finish collections, fill orders, let pawns lapse, and return what happened.

    Call inside locked().
    """
    campaign = session.campaign
    events = []
    steps = (_finish_chip_ins, _fill_orders, _lapse_pawns, _warn_of_arrears)
    for step in compress(steps, has_any(campaign, *ROWS_OF_STEPS)):
        for event in step(campaign):
            events.append(event)
            if event.is_warning:
                log(campaign, event.said)
    url = session.get_absolute_url()
    notify_each([Message(each.member_id, each.said, url) for each in events])
    return events


def _finish_chip_ins(campaign: Campaign) -> Iterator[Event]:
    """Buy what each collection has enough pledges for, and yield how each turned out."""
    pledged = _funds_with_pledges(campaign)
    for fund in pledged:
        try:
            with transaction.atomic():
                _require_alive(fund.buyer)
                funds.complete(fund=fund, by=fund.by, on_order=True)
        except (Conflict, Invalid) as why:
            yield Event(fund.by_id, f"The pledges for {fund} have lapsed: {why}", is_warning=True)
        else:
            yield Event(fund.by_id, f"The pledges were enough, so {fund} was bought.")
    if pledged:
        Pledge.objects.filter(fund__campaign=campaign).delete()


@prepared
def _funds_with_pledges(campaign: Campaign) -> QuerySet[Fund]:
    return campaign.funds.filter(pledges__isnull=False).distinct()


def _fill_orders(campaign: Campaign) -> Iterator[Event]:
    """Carry out every standing order in turn, and yield what each did or why it failed."""
    for order in _orders_in_turn(campaign):
        for row in (order.owner, order.recipient, order.by):
            if row:
                row.campaign = campaign
        if order.owner and not order.owner.is_active:
            continue
        try:
            with transaction.atomic():
                said = _fill(order)
        except (Conflict, Invalid, PermissionDenied) as why:
            said = f"{order.owner or 'The crew'} could not fill an order, “{order}”: {why}"
            yield Event(_player_of(order.owner), said, is_warning=True)
        else:
            if said:
                yield Event(_player_of(order.owner), said)


@prepared
def _orders_in_turn(campaign: Campaign) -> QuerySet[Order]:
    """Return the standing orders. The crew purse's go last, to pay whatever is left owing."""
    placed = campaign.orders.order_by(F("owner_id").asc(nulls_last=True), "position")
    return placed.select_related(
        "owner__revision", "owner__purse", "recipient__revision", "recipient__purse", "by"
    )


def _lapse_pawns(campaign: Campaign) -> Iterator[Event]:
    """Delete the items that are still in pawn, and yield each loss."""
    for item in pawn.lapse(campaign):
        said = f"{item.holder or 'The crew'} lost {item} to the pawnbroker."
        log(campaign, said)
        yield Event(_player_of(item.holder), said)


def _warn_of_arrears(campaign: Campaign) -> Iterator[Event]:
    """Yield a warning for each loan on which something is due and unpaid."""
    for loan in running_loans(campaign):
        if owed := loan.owed:
            said = f"{loan} is {campaign.money(owed)} in arrears."
            yield Event(_player_of(loan.debtor), said, is_warning=True)


def _fill(order: Order) -> str:
    """Carry out one standing order, and return what it did in words, or "" for nothing."""
    _require_alive(order.owner or order.recipient)
    return " ".join(standing_orders.fill(order, _member_who_fills(order)))


def _member_who_fills(order: Order) -> Member:
    """Return who fills an order: its author or, if its character has changed hands, who has it."""
    character = order.owner or order.recipient
    if not character or character.is_controlled_by(order.by):
        return order.by
    return character.player or order.campaign.members.get(role=Role.GM)


def _require_alive(character: Character | None) -> None:
    if character and is_dead(character):
        raise Conflict(f"{character} is dead.")


def _player_of(character: Character | None) -> int | None:
    return character.player_id if character else None
