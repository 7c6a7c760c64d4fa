"""The Movement phase, for a ship and for its squadrons."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.fights.moves import Choice, Move, Option, asks_among
from rules.fleet import fate
from rules.fleet.battle import orders
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Contest, Roll, Ship, Unit
from rules.fleet.tables import TERRAINS
from rules.wording import counted

FARTHEST = 3


def zone_options(scene: Scene, zones: Iterable[str]) -> list[Option]:
    options = []
    for zone in zones:
        terrain = scene.state.chart[zone].terrain
        notes = [TERRAINS[terrain]] * (terrain != "open")
        notes += [ship.name for ship in scene if ship.zone == zone and scene.is_there(ship)]
        options.append(Option(zone, f"{zone}: {', '.join(notes)}" if notes else zone, zone))
    return options


def _steps(ship: Ship) -> int:
    thrust = ship.turn.thrust
    extra = 2 if thrust >= fate.STYLE else 1 if thrust > 0 else 0
    return min(FARTHEST, 1 + ship.sheet.has("advanced-drive") + extra)


def moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    def speed(roll: Roll, system: str) -> Contest:
        return Contest(action="speed", title=f"{ship} goes to full speed", roll=roll)

    if scene.can_use(ship, "engines") and "move" not in ship.turn.used:
        hardest = max(ship.turn.thrust, ship.sheet.has("advanced-drive"))
        zones = scene.state.chart.reach(ship.zone, _steps(ship), hardest)
        to = Choice("zone", "To", zone_options(scene, zones))
        yield Move("move", "Move", partial(_move, scene, ship), [to])
        yield orders.order(scene, ship, "speed", "Full speed", "speed", {"engines": "speed"}, speed)
    if scene.can_use(ship, "engines") and "evade" not in ship.turn.used:
        asks = asks_among(orders.brain_ask(scene, ship))
        yield Move("evade", "Evasive manoeuvres", partial(_evade, scene, ship), asks, cost=1)
    for key in scene.squadrons(ship):
        if scene.can_use(ship, key) and f"{key} moved" not in ship.turn.used:
            to = Choice("to", "To", [*_flights(scene, ship, key)])
            label = f"Move {ship.system_name(key)}"
            yield Move(f"fly-{key}", label, partial(_fly, scene, ship, key), [to])


def sped(scene: Scene, contest: Contest) -> None:
    ship = scene[contest.roll.unit.ship]
    ship.turn.thrust = max(0, contest.shifts)
    through = f", through difficulties up to {ship.turn.thrust}" * bool(ship.turn.thrust)
    scene.say(f"{ship} can move {counted(_steps(ship), 'zone')}{through}.")


def _move(scene: Scene, ship: Ship, zone: str) -> None:
    ship.turn.used.append("move")
    scene.say(f"{ship} moves from {ship.zone} to {zone}.")
    ship.zone = zone


def _evade(scene: Scene, ship: Ship, brain: bool = False) -> None:
    orders.take_action(ship, brain)
    ship.turn.used.append("evade")
    scene.say(f"{ship} is evading: +2 to its defence and −2 to its guns, for this exchange.")


def _flights(scene: Scene, ship: Ship, key: str) -> Iterator[Option]:
    here = scene.zone_of(Unit(ship.id, key))
    speed = ship.sheet.slot(key).skill.speed
    zones = scene.state.chart.reach(here, speed, ship.sheet.rating(key))
    host = ship.sorties[key].host
    for option in zone_options(scene, [here] * (host is not None) + zones):
        yield option._replace(section="A zone")
    for other in scene:
        if other.zone in (here, *zones) and scene.is_there(other) and other.id != host:
            yield Option(str(other.id), f"{other}, in {other.zone}", other, "Stick to a ship")


def _fly(scene: Scene, ship: Ship, key: str, to: Ship | str) -> None:
    sortie = ship.sorties[key]
    name = scene.name(Unit(ship.id, key))
    ship.turn.used.append(f"{key} moved")
    sortie.zone, sortie.host = (to, None) if isinstance(to, str) else (to.zone, to.id)
    scene.say(f"{name} fly to {to}." if isinstance(to, str) else f"{name} stick to {to}.")
