"""The Weapons phase: firing, holding in reserve, and replenishing Boosts."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Part
from rules.fights.moves import Choice, Move
from rules.fleet import fate
from rules.fleet.battle.orders import defence, order
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Contest, Hit, Roll, Ship, Unit
from rules.fleet.skills import AGAINST_TORPEDOES, BEAMS, Weapon
from rules.wording import counted

PLANETOID = 7
BOMBARDMENTS = {
    "rod-from-god": ("Rod From God", Weapon(0, 1), 2),
    "orbital-beams": ("Orbital Beams", BEAMS, 0),
}


def moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    for key, slot in ship.sheet.slots.items():
        if (weapon := slot.skill.weapon) and key not in ship.turn.reserved:
            firing = Unit(ship.id, key if slot.skill.is_squadron else "")
            target = Choice("target", "Target", scene.targets(firing, *weapon[:2], squadrons=True))
            label = f"Fire {slot.name}" if slot.skill.has_boosts else f"Attack with {slot.name}"
            plan = partial(shot, scene)
            yield order(scene, ship, f"fire-{key}", label, "attack", {key: key}, plan, target)
    yield from _bombardments(scene, ship)
    for key in ship.sheet.having(*AGAINST_TORPEDOES):
        if scene.is_fresh(ship, key) and key not in ship.turn.reserved:
            label = f"Reserve {ship.system_name(key)}"
            yield Move(f"reserve-{key}", label, partial(_reserve, scene, ship, key))
    empty = [key for key, left in ship.boosts.items() if not left]
    uses = {key: key for key in empty if f"{key} raised" not in ship.turn.used}
    label = f"Replenish {ship.system_name(*uses) if len(uses) == 1 else 'Boosts'}"
    yield order(scene, ship, "replenish", label, "replenish", uses, partial(_replenishing, scene))


def shot(scene: Scene, roll: Roll, system: str, target: Unit) -> Contest:
    ship = scene[roll.unit.ship]
    _, name, skill, _ = ship.sheet.slot(system)
    assert skill.weapon
    if skill.has_boosts and (skill.key != "flack" or target.part):
        roll.pools = [system]
        roll.drawn = [system]
    return _attack(scene, roll, name, skill.weapon, target)


def _attack(scene: Scene, roll: Roll, name: str, weapon: Weapon, target: Unit) -> Contest:
    return Contest(
        action="attack",
        title=f"{scene[roll.unit.ship]}’s {name} against {scene.name(target)}",
        roll=roll,
        against=defence(scene, target, weapon.counters),
        subject=target.part or "structure",
    )


def _bombardments(scene: Scene, ship: Ship) -> Iterator[Move]:
    def plan(key: str, roll: Roll, system: str, target: Unit) -> Contest:
        name, weapon, bonus = BOMBARDMENTS[key]
        roll.parts += [Part(name, bonus)] * bool(bonus)
        return _attack(scene, roll, name, weapon, target)

    for key, (name, weapon, _) in BOMBARDMENTS.items():
        if ship.sheet.has(key):
            near = scene.targets(ship.unit, *weapon[:2])
            worlds = [each for each in near if scene[each.value.ship].design.hull >= PLANETOID]
            target = Choice("target", "Target", worlds)
            yield order(
                scene, ship, key, name, "attack", {"sensors": key}, partial(plan, key), target
            )


def _reserve(scene: Scene, ship: Ship, key: str) -> None:
    ship.turn.reserved.append(key)
    scene.say(f"{ship} holds its {ship.system_name(key)} in reserve.", secret=bool(ship.faction))


def _replenishing(scene: Scene, roll: Roll, system: str) -> Contest:
    ship = scene[roll.unit.ship]
    return Contest(
        action="replenish",
        title=f"{ship} replenishes its {ship.system_name(system)}",
        roll=roll,
        difficulty=scene.tables.at("unopposed"),
        subject=system,
    )


def replenished(scene: Scene, contest: Contest) -> None:
    ship = scene[contest.roll.unit.ship]
    key = contest.subject
    gained = 2 if contest.shifts >= fate.STYLE else int(contest.shifts >= 0 or contest.twist)
    ship.boosts[key] = min(gained, ship.sheet.slot(key).rank)
    scene.say(f"{ship} regains {counted(ship.boosts[key], 'Boost')}.")
    if contest.shifts < 0 and contest.twist:
        scene.next(Hit(ship=ship.id, track="systems", shifts=1))


def struck(scene: Scene, contest: Contest) -> None:
    """The result of any attack: weapons, electronic warfare, or a fight in the corridors."""
    assert contest.against
    attacker = scene[contest.roll.unit.ship]
    victim = scene[contest.against.unit.ship]
    shifts = contest.shifts
    is_stylish = contest.shifts >= fate.STYLE
    if shifts <= 0:
        scene.say(f"No harm comes to {scene.name(contest.against.unit)}.")
        if shifts == 0 or shifts <= -fate.STYLE:
            scene.give_opening(victim if shifts else attacker)
        return
    if contest.action == "sabotage":
        shifts = 1 + is_stylish
        victim = scene.host_of(contest.roll.unit)
    elif contest.twist and is_stylish:
        shifts -= 1
        scene.give_opening(attacker)
    hit = Hit(
        ship=victim.id,
        track=contest.subject,
        shifts=shifts,
        by=attacker.id,
        is_melee=contest.is_melee,
    )
    waiting = scene.state.pending
    waits = bool(waiting) and isinstance(waiting[0], Contest) and waiting[0].is_riposte
    waiting.insert(waits, hit)
