"""The Boarding phase: shuttles, the fight in the corridors, withdrawal and capture."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.explained import Part
from rules.fights.moves import Choice, Move
from rules.fleet.battle import advantages, weapons
from rules.fleet.battle.rolled_moves import defence_roll, rolled_move
from rules.fleet.battle.scene import Decision, Scene, key_of
from rules.fleet.battle.state import (
    Assault,
    Contest,
    Homecoming,
    Pending,
    Roll,
    Ship,
    Shuttles,
    Sortie,
    Unit,
)
from rules.fleet.skills import AGAINST_TORPEDOES

ORDERS = {
    "crew": "attack the defenders",
    "systems": "attack the systems",
    "advantage": "create an advantage",
    "withdraw": "withdraw",
}


def awaiting_orders(scene: Scene, ship: Ship) -> list[Unit]:
    """Return the ship's marines who began the exchange on an enemy, and have yet to act."""
    return [
        unit
        for host in scene
        for unit in scene.boarders(host)
        if unit.ship == ship.id and unit.part not in ship.turn.used
        if ship.sorties[unit.part].since < scene.state.exchange
    ]


def moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    """Yield the orders for marines who are aboard an enemy, and the move that launches more."""
    for marines in awaiting_orders(scene, ship):
        is_near_home = scene.is_on_map(ship) and scene.zone_of(marines) == ship.zone
        for key, words in ORDERS.items():
            if key != "withdraw" or is_near_home:
                label = f"{ship.system_name(marines.part)}: {words}"
                asks = [advantages.ask_aspect(scene)] if key == "advantage" else []
                assault = partial(_order_assault, scene, marines, key)
                yield Move(f"{marines.part}-{key}", label, assault, asks, urgent=key == "crew")
    home = [unit.part for unit in scene.defenders(ship) if unit.ship == ship.id]
    uses = {key: key for key in home if key != "crew"}
    target = Choice("target", "Target", scene.targets(ship.unit, 0, 0))
    plan = partial(_boarding_contest, scene)
    yield rolled_move(
        scene, ship, "board", "Launch boarders", "board", uses, plan, target, first=_shuttle_step
    )


def _boarding_contest(scene: Scene, roll: Roll, system: str, target: Unit) -> Contest:
    """Return the roll by which marines get aboard, against the target's defence."""
    title = f"{scene.name(roll.unit)} try to board {scene.name(target)}"
    against = defence_roll(scene, target, ("flack",))
    return Contest(action="board", title=title, roll=roll, against=against)


def _shuttle_step(crossing: Contest) -> list[Pending]:
    """Return the step before a crossing, in which the target may shoot at the shuttles."""
    assert crossing.against
    return [Shuttles(ship=crossing.against.unit.ship, marines=crossing.roll.unit)]


def resolve_boarding(scene: Scene, contest: Contest) -> None:
    """Put the marines aboard if their roll won, or else turn them back."""
    assert contest.against
    marines = contest.roll.unit
    host = scene[contest.against.unit.ship]
    if contest.shifts <= 0:
        scene.say(f"{scene.name(marines)} cannot get a grip on {host}, and turn back.")
        return
    scene[marines.ship].sorties[marines.part] = Sortie(since=scene.state.exchange, host=host.id)
    scene.say(f"{scene.name(marines)} are aboard {host}, and can fight from the next exchange.")


def interception_decision(scene: Scene, shuttles: Shuttles) -> Decision | None:
    """Ask a ship whether to fire at shuttles, if it has a gun on guard and they still fly."""
    ship = scene[shuttles.ship]
    marines = shuttles.marines

    def shoot(key: str) -> None:
        scene.drop_first_pending()
        ship.turn.used.append(key)
        roll = Roll(unit=ship.unit, parts=scene.roll_parts(ship, key, "attack"))
        scene.queue_next(weapons.shot_contest(scene, roll, key, marines))

    ready = [
        key for key in ship.sheet.slots_with(*AGAINST_TORPEDOES) if scene.is_on_guard(ship, key)
    ]
    if not (ready and scene.is_alive(marines)):
        return None
    shots = [
        Move(f"shoot-{key}", f"Fire {ship.system_name(key)}", partial(shoot, key), urgent=True)
        for key in ready
    ]
    hold = Move("hold", "Hold fire", scene.drop_first_pending)
    return Decision(ship, f"{scene.name(marines)} are in their shuttles", [*shots, hold])


def _order_assault(scene: Scene, marines: Unit, order: Any, aspect: str = "") -> None:
    """Give boarders an order, and queue it for the defenders to answer."""
    scene[marines.ship].turn.used.append(marines.part)
    host = scene.host_of(marines)
    scene.say(f"Aboard {host}, {scene.name(marines)} {ORDERS[order]}.")
    scene.queue_next(Assault(ship=host.id, marines=marines, order=order, aspect=aspect))


def repelling_decision(scene: Scene, assault: Assault) -> Decision | None:
    """Ask the boarded ship who meets an assault, and how.

    Each body of defenders strikes back once an exchange, however many squads it faces.
    """
    ship = scene[assault.ship]
    if not (defenders := scene.defenders(ship)):
        return None
    moves = []
    for unit in defenders:
        name = ship.system_name(unit.part) if unit.ship == ship.id else scene.name(unit)
        repel = partial(_repel, scene, assault, unit)
        if f"{unit.part} struck" in scene[unit.ship].turn.used:
            moves.append(Move(f"hold-{key_of(unit)}", f"{name}: hold the line", partial(repel, "")))
            continue
        attack = partial(repel, "attack")
        moves.append(Move(f"repel-{key_of(unit)}", f"{name}: fight back", attack, urgent=not moves))
        label = f"{name}: create an advantage"
        digging = partial(repel, "advantage")
        moves.append(Move(f"dig-in-{key_of(unit)}", label, digging, [advantages.ask_aspect(scene)]))
    return Decision(
        ship, f"Aboard {ship}, {scene.name(assault.marines)} {ORDERS[assault.order]}", moves
    )


def _melee_roll(scene: Scene, unit: Unit, foe: Unit, doing: str) -> Roll:
    """Return one side's roll in the corridors, which gets +1 against mere crew."""
    parts = scene.roll_parts(scene[unit.ship], unit.part, doing)
    if foe.part == "crew":
        parts.append(Part("Against crew", 1))
    return Roll(unit=unit, parts=parts)


def _melee_contest(scene: Scene, unit: Unit, foe: Unit, at_systems: bool = False) -> Contest:
    """Return one unit's attack on another in the corridors, or on the ship's systems."""
    return Contest(
        action="sabotage" if at_systems else "attack",
        title=f"{scene.name(unit)} against {scene.name(foe)}",
        roll=_melee_roll(scene, unit, foe, "attack"),
        against=_melee_roll(scene, foe, unit, "defend"),
        subject="systems" if at_systems else foe.part,
        is_melee=True,
    )


def _repel(scene: Scene, assault: Assault, unit: Unit, answer: str, aspect: str = "") -> None:
    """Queue the rolls of an assault and of the defenders' `answer`, if they give one."""

    def digging_in(who: Unit, aspect: str) -> Contest:
        parts = scene.roll_parts(scene[who.ship], who.part, "advantage")
        return advantages.advantage_contest(scene, Roll(unit=who, parts=parts), aspect)

    scene.drop_first_pending()
    marines = assault.marines
    steps = list[Pending]()
    if assault.order == "advantage":
        steps.append(digging_in(marines, assault.aspect))
    elif assault.order != "withdraw":
        steps.append(_melee_contest(scene, marines, unit, at_systems=assault.order == "systems"))
    if answer:
        scene[unit.ship].turn.used.append(f"{unit.part} struck")
        riposte = (
            _melee_contest(scene, unit, marines) if answer == "attack" else digging_in(unit, aspect)
        )
        riposte.is_riposte = True
        steps.append(riposte)
    if assault.order == "withdraw":
        steps += [Shuttles(ship=assault.ship, marines=marines), Homecoming(marines=marines)]
    scene.queue_next(*steps)


def come_home(scene: Scene, marines: Unit) -> None:
    """Put withdrawing marines back on their own ship, if they survived the flight."""
    if scene[marines.ship].sorties.pop(marines.part, None):
        scene.say(f"{scene.name(marines)} are back on their own ship.")
