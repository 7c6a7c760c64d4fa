"""Bringing the fights in an export of the first release to the present form."""

from campaign.characters.models import Character
from campaign.combat.models import Fight, Phase
from campaign.crews.models import Campaign
from rules.fights.state import Combatant, State


def upgrade_fights(campaign: Campaign) -> None:
    """Upgrade the unfinished fights of a campaign that is being imported.

    It does what the migration `upgrade_stored_fights` did for the fights in a database.
    """
    for fight in campaign.fights.exclude(phase=Phase.OVER):
        state = State.model_validate(fight.state)
        for who in state.combatants:
            if who.master and "block" in who.stats:
                who.stats.setdefault("tag", who.name)
            elif who.character:
                _move_counts_to_character(who, fight)
        fight.state = state.model_dump(mode="json")
        fight.save(update_fields=["state"])


def _move_counts_to_character(who: Combatant, fight: Fight) -> None:
    """Move "stable", or "dead" in The Game With No Name, from a combatant to its character."""
    game = fight.campaign.game
    is_stable = game == "machinations" and "stable" in who.conditions
    is_dead = game == "nameless" and who.out == "dead"
    if not (is_stable or is_dead):
        return
    character = Character.objects.get(pk=who.character or 0)
    if not character.is_active:
        return
    if is_stable:
        del who.conditions["stable"]
    else:
        who.out = ""
    if fight.phase == Phase.RUNNING:
        character.spent["stable" if is_stable else "dead"] = 1
        character.save(update_fields=["spent"])
