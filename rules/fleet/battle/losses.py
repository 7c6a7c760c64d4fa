"""Being taken out, conceding and capture, and what they do to everyone who was there."""

from rules.fleet.battle.scene import CAPTURED_ARMS, Scene
from rules.fleet.battle.state import Ship, Unit
from rules.fleet.stunts import STUNTS
from rules.fleet.vessel import LOSSES
from rules.wording import counted


def take_out(scene: Scene, ship: Ship, track: str) -> None:
    ship.lose(track)
    if track in LOSSES:
        scene.say(f"{ship} is taken out: {LOSSES[track]}.")
    else:
        scene.say(f"{scene.name(Unit(ship.id, track))} are taken out.")
    if track in scene.away(ship, "marines"):
        host = scene.host_of(Unit(ship.id, track))
        if host.side != ship.side and scene.is_there(host):
            scene.give_opening(host, CAPTURED_ARMS)
    if track == "structure" and ship.sheet.has("escape-pods"):
        scene.say(f"Escape Pods. {STUNTS['escape-pods'].summary}")
    ship.sorties.pop(track, None)


def concede(scene: Scene, ship: Ship) -> None:
    """For a ship that was destroyed, it only calls off those who fought on."""
    ship.conceded, gained = True, (1 + ship.suffered) * (ship.loss != "destroyed")
    ship.condition.fate += gained
    scene.say(f"{ship} concedes and leaves the battle, with {counted(gained, 'fate point')}.")


def tidy(scene: Scene) -> None:
    """Nothing stays on, or stuck to, a ship that has gone."""
    for ship in scene:
        if ship.conceded:
            ship.sorties = {}
        for key, sortie in [*ship.sorties.items()]:
            host = scene.get(sortie.host)
            if key in ship.condition.lost:
                del ship.sorties[key]
            elif sortie.host is None or (host and scene.is_there(host)):
                continue
            elif key in scene.squadrons(ship):
                sortie.zone = host.zone if host else sortie.zone
                sortie.host = None
            elif key in ship.sheet.squads and host and not host.conceded:
                take_out(scene, ship, key)
            else:
                del ship.sorties[key]
    for ship in scene:
        if ship.prize_crew and ship.prize_crew not in (garrison := scene.garrison(ship)):
            ship.prize_crew = garrison[0] if garrison else None


def capture(scene: Scene) -> None:
    """Boarders take any ship that has nobody left to defend it. Its squads surrender with it."""
    for ship in scene:
        if (boarders := scene.boarders(ship)) and not scene.defenders(ship):
            captor = scene[boarders[0].ship]
            ship.captured = True
            ship.prize_crew = boarders[0]
            ship.side = captor.side
            ship.sorties = {}
            scene.say(f"{ship} is captured. {scene.name(boarders[0])} take her helm.")
            tidy(scene)


def relieve(scene: Scene) -> None:
    """Squads that a prize does not need fly home, but shuttles cannot leave their zone."""
    for ship in scene:
        for squad in () if scene.boarders(ship) else scene.garrison(ship):
            home = scene[squad.ship]
            if squad != ship.prize_crew and scene.is_there(home) and home.zone == ship.zone:
                del home.sorties[squad.part]
                scene.say(f"{scene.name(squad)} are not needed there, and fly home.")
