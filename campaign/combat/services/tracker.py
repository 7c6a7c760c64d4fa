"""Preparing a fight or a fleet battle, and making its moves. Each is stored for undoing."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone

from campaign.combat.fight_or_battle import VARIANTS, C
from campaign.combat.models import Combat, Line, Phase, RulesState, Step
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.notifications.services import pushes
from campaign.sessions.services import stories
from rules.errors import Conflict
from rules.fights.seat import LogLine
from rules.parsing import Json

MOST_PREPARED = 50
MOST_STEPS = 30


def prepare(*, kind: type[C], name: str, by: Member) -> C:
    """Create a fight or a battle that players cannot see yet. Without a name, it gets a number."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        others = kind.objects.filter(campaign=campaign)
        if others.prepared().count() >= MOST_PREPARED:
            raise Conflict(
                f"At most {MOST_PREPARED} {kind.NOUN}s can wait. Run one, or delete one."
            )
        name = name or f"{kind.NOUN.capitalize()} {others.count() + 1}"
        combat = kind(campaign=campaign, name=name)
        combat.save()
        if state := VARIANTS[kind].opening_state(combat, by):
            save_state(combat, state, by)
        return combat


def rename(*, combat: Combat, name: str, by: Member) -> None:
    """Rename a fight or a battle. An empty name changes nothing."""
    by.require_gm()
    with locked(by.campaign, combat):
        combat.name = name or combat.name
        combat.save()
        stories.retell([combat.fought_in])


def delete(*, combat: Combat, by: Member) -> None:
    """Delete a fight or a battle, with its log. Damage, spent ammunition and awards all stay."""
    by.require_gm()
    with locked(by.campaign, combat):
        VARIANTS[type(combat)].before_deleting(combat)
        combat.delete()


def make_move(
    *,
    combat: Combat,
    move: str,
    by: Member,
    actor_id: int | None = None,
    answers: Json | None = None,
    after: int | None = None,
    scene: Any = None,
) -> None:
    """Make the move with this key for a combatant or a ship or, with no `actor_id`, for the GM.

    `after` is the number of moves that the member had seen, which must still be all of them.
    A caller that has read the `scene`, later than `by.campaign`, can pass it. It is used only if
    nobody has written to the campaign since.
    """
    variant = VARIANTS[type(combat)]
    version_read = by.campaign.version
    with locked(by.campaign, combat) as campaign:
        if scene is None or campaign.version != version_read + 1:  # The lock itself adds one.
            scene = variant.scene_of(combat, by)
        actor = variant.controlled_actor(scene, actor_id, by)
        if after not in (None, variant.move_count(scene)):
            raise Conflict(f"The {combat.NOUN} has moved on, so nothing was done. Look again.")
        label = variant.make_move(scene, actor, move, answers or {})
        save_step(combat, scene, label, by)


def save_step(combat: Combat, scene: Any, label: str, by: Member) -> None:
    """Save a changed scene, with its log lines and a step to undo it. Call inside locked()."""
    campaign = by.campaign
    undo_fields = VARIANTS[type(combat)].apply_changes(combat, scene, by)
    step = combat.steps.create(
        campaign=campaign, label=label, before=combat.state, era=campaign.era, **undo_fields
    )
    if too_old := list(combat.steps.values_list("pk", flat=True)[MOST_STEPS:]):
        combat.steps.filter(pk__in=too_old).delete()

    combat.add_lines(lines_of(step, scene.lines, by))
    save_state(combat, scene.state, by)


def lines_of(step: Step, said: Iterable[LogLine], by: Member) -> list[Line]:
    """Return what the rules said in a step, as unsaved lines of the log."""
    shared = {"campaign": by.campaign, "by": by, "step": step, "at": timezone.now()}
    lines = [Line(**each._asdict(), **shared) for each in said]
    if lines:
        lines[0].is_typed = by.has_typed
    return lines


def save_state(combat: Combat, state: RulesState, by: Member) -> None:
    """Save the rules' state on a fight or a battle, with the phase that follows from it."""
    VARIANTS[type(combat)].before_saving(combat, state, by)
    combat.phase = Phase.of(state)
    if combat.phase != Phase.PREPARED:
        combat.fought_in = by.campaign.sessions.in_play().first() or combat.fought_in
    combat.state = state.model_dump(mode="json")
    combat.save()
    pushes.follow_turns(by)
