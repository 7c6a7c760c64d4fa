"""What the site owner's home and account pages say about backups and the public address."""

from typing import Any

from django.template import Context

from campaign.core import site_address
from campaign.core.slots import Piece, add_to_slot
from campaign.hosting.services import backups


def register() -> None:
    """Add this app's cards to other apps' pages."""
    alarm = Piece(10, "hosting/cards/backup_alarm.html", _backup_status)
    add_to_slot("campaign-list-alerts", alarm)
    add_to_slot("campaign-list-alerts", Piece(40, "hosting/cards/players_in.html", _address))
    add_to_slot("account-alerts", alarm)
    add_to_slot("account-sections", Piece(20, "hosting/cards/backups.html", _backup_status))


def _address(page: Context) -> dict[str, Any]:
    return {"needs_address": page["user"].is_superuser and not site_address.public()}


def _backup_status(page: Context) -> dict[str, Any]:
    """Return the state of the site's backups, for its owner alone."""
    return {"backups": backups.status() if page["user"].is_superuser else None}
