"""Enemies that are fit for a campaign's crew."""

from statistics import mean

from django.db.models import Sum

from campaign.crews.models import Campaign
from campaign.ledger.models import Kind
from rules.game import Opponents

FOLLOWER = "Hired gun"
"""What those who come with a leader are called."""


def opponents_for(campaign: Campaign) -> Opponents:
    """Return the game's stat blocks for the crew's average level, and the XP that it has earned."""
    crew = campaign.characters.active()
    levels = list(crew.values_list("revision__level", flat=True)) or [1]
    earned = campaign.transfers.filter(kind=Kind.AWARD, destination__in=crew.values("xp"))
    xp = earned.aggregate(xp=Sum("amount", default=0))["xp"]
    return campaign.rules.opponents(max(1, round(mean(levels))), int(xp) // len(levels))
