"""A battle's way in: listing the moves that are open to a seat, and making one."""

from collections.abc import Callable, Iterable
from functools import partial

from rules.errors import Conflict
from rules.fights.moves import Move
from rules.fleet.battle import (
    advantages,
    boarding,
    contests,
    hits,
    losses,
    movement,
    overrides,
    sensors,
    special,
    turns,
    weapons,
)
from rules.fleet.battle.scene import Decision, Scene
from rules.fleet.battle.state import (
    Action,
    Assault,
    Contest,
    Hit,
    Homecoming,
    Naming,
    Pending,
    Questions,
    Ship,
    Shuttles,
)
from rules.fleet.skills import Phase
from rules.parsing import Json

MOVES_BY_PHASE: dict[Phase, Callable[[Scene, Ship], Iterable[Move]]] = {
    Phase.STRATEGY: advantages.strategy_moves,
    Phase.SENSORS: sensors.moves,
    Phase.MOVEMENT: movement.moves,
    Phase.WEAPONS: weapons.moves,
    Phase.BOARDING: boarding.moves,
    Phase.SPECIAL: special.moves,
}
RESOLVERS: dict[Action, Callable[[Scene, Contest], None]] = {
    "advantage": advantages.resolve_advantage,
    "attack": weapons.resolve_attack,
    "board": boarding.resolve_boarding,
    "haul": special.resolve_haul,
    "jam": weapons.resolve_attack,
    "mend": special.resolve_repair,
    "replenish": weapons.resolve_replenish,
    "sabotage": weapons.resolve_attack,
    "scan": sensors.resolve_scan,
    "speed": movement.resolve_full_speed,
}


def decision(scene: Scene) -> Decision | None:
    """Return what the battle is waiting for. While it runs, that is always exactly one ship."""
    state = scene.state
    if state.pending:
        return _decision_for(scene, state.pending[0])
    if not (ship := scene.get(state.up)):
        return None
    found = [*MOVES_BY_PHASE[state.phase](scene, ship), advantages.advantage_move(scene, ship)]
    if not (state.phase == Phase.BOARDING and boarding.awaiting_orders(scene, ship)):
        found += turns.pass_moves(scene)
    return Decision(ship, "", [move for move in found if move.is_possible])


def own_moves(scene: Scene, ship: Ship) -> list[Move]:
    """Return what this seat can do now with a ship, other than the GM's overrides."""
    state = scene.state
    waiting = decision(scene)
    if not (waiting and scene.controls(ship)):
        return []
    found = waiting.moves if waiting.ship is ship else []
    if not (state.pending or ship.prize_crew) and scene.has_turn(ship) and scene.commands(ship):
        found.append(Move("concede", "Concede", partial(losses.concede, scene, ship), drastic=True))
    return found


def gm_moves(scene: Scene, ship: Ship | None) -> list[Move]:
    """Return the GM's moves for a ship or, with none, for the battle. A player has none."""
    if not scene.seat.is_gm or scene.state.over:
        return []
    found = overrides.moves_for_ship(scene, ship) if ship else overrides.moves_for_battle(scene)
    return [move for move in found if move.is_possible]


def find_move(scene: Scene, ship: Ship | None, key: str) -> Move:
    """Return the open move with this key, or raise `Conflict` to say why there is none."""
    for move in (own_moves(scene, ship) if ship else []) + gm_moves(scene, ship):
        if move.key == key:
            return move
    if scene.state.over:
        raise Conflict("That battle is over.")
    if ship and key == "concede" and not scene.commands(ship):
        raise Conflict(f"Only {ship}’s commander, or whoever runs the game, can concede it.")
    if ship and (waiting := decision(scene)) and waiting.ship is not ship:
        raise Conflict(f"The battle is waiting for {waiting.ship}.")
    raise Conflict(f"{ship} cannot do that now." if ship else "That cannot be done now.")


def make_move(scene: Scene, ship: Ship | None, key: str, sent: Json) -> str:
    """Make a move, do all that follows from it, and return the move's label for the log.

    If it raises, the scene is left half changed and must be thrown away.
    """
    move = find_move(scene, ship, key)
    move.do(**move.read(sent))
    scene.state.moves += 1
    if scene.state.exchange and not scene.state.over:
        _advance(scene)
    return f"{ship}: {move.label}" if ship else move.label


def _advance(scene: Scene) -> None:
    """Resolve pending steps until one needs a decision, and pass the turn on if none is left."""
    pending = scene.state.pending
    losses.settle_stranded_units(scene)
    while pending:
        step = pending[0]
        if isinstance(step, Contest) and not step.roll.dice:
            if not scene.is_alive(step.roll.unit):
                scene.drop_first_pending()
                continue
            contests.throw(scene, step)
        if _decision_for(scene, step):
            return
        scene.drop_first_pending()
        _resolve(scene, step)
        losses.settle_stranded_units(scene)
    losses.capture_undefended(scene)
    losses.send_spare_squads_home(scene)
    turns.advance(scene)


def _decision_for(scene: Scene, step: Pending) -> Decision | None:
    """Return the decision that a pending step needs, if it needs one."""
    match step:
        case Contest():
            return contests.decision(scene, step)
        case Hit():
            return hits.decision(scene, step)
        case Naming():
            return hits.naming_decision(scene, step)
        case Questions():
            return sensors.decision(scene, step)
        case Shuttles():
            return boarding.interception_decision(scene, step)
        case Assault():
            return boarding.repelling_decision(scene, step)
    return None


def _resolve(scene: Scene, step: Pending) -> None:
    """Apply a pending step that needs no more decisions."""
    match step:
        case Contest():
            RESOLVERS[step.action](scene, step)
        case Hit():
            hits.resolve_unabsorbed(scene, step)
        case Homecoming():
            boarding.come_home(scene, step.marines)
