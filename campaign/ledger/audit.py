"""Checking that a campaign's balances follow from its transfers."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from campaign.crews.lock import snapshot
from campaign.crews.models import Campaign


def discrepancies(campaign: Campaign) -> list[str]:
    """Replay the campaign's ledger from nothing, and name whatever does not agree with it."""
    with snapshot(campaign):
        return list(_replay(campaign))


def _replay(campaign: Campaign) -> Iterator[str]:
    """Yield a sentence for each transfer or account whose recorded balance is wrong."""
    accounts = campaign.accounts.in_bulk()
    replayed: Counter[int] = Counter()
    recorded: Counter[int] = Counter()
    for transfer in campaign.transfers.order_by("id").iterator():
        source = accounts.get(transfer.source_id)
        destination = accounts.get(transfer.destination_id)
        if not (source and destination and source.currency == destination.currency):
            yield f"{transfer} leaves its campaign or its currency."
            continue
        for account, change, balance in (
            (source, -transfer.amount, transfer.source_balance),
            (destination, transfer.amount, transfer.destination_balance),
        ):
            replayed[account.pk] += change
            if (expected := recorded[account.pk] + change) != balance:
                yield (
                    f"{transfer} should leave {account} with {account.show(expected)}, "
                    f"but records {account.show(balance)}."
                )
            recorded[account.pk] = balance
    for account in accounts.values():
        if account.balance != replayed[account.pk]:
            yield (
                f"Account {account.pk} ({account}) holds {account.show(account.balance)}, "
                f"but its transfers come to {account.show(replayed[account.pk])}."
            )


OTHER_CHECKS: list[Callable[[Campaign], Iterable[str]]] = []
"""What higher apps add to the `audit` command. Each yields a sentence for whatever is wrong."""


def audit(campaign: Campaign) -> list[str]:
    """Return the ledger's discrepancies, and whatever the other checks find."""
    with snapshot(campaign):
        return [fault for check in (_replay, *OTHER_CHECKS) for fault in check(campaign)]
