"""Who may see which success checks."""

from django.db.models import QuerySet

from campaign.crews.models import Member
from campaign.games.nameless.models import Roll
from rules.roll_card import FallenDie, RollCard


def rolls_seen_by(me: Member) -> QuerySet[Roll]:
    """Return the campaign's checks, less the secret ones for a player."""
    return me.campaign.checks.all() if me.is_gm else me.campaign.checks.filter(is_secret=False)


def card_of(roll: Roll) -> RollCard:
    """Return the card for a roll's first attempt. Its summary also tells of any others."""
    first, *others = roll.attempts
    further = [f"{each.checks[-1].name}: {each.story}." for each in others]
    return RollCard(
        title=first.checks[-1].name,
        verdict=first.outcome.capitalize(),
        text=f"{roll.story}.",
        passed=first.outcome.is_success,
        summary=" ".join([f"{first.reached[-1].target.value} or less was needed.", *further]),
        totals=[(check.name, check.target) for check in first.reached],
        dice=[FallenDie(6, face) for check in first.reached for face in check.shown],
    )
