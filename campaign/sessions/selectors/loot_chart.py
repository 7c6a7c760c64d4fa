"""Each session's loot, against what was spent and what evaporated."""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from django.db.models import Q

from campaign.crews.models import Campaign
from campaign.ledger.models import Kind, Owner
from campaign.sessions.models import Session, State
from rules.money import MONEY

MOST_SESSIONS = 12


class Bar(NamedTuple):
    name: str
    amount: int
    percent: int


def _session_id(effect: str) -> int:
    """Return the id in an effect's key, such as 7 for "session/7/loot/crew"."""
    return int(effect.split("/")[1])


def chart(campaign: Campaign) -> list[tuple[Session, list[Bar]]]:
    """Return the latest sessions, newest first, with bars for loot, spending and evaporation.

    Spending belongs to the first session that had not yet settled when it happened.
    """
    sessions = list(campaign.sessions.played().exclude(ended_at=None)[: MOST_SESSIONS + 1])[::-1]
    if not (sessions and campaign.rules.evaporates):
        return []
    settled = [each for each in sessions if each.state == State.SETTLED]
    ends = [each.closed_after_id or each.ended_after_id or 0 for each in settled]
    transfers = campaign.transfers.filter(
        Q(source__owner=Owner.OUTSIDE) | Q(destination__owner=Owner.OUTSIDE),
        source__currency=MONEY,
        kind__in=[Kind.AWARD, Kind.EVAPORATION, Kind.PURCHASE, Kind.DUES, Kind.REFUND],
    )
    if len(sessions) > MOST_SESSIONS:
        transfers = transfers.filter(pk__gt=sessions[0].ended_after_id or 0)
    totals: Counter[tuple[int, str]] = Counter()
    for kind, effect, pk, source, amount in transfers.values_list(
        "kind", "effect", "pk", "source__owner", "amount"
    ):
        out = -amount if source == Owner.OUTSIDE else amount
        if kind == Kind.AWARD:
            totals[_session_id(effect), "Loot"] -= out
        elif kind == Kind.EVAPORATION:
            totals[_session_id(effect), "Evaporated"] += out
        elif (index := bisect_left(ends, pk)) < len(sessions):
            totals[sessions[index].pk, "Spent"] += out
    shown = {
        session: [
            (name, max(0, totals[session.pk, name])) for name in ("Loot", "Spent", "Evaporated")
        ]
        for session in sessions[-MOST_SESSIONS:][::-1]
    }
    most = max(1, *(amount for bars in shown.values() for _, amount in bars))
    return [
        (session, [Bar(name, amount, round(100 * amount / most)) for name, amount in bars])
        for session, bars in shown.items()
    ]
