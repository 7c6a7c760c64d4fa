"""Being taken out, conceding and capture, and what they do to everyone who was there."""

from rules.fleet.battle.scene import CAPTURED_ARMS, Scene
from rules.fleet.battle.state import Ship, Unit
from rules.fleet.ship_state import LOSSES
from rules.fleet.stunts import STUNTS
from rules.wording import counted


def take_out(scene: Scene, ship: Ship, track: str) -> None:
    """Take out one of a ship's tracks: the ship itself, a squadron or a squad of marines."""
    ship.lose(track)
    if track in LOSSES:
        scene.say(f"{ship} is taken out: {LOSSES[track]}.")
    else:
        scene.say(f"{scene.name(Unit(ship.id, track))} are taken out.")
    if track in scene.sorties_of(ship, "marines"):
        host = scene.host_of(Unit(ship.id, track))
        if host.side != ship.side and scene.is_on_map(host):
            scene.give_opening(host, CAPTURED_ARMS)
    if track == "structure" and ship.sheet.has("escape-pods"):
        scene.say(f"Escape Pods. {STUNTS['escape-pods'].summary}")
    ship.sorties.pop(track, None)


def concede(scene: Scene, ship: Ship) -> None:
    """Take a ship out of the battle, with a fate point and one for each consequence it took.

    For a ship that was destroyed, it only calls off those who fought on.
    """
    ship.conceded = True
    gained = 0 if ship.loss == "destroyed" else 1 + ship.suffered
    ship.condition.fate += gained
    scene.say(f"{ship} concedes and leaves the battle, with {counted(gained, 'fate point')}.")


def settle_stranded_units(scene: Scene) -> None:
    """Settle the squadrons, marines and prize crews that were on, or stuck to, a ship that has
    gone.
    """
    for ship in scene:
        if ship.conceded:
            ship.sorties = {}
        for key, sortie in [*ship.sorties.items()]:
            host = scene.get(sortie.host)
            if key in ship.condition.lost:
                del ship.sorties[key]
            elif sortie.host is None or (host and scene.is_on_map(host)):
                continue
            elif key in scene.squadrons(ship):
                sortie.zone = host.zone if host else sortie.zone
                sortie.host = None
            elif key in ship.sheet.squads and host and not host.conceded:
                take_out(scene, ship, key)
            else:
                del ship.sorties[key]
    for ship in scene:
        if not ship.prize_crew:
            continue
        garrison = scene.garrison(ship)
        if ship.prize_crew not in garrison:
            ship.prize_crew = garrison[0] if garrison else None


def capture_undefended(scene: Scene) -> None:
    """Give each ship with no defenders left to its boarders. Its squads surrender with it."""
    for ship in scene:
        if (boarders := scene.boarders(ship)) and not scene.defenders(ship):
            captor = scene[boarders[0].ship]
            ship.captured = True
            ship.prize_crew = boarders[0]
            ship.side = captor.side
            ship.sorties = {}
            scene.say(f"{ship} is captured. {scene.name(boarders[0])} take her helm.")
            settle_stranded_units(scene)


def send_spare_squads_home(scene: Scene) -> None:
    """Send home the squads that a prize does not need, if their own ship is in its zone."""
    for ship in scene:
        if scene.boarders(ship):
            continue
        for squad in scene.garrison(ship):
            home = scene[squad.ship]
            if squad != ship.prize_crew and scene.is_on_map(home) and home.zone == ship.zone:
                del home.sorties[squad.part]
                scene.say(f"{scene.name(squad)} are not needed there, and fly home.")
