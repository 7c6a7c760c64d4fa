"""Moving money and XP between accounts. Call every function that writes inside locked()."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Q, QuerySet, Sum

from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member
from campaign.ledger.models import Account, Kind, Owner, Transfer
from rules.errors import Conflict, Fault, Invalid


class Shortfall(Conflict):
    """An account holds less than is asked of it."""


def open_books(campaign: Campaign) -> None:
    """Create a new campaign's shared accounts: its crew purse, and the outside world's."""
    for currency in campaign.rules.currencies:
        campaign.accounts.create(owner=Owner.OUTSIDE, currency=currency, name="The galaxy")
    # In a game without money, this purse stays empty and unseen.
    campaign.accounts.create(owner=Owner.CREW, currency=campaign.coin_key, name="The crew purse")


def open_account(campaign: Campaign, name: str, currency: str) -> Account:
    """Create one of a character's accounts."""
    return campaign.accounts.create(owner=Owner.CHARACTER, currency=currency, name=name)


def crew_purse(campaign: Campaign) -> Account:
    return _crew_accounts(campaign)[0]


@prepared
def _crew_accounts(campaign: Campaign) -> QuerySet[Account]:
    return campaign.accounts.filter(owner=Owner.CREW)


def latest_transfer(campaign: Campaign) -> Transfer | None:
    return next(iter(_latest_transfer(campaign)), None)


@prepared
def _latest_transfer(campaign: Campaign) -> QuerySet[Transfer]:
    return campaign.transfers.all()[:1]


def transfer(
    source: Account,
    destination: Account,
    amount: int,
    *,
    kind: Kind,
    reason: str,
    by: Member | None,
    refund_of: Transfer | None = None,
) -> Transfer:
    """Move an amount between two accounts, or raise `Shortfall` if the source holds too little."""
    refresh_balances(source, destination)
    unsaved = Transfer(
        source=source,
        destination=destination,
        amount=amount,
        kind=kind,
        reason=reason,
        by=by,
        refund_of=refund_of,
    )
    return _make([unsaved])[0]


def _make(transfers: list[Transfer]) -> list[Transfer]:
    """Make these unsaved transfers in order. Their accounts' balances have just been read."""
    changes: Counter[int] = Counter()
    for each in transfers:
        _require_possible(each.source, each.destination, each.amount)
        for account, change in ((each.source, -each.amount), (each.destination, each.amount)):
            account.balance += change
            changes[account.pk] += change
        each.campaign_id = each.source.campaign_id
        each.source_balance = each.source.balance
        each.destination_balance = each.destination.balance
    _add_to_balances(changes)
    return Transfer.objects.bulk_create(transfers)


def _add_to_balances(changes: Counter[int]) -> None:
    """Add an amount to each account, by id. Django would take far longer to build this SQL."""
    cases = " ".join(["WHEN %s THEN %s"] * len(changes))
    ids = ", ".join(["%s"] * len(changes))
    sql = f"UPDATE ledger_account SET balance = balance + CASE id {cases} END WHERE id IN ({ids})"
    with connection.cursor() as cursor:
        cursor.execute(sql, [*chain(*changes.items()), *changes])


def _require_possible(source: Account, destination: Account, amount: int) -> None:
    if amount <= 0:
        raise Invalid(Fault("amount", "The amount must be above zero."))
    if source == destination:
        raise Invalid("That would go straight back where it came from. Choose someone else.")
    if (source.campaign_id, source.currency) != (destination.campaign_id, destination.currency):
        raise ValueError("A transfer stays within one campaign and one currency.")
    if source.owner != Owner.OUTSIDE and source.balance < amount:
        raise Shortfall(_describe_shortfall(source, amount))


class Posting(NamedTuple):
    """A payment into an account from the outside world or, if it is negative, out to it."""

    account: Account
    change: int
    kind: Kind
    reason: str
    effect: str = ""


def post(
    account: Account, change: int, *, kind: Kind, reason: str, by: Member | None, effect: str = ""
) -> Transfer:
    """Pay into the account from the outside world or, if the change is negative, out to it."""
    return post_each([Posting(account, change, kind, reason, effect)], by)[0]


def post_each(postings: Sequence[Posting], by: Member | None = None) -> list[Transfer]:
    """Post these in order, in far fewer queries than one by one. They are all of one campaign."""
    if not postings:
        return []
    accounts = {each.account.pk: each.account for each in postings}
    outside = {}
    for row in _with_the_outside_world(postings[0].account.campaign_id, [*accounts]):
        if row.owner == Owner.OUTSIDE:
            outside[row.currency] = row
        else:
            accounts[row.pk].balance = row.balance
    transfers = []
    for account, change, kind, reason, effect in postings:
        ends = outside[account.currency], accounts[account.pk]
        source, destination = ends if change > 0 else reversed(ends)
        details = {"kind": kind, "reason": reason, "by": by, "effect": effect}
        transfers.append(
            Transfer(source=source, destination=destination, amount=abs(change), **details)
        )
    return _make(transfers)


@prepared
def _with_the_outside_world(campaign_id: int, ids: list[int]) -> QuerySet[Account]:
    return Account.objects.filter(Q(pk__in=ids) | Q(campaign_id=campaign_id, owner=Owner.OUTSIDE))


class Due(NamedTuple):
    """What one automatic effect should have paid into an account in all, or taken if negative."""

    effect: str
    account: Account
    amount: int
    kind: Kind
    reason: str
    reason_again: str = ""
    """For a difference posted later, if "corrected" would not describe it."""


def posted(campaign: Campaign, effects: Iterable[str]) -> Counter[str]:
    """Return the total that each of these automatic effects has paid so far."""
    totals: Counter[str] = Counter()
    for effect, source, amount in _transfers_for(campaign, list(effects)):
        totals[effect] += amount if source == Owner.OUTSIDE else -amount
    return totals


@prepared
def _transfers_for(campaign: Campaign, effects: list[str]) -> QuerySet[Transfer, Any]:
    rows = campaign.transfers.filter(effect__in=effects)
    return rows.values_list("effect", "source__owner", "amount")


def settle(campaign: Campaign, dues: Sequence[Due], by: Member | None = None) -> None:
    """Post only what each effect still lacks, so that a step can be repeated or corrected."""
    so_far = posted(campaign, (due.effect for due in dues))
    changes = [(due, due.amount - so_far[due.effect]) for due in dues]
    net: Counter[Account] = Counter()
    for due, change in changes:
        net[due.account] += change
    refresh_balances(*net)
    short = [
        _describe_shortfall(account, -n) for account, n in net.items() if account.balance + n < 0
    ]
    if short:
        if any(change < 0 and due.kind != Kind.PURCHASE for due, change in changes):
            way_out = (
                "Return a purchase or undo a gift" if campaign.has_money else "Return a purchase"
            )
            short.append(f"{way_out} first.")
        raise Shortfall(" ".join(short))
    postings = []
    for due, change in sorted(changes, key=lambda pair: pair[1] < 0):
        if change:
            again = due.reason_again or f"{due.reason} (corrected)"
            reason = again if due.effect in so_far else due.reason
            postings.append(Posting(due.account, change, due.kind, reason, due.effect))
    post_each(postings, by)


def unspent_starts(accounts: list[Account]) -> dict[Account, int]:
    """Return how much of each account's starting money is left, if that is always spent first."""
    left: Counter[int] = Counter()
    for kind, source, destination, amount in _totals_by_kind(accounts):
        if kind in (Kind.START, Kind.REFUND):
            left[destination] += amount
        if kind in (Kind.START, Kind.PURCHASE, Kind.DUES, Kind.GIFT, Kind.GRANT):
            left[source] -= amount
    return {account: max(0, min(account.balance, left[account.pk])) for account in accounts}


@prepared
def _totals_by_kind(accounts: list[Account]) -> QuerySet[Transfer, Any]:
    """Return the kind, source, destination and sum of these accounts' transfers."""
    rows = Transfer.objects.filter(Q(source__in=accounts) | Q(destination__in=accounts))
    return rows.values_list("kind", "source", "destination").annotate(Sum("amount"))


def refresh_balances(*accounts: Account) -> None:
    """Read these accounts' balances from the database again, in one query."""
    balances = dict(_balances([*accounts]))
    for account in accounts:
        account.balance = balances[account.pk]


@prepared
def _balances(accounts: list[Account]) -> QuerySet[Account, tuple[int, int]]:
    rows = Account.objects.filter(pk__in=[account.pk for account in accounts])
    return rows.values_list("pk", "balance")


def _describe_shortfall(account: Account, amount: int) -> str:
    """Return a sentence on how far the account is short of an amount."""
    return f"{account} is {account.show(amount - account.balance)} short."
