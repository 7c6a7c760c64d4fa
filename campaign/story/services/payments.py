"""The game's own award by which a job or a debt is paid."""

from campaign.crews.models import Campaign
from campaign.sessions.models import Session, State
from rules import money
from rules.errors import Conflict
from rules.parsing import Json

MOST_XP = 100_000
"""What one award can hold."""


def game_award(campaign: Campaign, amount: int) -> Json | None:
    """Return an amount as loot or, in a game without money, as XP to share. Nothing is None."""
    if not amount:
        return None
    if campaign.has_money:
        return {"kind": "loot", "amount": money.decimal(amount), "name": "Pay"}
    return {"kind": "xp", "amount": amount, "name": "Pay"}


def paying_session(campaign: Campaign) -> Session:
    """Return the session that is in play or on shore leave, or refuse."""
    if session := campaign.sessions.filter(state__in=[State.OPEN, State.SHORE_LEAVE]).first():
        return session
    raise Conflict("That is paid as an award, so open a session first. It will keep.")


def require_can_change(session: Session, amount: int) -> None:
    """Refuse to add or remove an amount of pay in a session whose money can no longer change."""
    if amount and session.money_is_final:
        raise Conflict(f"The shore leave after {session} has closed, so its money cannot change.")
