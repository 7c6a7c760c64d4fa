"""Running a battle. Each move is one step, and the ships' rows follow every one."""

from django.core.exceptions import PermissionDenied
from django.http import Http404

from campaign.combat import dice, steps
from campaign.combat.models import Phase
from campaign.combat.services import MOST_PREPARED
from campaign.crews import news
from campaign.crews.lock import locked
from campaign.crews.models import Member, Notice
from campaign.fleet import records
from campaign.fleet.models import Battle, Post
from rules.errors import Conflict
from rules.fleet.battle import play
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Ship, State
from rules.parsing import Json


def prepare(*, name: str, by: Member) -> Battle:
    by.require_gm()
    with locked(by.campaign) as campaign:
        if campaign.battles.filter(phase=Phase.PREPARED).count() >= MOST_PREPARED:
            raise Conflict(f"At most {MOST_PREPARED} battles can wait. Run one, or delete one.")
        return campaign.battles.create(name=name or f"Battle {campaign.battles.count() + 1}")


def actor(scene: Scene, pk: int | None, by: Member) -> Ship | None:
    """The ship that this member would act for. With none, the move is the GM's."""
    if pk is None:
        by.require_gm()
        return None
    if not (ship := scene.get(pk)):
        raise Http404
    if not scene.runs(ship):
        raise PermissionDenied(f"Only {by.campaign.rules.gm}, or its crew, can act for {ship}.")
    return ship


def act(
    *,
    battle: Battle,
    move: str,
    by: Member,
    ship: int | None = None,
    answers: Json | None = None,
    after: int | None = None,
) -> None:
    """`after` is the number of moves that the member had seen, which must still be all of them."""
    with locked(by.campaign, battle):
        scene = records.scene_of(battle, by)
        acting = actor(scene, ship, by)
        was_prepared = battle.phase == Phase.PREPARED
        if after not in (None, scene.state.moves):
            raise Conflict("The battle has moved on, so nothing was done. Look again.")
        label = play.act(scene, acting, move, answers or {})
        step = battle.steps.create(label=label, before=battle.state)
        steps.trim(battle.steps.all())
        step.lines.add(*(lines := dice.record_step(scene.lines, by)))
        battle.lines.add(*lines)
        _store(battle, scene.state)
        if was_prepared and battle.phase == Phase.RUNNING:
            news.tell_everyone(f"To your stations: {battle}.", battle.get_absolute_url(), by)


def undo(*, battle: Battle, by: Member, step: int | None = None) -> str:
    by.require_gm()
    with locked(by.campaign, battle):
        last = steps.to_undo(battle.steps.all(), step)
        before = State.model_validate(last.before)
        now = State.model_validate(battle.state)
        _require_untouched(battle, before, now)
        before.moves = now.moves + 1
        _store(battle, before)
        battle.lines.add(line := steps.strike(last, battle.phase, by))
        return line.text


def rename(*, battle: Battle, name: str, by: Member) -> str:
    by.require_gm()
    with locked(by.campaign, battle):
        battle.name = name or battle.name
        battle.save()
        return f"The battle is now called {battle}."


def delete(*, battle: Battle, by: Member) -> str:
    """The damage stays."""
    by.require_gm()
    with locked(by.campaign, battle):
        if battle.phase == Phase.RUNNING:
            raise Conflict(f"{battle} is still running. End it first.")
        battle.lines.all().delete()
        battle.delete()
        return f"{battle} is deleted."


def _require_untouched(battle: Battle, before: State, now: State) -> None:
    """A ship that left the battle can come back only as it left."""
    rows = battle.campaign.starships.in_bulk([ship.id for ship in before.ships])
    for ship in before.ships if before.exchange else ():
        left_as = next((s for s in now.ships if s.id == ship.id), ship)
        row = rows.get(ship.id)
        stored = row and (row.faction, row.design, row.condition)
        if stored != (left_as.faction, left_as.design.as_json(), left_as.condition.model_dump()):
            raise Conflict(f"That cannot be undone, because {ship} has changed since.")


def _store(battle: Battle, state: State) -> None:
    battle.phase = Phase.of(started=bool(state.exchange), over=state.over)
    engaged = records.engagements(battle.campaign)
    for ship in state.ships if state.exchange else ():
        if (other := engaged.get(ship.id, battle)) != battle:
            raise Conflict(f"{ship} is still fighting in {other}.")
        if state.over and ship.prize_crew:
            Post.objects.filter(ship=ship.id).exclude(ship__faction=ship.faction).delete()
        row = battle.campaign.starships.filter(pk=ship.id)
        row.update(faction=ship.faction, condition=ship.condition.model_dump())
    if battle.phase != Phase.RUNNING:  # The call to stations is no longer news.
        calls = Notice.objects.filter(member__campaign=battle.campaign)
        calls.filter(url=battle.get_absolute_url()).delete()
    battle.state = state.model_dump(mode="json")
    battle.save()
