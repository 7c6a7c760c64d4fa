"""Undoing the last move of a fight or a fleet battle."""

from campaign.combat.fight_or_battle import VARIANTS
from campaign.combat.models import Combat, Line, Phase
from campaign.combat.services.tracker import save_state
from campaign.crews.lock import locked
from campaign.crews.models import Member
from rules.errors import Conflict


def undo(*, combat: Combat, by: Member, step_id: int | None = None) -> Line:
    """Take back the last step, and return the log line that replaces its lines.

    `step_id` is the step that the GM was looking at, which must still be the last. Players hear
    of the undoing only if they had read of the step.
    """
    by.require_gm()
    with locked(by.campaign, combat) as campaign:
        step = combat.undoable_steps().first()
        if not step:
            raise Conflict("There is nothing to undo.")
        if step_id not in (None, step.pk):
            raise Conflict(f"Nothing was undone, because the last step is now “{step}”.")
        save_state(combat, VARIANTS[type(combat)].take_back(combat, step, by), by)

        line = Line(campaign=campaign, by=by, text=f"Undone: {step}.")
        if combat.phase != Phase.PREPARED and step.lines.exclude(player_text="").exists():
            line.player_text = "The last step was undone."
        step.lines.all().delete()
        step.delete()
        combat.add_lines([line])
        return line
