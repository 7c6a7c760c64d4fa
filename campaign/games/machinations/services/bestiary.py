"""The enemies and traps that a GM makes. They are a secret, so nothing here is announced."""

from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.games.machinations.models.bestiary import Menace, Plan
from campaign.games.machinations.selectors.content import content_of
from campaign.sessions.services import awards
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.machinations.enemies.designs import Design
from rules.machinations.enemies.stat_block import Block
from rules.machinations.enemies.traps import TrapDesign
from rules.parsing import folded

MOST_MENACES = 200


def blocks(campaign: Campaign) -> dict[str, Block]:
    plans = _plans(campaign).items()
    content = content_of(campaign)
    return {
        key: plan.stat_block(content) for key, plan in plans if not isinstance(plan, TrapDesign)
    }


def traps(campaign: Campaign) -> dict[str, TrapDesign]:
    return {key: plan for key, plan in _plans(campaign).items() if isinstance(plan, TrapDesign)}


def save(*, plan: Plan, by: Member, menace: Menace | None = None) -> Menace:
    """Add it to the bestiary, or put it in place of `menace`."""
    by.require_gm()
    if not plan.name:
        raise Invalid(Fault("name", "To save it, name it."))
    refuse(plan.faults(content_of(by.campaign)) if isinstance(plan, Design) else ())
    with locked(by.campaign, menace) as campaign:
        menace = menace or Menace(campaign=campaign)
        others = campaign.menaces.exclude(pk=menace.pk).values_list("name", flat=True)
        if folded(plan.name) in map(folded, others):
            raise Invalid(Fault("name", f"Your bestiary already has a “{plan.name}”."))
        if len(others) >= MOST_MENACES:
            raise Conflict(f"A bestiary holds at most {MOST_MENACES} enemies and traps.")
        menace.name = plan.name
        menace.design = plan.as_json()
        menace.save()
        return menace


def delete(*, menace: Menace, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, menace):
        menace.delete()
        return f"{menace} is out of the bestiary."


def award_trap(*, trap: TrapDesign, by: Member) -> str:
    """Log its XP in the session that is being played."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        if not (session := campaign.sessions.in_play().first()):
            raise Conflict("No session is in play. Open one, and then award the trap.")
        awards.log_award(session=session, award=trap.award, by=by)
        return f"{trap.name}: {trap.xp} XP is logged in {session}."


def _plans(campaign: Campaign) -> dict[str, Plan]:
    return {each.key: each.plan for each in campaign.menaces.all()}
