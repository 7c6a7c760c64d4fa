"""What a fight does in its own way, and the shortcuts by which other apps reach one."""

from campaign.combat import hooks
from campaign.combat.fight_or_battle import Variant
from campaign.combat.models import Fight, Phase, Step
from campaign.combat.selectors import scenes
from campaign.combat.selectors.scenes import running_fights
from campaign.combat.services import roster_changes, tracker
from campaign.crews.lock import locked
from campaign.crews.models import Member
from rules.errors import Conflict
from rules.fights import joining, play, turns
from rules.fights.scene import Scene
from rules.fights.state import Combatant, State
from rules.parsing import Json


class FightVariant(Variant[Fight]):
    """A fight's moves change characters and items, and only one fight runs at a time."""

    CONTROLLER = "its player"

    scene_of = staticmethod(scenes.scene_of)
    find_move = staticmethod(play.find_move)
    make_move = staticmethod(play.make_move)

    def find_actor(self, scene: Scene, pk: int) -> Combatant | None:
        who = scene.get(pk)
        return who if who and scene.sees(who) else None

    def move_count(self, scene: Scene) -> int | None:
        """Return a number that rises with each turn, so that the GM's old tab acts for nobody.

        A player needs none, since they cannot act out of turn, and it would count hidden turns.
        """
        state = scene.state
        return 1000 * state.round + len(state.done) if scene.seat.is_gm else None

    def opening_state(self, combat: Fight, by: Member) -> State:
        """Start with whoever attends the open session or, with none open, the whole crew."""
        scene = scenes.scene_of(combat, by)
        roster = scene.roster
        play.add_crew(scene, [pk for pk in roster.people if roster.is_expected(pk)])
        return scene.state

    def apply_changes(self, combat: Fight, scene: Scene, by: Member) -> Json:
        """Save the roster's changes to characters and items, and return them for undoing."""
        changes = scene.roster.changes
        deleted_items: list[Json] = []
        roster_changes.apply_changes(changes, deleted_items, combat, by)
        if scene.state.over:
            hooks.ships.log_fight(combat, scene.state, by)
        return {"changes": changes, "deleted_items": deleted_items}

    def take_back(self, combat: Fight, step: Step, by: Member) -> State:
        """Apply the opposites of a step's changes, and return the state before it."""
        roster_changes.take_back(step, combat, by)
        if combat.phase == Phase.OVER:
            hooks.ships.unlog_fight(combat)
        return State.model_validate(step.before)

    def before_saving(self, combat: Fight, state: State, by: Member) -> None:
        """Refuse to start a fight while another is running."""
        is_starting = Phase.of(state) == Phase.RUNNING and combat.phase != Phase.RUNNING
        if is_starting and (others := running_fights(by.campaign)):
            raise Conflict(f"{others[0]} is still running. End it first.")


def finish(*, fight: Fight, by: Member) -> None:
    """End a running fight, as the GM's button does. The dying make their last saves."""
    tracker.make_move(combat=fight, move="finish", by=by)


def current_or_new(*, by: Member, name: str = "") -> Fight:
    """Return the running fight, or else the last one prepared, or else prepare one.

    With a `name`, a new fight is prepared even if others are waiting.
    """
    by.require_gm()
    with locked(by.campaign) as campaign:
        fight = campaign.fights.running().first()
        if not (fight or name):
            fight = campaign.fights.prepared().first()
        return fight or tracker.prepare(kind=Fight, name=name, by=by)


def add_enemies(*, name: str, stats: Json, count: int, by: Member) -> Fight:
    """Put enemies that are in no list into the `current_or_new` fight. `stats` are the game's."""
    with locked(by.campaign):
        fight = current_or_new(by=by)
        scene = scenes.scene_of(fight, by)
        joining.add_enemies(scene, stats, name, count)
        turns.advance(scene)
        tracker.save_step(fight, scene, f"Add {name}", by)
        return fight
