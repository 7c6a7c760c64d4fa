"""The start, the passing of the initiative through the phases, and the end."""

from collections.abc import Iterator
from functools import partial
from itertools import count, takewhile

from rules.fights.moves import Move
from rules.fleet import fate
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Ship, Turn
from rules.fleet.skills import Phase
from rules.wording import listed

PHASES: list[Phase] = [*Phase]


def make_ready(scene: Scene, ship: Ship) -> None:
    """Fill a ship's Boost pools, and number its name if an earlier ship has the same."""
    earlier = {each.name for each in takewhile(lambda each: each is not ship, scene)}
    if ship.name in earlier:
        numbered = (f"{ship.name} ({nth})" for nth in count(2))
        ship.name = next(name for name in numbered if name not in earlier)
    ship.boosts = {
        key: pool.value if ship.works(key) else 0 for key, pool in ship.sheet.boosts.items()
    }


def fighting_sides(scene: Scene) -> list[str]:
    """Return the sides that can still fight. Defenders who are being boarded have not lost yet."""
    fighting = (s for s in scene if scene.has_turn(s) or (scene.boarders(s) and scene.defenders(s)))
    return [*dict.fromkeys(ship.side for ship in fighting)]


def start(scene: Scene) -> None:
    """Start the battle. The best Tactics goes first, and dice break a tie."""
    state = scene.state
    state.exchange = 1
    scene.say("The battle begins.")
    for ship in scene:
        make_ready(scene, ship)
    able = [ship for ship in scene if scene.has_turn(ship)]
    able = _highest(able, [ship.working_rating("tactics") for ship in able])
    while len(able) > 1:
        scores = [sum(fate.throw(scene.dice(ship))) for ship in able]
        rolled = (f"{ship} {score:+}" for ship, score in zip(able, scores, strict=True))
        scene.say(f"A tie for the initiative: {listed(rolled)}.")
        able = _highest(able, scores)
    state.up = able[0].id
    scene.say(f"{able[0]} has the initiative.")


def _highest(ships: list[Ship], scores: list[int]) -> list[Ship]:
    """Return the ships that share the highest score."""
    return [ship for ship, score in zip(ships, scores, strict=True) if score == max(scores)]


def _yet_to_act(scene: Scene) -> list[Ship]:
    """Return the ships that have yet to have their turn in this phase."""
    gone = (*scene.state.done, scene.state.up)
    return [ship for ship in scene if scene.has_turn(ship) and ship.id not in gone]


def _next_phase(scene: Scene) -> Phase:
    """Return the phase after this one."""
    return PHASES[(PHASES.index(scene.state.phase) + 1) % len(PHASES)]


def pass_moves(scene: Scene) -> Iterator[Move]:
    """Yield a move for each ship that can go next. The last in a phase picks who opens the next."""
    waiting = _yet_to_act(scene)
    for ship in waiting or filter(scene.has_turn, scene):
        label = f"Pass to {ship}" if waiting else f"On to {_next_phase(scene).title()}: {ship}"
        yield Move(f"pass-{ship.id}", label, partial(hand_to, scene, ship))


def hand_to(scene: Scene, ship: Ship) -> None:
    """Give the turn to a ship, starting the next phase if everyone has had one."""
    state = scene.state
    if _yet_to_act(scene):
        if state.up:
            state.done.append(state.up)
    else:
        state.phase = _next_phase(scene)
        state.done = []
        if state.phase == Phase.STRATEGY:
            _next_exchange(scene)
        scene.say(f"Exchange {state.exchange}, {state.phase.title()} phase.")
    state.up = ship.id


def _next_exchange(scene: Scene) -> None:
    """Start a new exchange: brief aspects end, and every ship's actions come back."""
    state = scene.state
    state.exchange += 1
    state.aspects = [each for each in state.aspects if each.lasts != "exchange"]
    for ship in scene:
        ship.turn = Turn()


def advance(scene: Scene) -> None:
    """End a battle that is decided, and move on from a ship that cannot choose who is next."""
    if len(fighting_sides(scene)) < 2:
        finish(scene)
        return
    up = scene.get(scene.state.up)
    if not (up and scene.has_turn(up)):
        hand_to(scene, (_yet_to_act(scene) or [*filter(scene.has_turn, scene)])[0])


def _is_retaken(scene: Scene, prize: Ship) -> bool:
    """Return whether a prize's captors fight for its owner, or beside that owner's ships."""
    allies = (each.owner for each in scene if each.side == prize.side and not each.captured)
    return prize.owner in (prize.side, *allies)


def finish(scene: Scene) -> None:
    """End the battle: pay the fate points that were won, and hand prizes to their captors."""
    state = scene.state
    standing = fighting_sides(scene)
    state.over = True
    state.up = None
    state.pending = []
    for ship in scene:
        ship.condition.fate += ship.winnings
        ship.winnings = 0
        if ship.prize_crew and scene.is_on_map(ship) and not _is_retaken(scene, ship):
            ship.faction = scene[ship.prize_crew.ship].faction
            scene.say(f"{ship} is the prize of {ship.side}, and changes owner.")
    scene.say("The battle is over." + (f" Victory to {standing[0]}." if len(standing) == 1 else ""))
