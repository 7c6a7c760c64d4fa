"""Accepting all that waits in the GM's inbox."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.plot.selectors.inbox import trays_of
from rules.errors import Conflict, Invalid


class Outcome(NamedTuple):
    accepted: int
    refusals: list[str]


def accept_all(*, by: Member, shown: Collection[str] | None = None) -> Outcome:
    """Accept everything that waits, and leave whatever is refused.

    A page names what it has `shown`, each as "tray:id", so that an old tab accepts nothing unread.
    """
    by.require_gm()
    accepted = 0
    refusals = []
    with locked(by.campaign) as campaign:
        for tray in trays_of(campaign):
            for row in tray.waiting(campaign):
                if shown is not None and f"{tray.key}:{row.pk}" not in shown:
                    continue
                try:
                    with transaction.atomic():
                        tray.accept(row, by)
                    accepted += 1
                except (Conflict, Invalid) as refusal:
                    refusals.append(str(refusal))
    return Outcome(accepted, refusals)
