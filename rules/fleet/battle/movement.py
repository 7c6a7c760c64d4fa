"""The Movement phase, for a ship and for its squadrons."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.fights.moves import Choice, Move, Option
from rules.fleet import fate
from rules.fleet.battle import rolled_moves
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Contest, Roll, Ship, Unit
from rules.fleet.tables import TERRAINS
from rules.wording import counted

FARTHEST = 3


def zone_options(scene: Scene, zones: Iterable[str]) -> list[Option]:
    """Return an option for each zone, labelled with its terrain and the ships in it."""
    options = []
    for zone in zones:
        terrain = scene.state.chart[zone].terrain
        notes = [] if terrain == "open" else [TERRAINS[terrain]]
        notes += [ship.name for ship in scene if ship.zone == zone and scene.is_on_map(ship)]
        options.append(Option(zone, f"{zone}: {', '.join(notes)}" if notes else zone, zone))
    return options


def _zones_allowed(ship: Ship) -> int:
    """Return how many zones the ship can move in this exchange."""
    zones = 2 if ship.sheet.has("advanced-drive") else 1
    if ship.turn.thrust >= fate.STYLE:
        zones += 2
    elif ship.turn.thrust > 0:
        zones += 1
    return min(FARTHEST, zones)


def moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    """Yield a ship's moves in this phase: moving, full speed, evading, and flying its squadrons."""

    def speed(roll: Roll, system: str) -> Contest:
        return Contest(action="speed", title=f"{ship} goes to full speed", roll=roll)

    if scene.can_use(ship, "engines") and "move" not in ship.turn.used:
        hardest = max(ship.turn.thrust, 1 if ship.sheet.has("advanced-drive") else 0)
        zones = scene.state.chart.reach(ship.zone, _zones_allowed(ship), hardest)
        to = Choice("zone", "To", zone_options(scene, zones))
        yield Move("move", "Move", partial(_move, scene, ship), [to])
        yield rolled_moves.rolled_move(
            scene, ship, "speed", "Full speed", "speed", {"engines": "speed"}, speed
        )
    if scene.can_use(ship, "engines") and "evade" not in ship.turn.used:
        brain = rolled_moves.brain_ask(scene, ship)
        asks = [brain] if brain else []
        yield Move("evade", "Evasive manoeuvres", partial(_evade, scene, ship), asks, cost=1)
    for key in scene.squadrons(ship):
        if scene.can_use(ship, key) and f"{key} moved" not in ship.turn.used:
            to = Choice("to", "To", [*_flight_options(scene, ship, key)])
            label = f"Move {ship.system_name(key)}"
            yield Move(f"fly-{key}", label, partial(_fly, scene, ship, key), [to])


def resolve_full_speed(scene: Scene, contest: Contest) -> None:
    """Give the ship the thrust that its Full speed roll earned."""
    ship = scene[contest.roll.unit.ship]
    ship.turn.thrust = max(0, contest.shifts)
    through = f", through difficulties up to {ship.turn.thrust}" if ship.turn.thrust else ""
    scene.say(f"{ship} can move {counted(_zones_allowed(ship), 'zone')}{through}.")


def _move(scene: Scene, ship: Ship, zone: str) -> None:
    """Move a ship to a zone, which uses its move for the turn."""
    ship.turn.used.append("move")
    scene.say(f"{ship} moves from {ship.zone} to {zone}.")
    ship.zone = zone


def _evade(scene: Scene, ship: Ship, brain: bool = False) -> None:
    """Spend an action to evade for the rest of the exchange."""
    rolled_moves.take_action(ship, brain)
    ship.turn.used.append("evade")
    scene.say(f"{ship} is evading: +2 to its defence and −2 to its guns, for this exchange.")


def _flight_options(scene: Scene, ship: Ship, key: str) -> Iterator[Option]:
    """Yield where a squadron can fly: the zones in reach, and the ships there to stick to."""
    here = scene.zone_of(Unit(ship.id, key))
    speed = ship.sheet.slot(key).skill.speed
    zones = scene.state.chart.reach(here, speed, ship.sheet.rating(key))
    host = ship.sorties[key].host
    for option in zone_options(scene, zones if host is None else [here, *zones]):
        yield option._replace(section="A zone")
    for other in scene:
        if other.zone in (here, *zones) and scene.is_on_map(other) and other.id != host:
            yield Option(str(other.id), f"{other}, in {other.zone}", other, "Stick to a ship")


def _fly(scene: Scene, ship: Ship, key: str, to: Ship | str) -> None:
    """Move a squadron to a zone, or stick it to a ship."""
    sortie = ship.sorties[key]
    name = scene.name(Unit(ship.id, key))
    ship.turn.used.append(f"{key} moved")
    if isinstance(to, str):
        sortie.zone = to
        sortie.host = None
        scene.say(f"{name} fly to {to}.")
    else:
        sortie.zone = to.zone
        sortie.host = to.id
        scene.say(f"{name} stick to {to}.")
