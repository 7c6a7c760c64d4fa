"""The campaign's write lock, and reading a campaign as of one moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction
from django.db.models import F, Model

from campaign.crews import hooks
from campaign.crews.models import Campaign
from rules.errors import Conflict


@contextmanager
def locked(
    campaign: Campaign, *rows: Model | None, even_if_read_only: bool = False
) -> Iterator[Campaign]:
    """Open a transaction that holds the campaign's lock. Every write happens inside one.

    The campaign and the given rows were read before the lock, so they are read again. Raising the
    campaign's version takes the lock, and open pages are told of it after the commit.

    An archived or deleted campaign is refused, unless the outermost caller says
    `even_if_read_only`.
    """
    was_locked = campaign.is_locked
    with transaction.atomic():
        if not was_locked:
            Campaign.objects.filter(pk=campaign.pk).update(version=F("version") + 1)
            for hook in hooks.ON_CHANGE:
                hook(campaign)
        try:
            campaign.refresh_from_db()
            for row in filter(None, rows):
                row.refresh_from_db()
                if getattr(row, "campaign_id", None) == campaign.pk:
                    row.campaign = campaign  # type: ignore[attr-defined]
        except ObjectDoesNotExist:
            raise Conflict("That is gone: someone got there first.") from None
        if campaign.deleted_at and not (was_locked or even_if_read_only):
            raise Conflict("This campaign was deleted.")
        if campaign.archived_at and not (was_locked or even_if_read_only):
            raise Conflict(
                "This campaign is archived, so nothing in it can change until "
                f"{campaign.rules.gm} brings it back."
            )
        campaign.is_locked = True
        try:
            yield campaign
        finally:
            campaign.is_locked = was_locked


@contextmanager
def trying_out(campaign: Campaign) -> Iterator[Campaign]:
    """Hold the campaign's lock for some writes that are then undone, to see what they would do.

    Since nothing is kept, an archived campaign allows it.
    """
    try:
        with transaction.atomic():
            with locked(campaign, even_if_read_only=True):
                yield campaign
            transaction.set_rollback(True)
    finally:
        campaign.refresh_from_db()


@contextmanager
def snapshot(campaign: Campaign) -> Iterator[Campaign]:
    """Read a whole campaign as of one moment, holding up no other campaign's writes."""
    if connection.vendor != "sqlite":
        with locked(campaign, even_if_read_only=True):
            yield campaign
        return
    # SQLite has one lock for the whole site, but a transaction that only reads needs none.
    connection.ensure_connection()
    database: Any = connection
    usual = database.transaction_mode
    database.transaction_mode = "DEFERRED"
    try:
        with transaction.atomic():
            campaign.refresh_from_db()
            yield campaign
    finally:
        database.transaction_mode = usual
