"""Placing the sessions and loans of an older export in the order of play, from their times."""

from bisect import bisect_right
from datetime import datetime
from itertools import accumulate

from campaign.crews.models import Campaign


def fill_in_order(campaign: Campaign) -> None:
    """Set `ended_after`, `closed_after` and `sessions_before` wherever they are missing."""
    ended = campaign.sessions.exclude(ended_at=None)
    for loan in campaign.loans.filter(sessions_before=None):
        loan.sessions_before = ended.filter(ended_at__lte=loan.taken_at).count()
        loan.save(update_fields=["sessions_before"])

    unplaced = list(ended.filter(ended_after=None))
    if not unplaced:
        return
    rows = list(campaign.transfers.order_by("id").values_list("id", "at"))
    times = list(accumulate((at for _, at in rows), max))

    def last_transfer(at: datetime | None) -> int | None:
        count = bisect_right(times, at) if at else 0
        return rows[count - 1][0] if count else None

    for session in unplaced:
        session.ended_after_id = last_transfer(session.ended_at)
        session.closed_after_id = last_transfer(session.closed_at)
    campaign.sessions.bulk_update(unplaced, ["ended_after", "closed_after"], 500)
