"""The Special phase: launching and landing, repairs under fire, and stunts."""

from collections.abc import Iterator
from functools import partial

from rules.fights.moves import Choice, Move, Option, Several
from rules.fleet import fate
from rules.fleet.battle import sensors
from rules.fleet.battle.rolled_moves import opposing_roll, rolled_move
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Aspect, Contest, Roll, Ship, Sortie, Unit
from rules.fleet.ship_state import Consequence
from rules.wording import listed

MENDERS = {
    "repair-drones": ("structure", "Patch the hull"),
    "medical-bay": ("crew", "Treat casualties"),
}
DISTURBANCES = "Gravity Disturbances"


def moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    """Yield a ship's moves in this phase: launching, landing, repairs and stunts."""
    if scene.fate_of(ship):
        return
    yield from _hangar_moves(scene, ship)
    for system, (track, label) in MENDERS.items():
        if track not in ship.condition.lost:
            box = Choice("box", "Box", [Option(str(n), str(n), n) for n in ship.ticked(track)])
            plan = partial(_repair_contest, ship, track)
            yield rolled_move(
                scene, ship, f"mend-{track}", label, "mend", {system: system}, plan, box
            )
    if ship.sheet.has("gravitic-net"):
        smaller = [
            each
            for each in sensors.in_range(scene, ship)
            if _can_haul(ship, scene[each.value.ship])
        ]
        target = Choice("target", "Target", smaller)
        plan = partial(_haul_contest, scene)
        yield rolled_move(
            scene, ship, "net", "Gravitic Net", "haul", {"sensors": "net"}, plan, target
        )
    if ship.sheet.has("auxiliary-systems") and "auxiliary-systems" not in ship.spent:
        harms = enumerate(ship.condition.consequences)
        light = [
            Option(str(at), str(each), each)
            for at, each in harms
            if each.severity <= 4 and each.track not in ship.sheet.squads
        ]
        asks = [Choice("harm", "Consequence", light)]
        yield Move("backups", "Auxiliary Systems", partial(_suspend, scene, ship), asks)
    if ship.sheet.has("gravity-disturbance-generator") and "gravity" not in ship.turn.used:
        label = f"{'Stop' if 'gravity' in ship.spent else 'Start'} the gravity generator"
        yield Move("gravity", label, partial(_toggle_gravity, scene, ship))


def _can_haul(ship: Ship, other: Ship) -> bool:
    """Return whether a gravitic net could pull the other ship: a smaller one, in another zone."""
    return other.design.hull < ship.design.hull and other.zone != ship.zone


def _can_launch(ship: Ship, key: str) -> bool:
    """Return whether a slot holds a squadron or battle drones, aboard and ready to go out."""
    skill = ship.sheet.slot(key).skill
    if skill.is_squadron:
        is_launchable = not ship.prize_crew
    else:
        is_launchable = skill.is_drones and key != "salvage-drones"
    is_aboard = key not in (*ship.sorties, *ship.condition.lost)
    has_just_landed = f"{key} landed" in ship.turn.used
    return is_launchable and ship.works(key) and is_aboard and not has_just_landed


def _hangar_moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    """Yield the moves that launch squadrons and drones, and that land squadrons."""

    def choose(keys: list[str]) -> list[Several]:
        options = [Option(key, ship.system_name(key), key) for key in keys]
        return [Several("keys", "Which", options, initial=keys, required=True)]

    idle = [key for key in ship.sheet.slots if _can_launch(ship, key)]
    yield Move("launch", "Launch", partial(_launch, scene, ship), choose(idle))
    near = [
        key
        for key in scene.squadrons(ship)
        if ship.works(key) and scene.can_use(ship, key)
        if scene.zone_of(Unit(ship.id, key)) == ship.zone
    ]
    yield Move("land", "Land squadrons", partial(_land, scene, ship), choose(near))


def _launch(scene: Scene, ship: Ship, keys: list[str]) -> None:
    """Launch these squadrons from a ship."""
    for key in keys:
        ship.sorties[key] = Sortie(since=scene.state.exchange, zone=ship.zone, host=ship.id)
    scene.say(f"{ship} launches its {listed(map(ship.system_name, keys))}.")


def _land(scene: Scene, ship: Ship, keys: list[str]) -> None:
    """Take these squadrons back aboard a ship."""
    for key in keys:
        del ship.sorties[key]
        ship.turn.used.append(f"{key} landed")
    scene.say(f"{ship} takes its {listed(map(ship.system_name, keys))} back aboard.")


def _repair_contest(ship: Ship, track: str, roll: Roll, system: str, box: int) -> Contest:
    """Return the roll to clear one stress box, against the box's number."""
    title = f"{ship} works on {track.title()} box {box}"
    return Contest(action="mend", title=title, roll=roll, difficulty=box, subject=track)


def resolve_repair(scene: Scene, contest: Contest) -> None:
    """Clear the box if the repair roll reached its number."""
    ship = scene[contest.roll.unit.ship]
    track = contest.subject
    if contest.shifts >= 0:
        ship.set_boxes(track, {*ship.ticked(track)} - {contest.difficulty})
    scene.say(f"The box {'is cleared' if contest.shifts >= 0 else 'stays'}.")


def _haul_contest(scene: Scene, roll: Roll, system: str, target: Unit) -> Contest:
    """Return the gravitic net's roll, against the target's Engines."""
    title = f"{scene.name(roll.unit)} casts its net at {scene.name(target)}"
    against = opposing_roll(scene, scene[target.ship], "engines", "defend")
    return Contest(action="haul", title=title, roll=roll, against=against)


def resolve_haul(scene: Scene, contest: Contest) -> None:
    """Pull the netted ship a zone nearer if the roll won, or two with style."""
    assert contest.against
    ship = scene[contest.roll.unit.ship]
    caught = scene[contest.against.unit.ship]
    if contest.shifts <= 0:
        scene.say("It slips the net.")
        return
    for _ in range(2 if contest.shifts >= fate.STYLE else 1):
        caught.zone = scene.state.chart.towards(caught.zone, ship.zone)
    scene.say(f"{caught} is hauled to {caught.zone}.")


def _suspend(scene: Scene, ship: Ship, harm: Consequence) -> None:
    """Use Auxiliary Systems to suspend a consequence until the battle ends."""
    ship.spent.append("auxiliary-systems")
    harm.suspended = True
    scene.state.aspects = [each for each in scene.state.aspects if each.text != harm.text]
    scene.say(f"{ship}’s backups cover for {harm.text} until the battle ends.")


def _toggle_gravity(scene: Scene, ship: Ship) -> None:
    """Start the gravity disturbance generator, or stop it."""
    text = f"{DISTURBANCES} around {ship}"
    ship.turn.used.append("gravity")
    if "gravity" in ship.spent:
        ship.spent.remove("gravity")
        scene.state.aspects = [each for each in scene.state.aspects if each.text != text]
        scene.say(f"{ship} lets gravity settle.")
    else:
        ship.spent.append("gravity")
        scene.add_aspect(Aspect(text=text))
        scene.say(f"{DISTURBANCES} cover {ship.design.hull} zones around {ship}.")
