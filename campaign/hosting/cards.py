"""What the site owner's home and account pages say about backups."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.hosting.services import backups


def register() -> None:
    alarm = Piece(10, "hosting/cards/backup_alarm.html", _backup_status)
    add_to_slot("campaign-list-alerts", alarm)
    add_to_slot("account-alerts", alarm)
    add_to_slot("account-sections", Piece(20, "hosting/cards/backups.html", _backup_status))


def _backup_status(page: Context) -> dict[str, Any]:
    """Return the state of the site's backups, for its owner alone."""
    return {"backups": backups.status() if page["user"].is_superuser else None}
