"""Placing the sessions and loans of older data in the order of play, from their times."""

from bisect import bisect_right
from datetime import datetime
from itertools import accumulate
from typing import Any


def fill_in_order(campaign: Any) -> None:
    """Set `ended_after`, `closed_after` and `sessions_before` wherever they are missing.

    A migration calls this with its own models, so it may use only fields and relations.
    """
    rows = list(campaign.transfers.order_by("id").values_list("id", "at"))
    times = list(accumulate((at for _, at in rows), max))

    def last_transfer(at: datetime | None) -> int | None:
        count = bisect_right(times, at) if at else 0
        return rows[count - 1][0] if count else None

    ended = list(campaign.sessions.exclude(ended_at=None))
    unplaced = [session for session in ended if not session.ended_after_id]
    for session in unplaced:
        session.ended_after_id = last_transfer(session.ended_at)
        session.closed_after_id = last_transfer(session.closed_at)
    campaign.sessions.bulk_update(unplaced, ["ended_after", "closed_after"], 500)
    for loan in campaign.loans.filter(sessions_before=None):
        loan.sessions_before = sum(session.ended_at <= loan.taken_at for session in ended)
        loan.save(update_fields=["sessions_before"])
