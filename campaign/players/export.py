"""Accounts and their credentials are in no export."""

from campaign.core.export.sections import leave_out
from campaign.players.models import ApiToken, Player, ResetRequest, SignInCode


def register() -> None:
    """Add this app's models to every export and import."""
    leave_out(Player, ApiToken, ResetRequest, SignInCode)
