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


def arm(scene: Scene, ship: Ship) -> None:
    """Fill its pools, and tell it from any ship of the same name."""
    earlier = {each.name for each in takewhile(lambda each: each is not ship, scene)}
    names = (ship.name + f" ({nth})" * (nth > 1) for nth in count(1))
    ship.name = next(name for name in names if name not in earlier)
    ship.boosts = {key: pool.value * ship.works(key) for key, pool in ship.sheet.boosts.items()}


def sides(scene: Scene) -> list[str]:
    """Those that can still fight. Defenders who are being boarded have not lost yet."""
    fighting = (s for s in scene if scene.has_turn(s) or (scene.boarders(s) and scene.defenders(s)))
    return [*dict.fromkeys(ship.side for ship in fighting)]


def start(scene: Scene) -> None:
    state = scene.state
    state.exchange = 1
    scene.say("The battle begins.")
    for ship in scene:
        arm(scene, ship)
    able = [ship for ship in scene if scene.has_turn(ship)]
    scores = [ship.sheet.rating("tactics") * ship.works("tactics") for ship in able]
    while len(able := [ship for ship, n in zip(able, scores, strict=True) if n == max(scores)]) > 1:
        scores = [sum(fate.throw(scene.dice(ship))) for ship in able]
        rolled = (f"{ship} {score:+}" for ship, score in zip(able, scores, strict=True))
        scene.say(f"A tie for the initiative: {listed(rolled)}.")
    state.up = able[0].id
    scene.say(f"{able[0]} has the initiative.")


def _waiting(scene: Scene) -> list[Ship]:
    gone = (*scene.state.done, scene.state.up)
    return [ship for ship in scene if scene.has_turn(ship) and ship.id not in gone]


def _following(scene: Scene) -> Phase:
    return PHASES[(PHASES.index(scene.state.phase) + 1) % len(PHASES)]


def passes(scene: Scene) -> Iterator[Move]:
    """The last to act in a phase chooses who opens the next."""
    waiting = _waiting(scene)
    for ship in waiting or filter(scene.has_turn, scene):
        label = f"Pass to {ship}" if waiting else f"On to {_following(scene).title()}: {ship}"
        yield Move(f"pass-{ship.id}", label, partial(hand_to, scene, ship))


def hand_to(scene: Scene, ship: Ship) -> None:
    state = scene.state
    if _waiting(scene):
        state.done += [state.up] if state.up else []
    else:
        state.phase = _following(scene)
        state.done = []
        if state.phase == Phase.STRATEGY:
            _next_exchange(scene)
        scene.say(f"Exchange {state.exchange}, {state.phase.title()} phase.")
    state.up = ship.id


def _next_exchange(scene: Scene) -> None:
    state = scene.state
    state.exchange += 1
    state.aspects = [each for each in state.aspects if each.lasts != "exchange"]
    for ship in scene:
        ship.turn = Turn()


def carry_on(scene: Scene) -> None:
    """End a battle that is decided, and move on from a ship that cannot choose who is next."""
    if len(sides(scene)) < 2:
        finish(scene)
    elif not ((up := scene.get(scene.state.up)) and scene.has_turn(up)):
        hand_to(scene, (_waiting(scene) or [*filter(scene.has_turn, scene)])[0])


def _is_retaken(scene: Scene, prize: Ship) -> bool:
    """Its captors fight for its own owner, or beside that owner's other ships."""
    allies = (each.owner for each in scene if each.side == prize.side and not each.captured)
    return prize.owner in (prize.side, *allies)


def finish(scene: Scene) -> None:
    state = scene.state
    standing = sides(scene)
    state.over = True
    state.up = None
    state.pending = []
    for ship in scene:
        ship.condition.fate = ship.condition.fate + ship.winnings
        ship.winnings = 0
        if ship.prize_crew and scene.is_there(ship) and not _is_retaken(scene, ship):
            ship.faction = scene[ship.prize_crew.ship].faction
            scene.say(f"{ship} is the prize of {ship.side}, and changes owner.")
    scene.say("The battle is over." + (f" Victory to {standing[0]}." if len(standing) == 1 else ""))
