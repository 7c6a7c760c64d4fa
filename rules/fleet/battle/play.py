"""What can be done now, and the doing of it."""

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

PHASES: dict[Phase, Callable[[Scene, Ship], Iterable[Move]]] = {
    Phase.STRATEGY: advantages.strategy,
    Phase.SENSORS: sensors.moves,
    Phase.MOVEMENT: movement.moves,
    Phase.WEAPONS: weapons.moves,
    Phase.BOARDING: boarding.moves,
    Phase.SPECIAL: special.moves,
}
RESULTS: dict[Action, Callable[[Scene, Contest], None]] = {
    "advantage": advantages.created,
    "attack": weapons.struck,
    "board": boarding.crossed,
    "haul": special.hauled,
    "jam": weapons.struck,
    "mend": special.mended,
    "replenish": weapons.replenished,
    "sabotage": weapons.struck,
    "scan": sensors.scanned,
    "speed": movement.sped,
}


def decision(scene: Scene) -> Decision | None:
    """A running battle always waits for exactly one ship."""
    state = scene.state
    if state.pending:
        return _asked(scene, state.pending[0])
    if not (ship := scene.get(state.up)):
        return None
    found = [*PHASES[state.phase](scene, ship), advantages.move(scene, ship)]
    if not (state.phase == Phase.BOARDING and boarding.awaiting_orders(scene, ship)):
        found += turns.passes(scene)
    return Decision(ship, "", [move for move in found if move.is_possible])


def own_moves(scene: Scene, ship: Ship) -> list[Move]:
    state = scene.state
    waiting = decision(scene)
    if not (waiting and scene.controls(ship)):
        return []
    found = waiting.moves if waiting.ship is ship else []
    if not (state.pending or ship.prize_crew) and scene.has_turn(ship) and scene.commands(ship):
        found.append(Move("concede", "Concede", partial(losses.concede, scene, ship), drastic=True))
    return found


def gm_moves(scene: Scene, ship: Ship | None) -> list[Move]:
    """With no ship, those for the battle as a whole."""
    if not scene.seat.is_gm or scene.state.over:
        return []
    found = overrides.of_ship(scene, ship) if ship else overrides.of_battle(scene)
    return [move for move in found if move.is_possible]


def find_move(scene: Scene, ship: Ship | None, key: str) -> Move:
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
    """One step, whose label it returns. If it raises, the scene must be thrown away."""
    move = find_move(scene, ship, key)
    move.do(**move.read(sent))
    scene.state.moves += 1
    if scene.state.exchange and not scene.state.over:
        _carry_on(scene)
    return f"{ship}: " * bool(ship) + move.label


def _carry_on(scene: Scene) -> None:
    """Do all that needs nobody's decision."""
    pending = scene.state.pending
    losses.tidy(scene)
    while pending:
        step = pending[0]
        if isinstance(step, Contest) and not step.roll.dice:
            if not scene.is_alive(step.roll.unit):
                scene.answered()
                continue
            contests.throw(scene, step)
        if _asked(scene, step):
            return
        scene.answered()
        _settle(scene, step)
        losses.tidy(scene)
    losses.capture(scene)
    losses.relieve(scene)
    turns.carry_on(scene)


def _asked(scene: Scene, step: Pending) -> Decision | None:
    match step:
        case Contest():
            return contests.decision(scene, step)
        case Hit():
            return hits.decision(scene, step)
        case Naming():
            return hits.naming(scene, step)
        case Questions():
            return sensors.decision(scene, step)
        case Shuttles():
            return boarding.interception(scene, step)
        case Assault():
            return boarding.repelling(scene, step)
    return None


def _settle(scene: Scene, step: Pending) -> None:
    match step:
        case Contest():
            RESULTS[step.action](scene, step)
        case Hit():
            hits.unabsorbed(scene, step)
        case Homecoming():
            boarding.come_home(scene, step.marines)
