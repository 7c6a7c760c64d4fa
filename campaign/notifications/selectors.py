"""What the account page shows about mail."""

from typing import Any

from campaign.notifications.models import Mailbox
from campaign.players.models import Player


def last_mail_failure(player: Player) -> str:
    """Return why the last mail to this person failed, or an empty string if it was sent."""
    destinations = Mailbox.objects.filter(player=player), player.letters.all()
    tries: list[tuple[Any, str]] = []
    for rows in destinations:
        tries += rows.exclude(tried_at=None).values_list("tried_at", "failure")
    if not tries:
        return ""
    _, failure = max(tries)
    return failure
