"""How sessions hear of changes to a character."""

from campaign.characters import hooks as character_hooks
from campaign.sessions.services import attendance, level_corrections, moments


def register() -> None:
    character_hooks.got_player.connect(attendance.add_to_sessions)
    character_hooks.rolled_back.connect(level_corrections.correct_recaps)
    character_hooks.levelled_up.connect(moments.record_level)
    character_hooks.rolled_back.connect(moments.withdraw_lost_levels)
