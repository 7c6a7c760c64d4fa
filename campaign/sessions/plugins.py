"""How sessions hear of changes to a character, and tell the market about shore leave."""

from campaign.characters import hooks as character_hooks
from campaign.market import hooks as market_hooks
from campaign.sessions.services import attendance, evaporation, level_corrections, moments


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    character_hooks.got_player.connect(attendance.add_to_sessions)
    character_hooks.rolled_back.connect(level_corrections.correct_recaps)
    character_hooks.levelled_up.connect(moments.record_level)
    character_hooks.rolled_back.connect(moments.withdraw_lost_levels)
    market_hooks.shore_leave = evaporation.shore_leave_for
