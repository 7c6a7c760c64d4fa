"""Who may see which success checks."""

from django.db.models import QuerySet

from campaign.crews.models import Member
from campaign.games.nameless.models import Roll


def rolls_seen_by(me: Member) -> QuerySet[Roll]:
    """Return the campaign's checks, less the secret ones for a player."""
    return me.campaign.checks.all() if me.is_gm else me.campaign.checks.filter(is_secret=False)
