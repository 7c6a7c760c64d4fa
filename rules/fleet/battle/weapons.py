"""The Weapons phase: firing, holding in reserve, and replenishing Boosts."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Part
from rules.fights.moves import Choice, Move
from rules.fleet import fate
from rules.fleet.battle.rolled_moves import defence_roll, rolled_move
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Contest, Hit, Roll, Ship, Unit
from rules.fleet.skills import AGAINST_TORPEDOES, BEAMS, Weapon
from rules.wording import counted

PLANETOID = 7
BOMBARDMENTS = {
    "rod-from-god": ("Rod From God", Weapon(0, 1), 2),
    "orbital-beams": ("Orbital Beams", BEAMS, 0),
}
"""By stunt: its name, its range, and its bonus."""


def moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    """Yield a ship's moves in this phase: firing, bombarding, reserving and replenishing."""
    for key, slot in ship.sheet.slots.items():
        if (weapon := slot.skill.weapon) and key not in ship.turn.reserved:
            firing = Unit(ship.id, key if slot.skill.is_squadron else "")
            target = Choice("target", "Target", scene.targets(firing, *weapon[:2], squadrons=True))
            label = f"Fire {slot.name}" if slot.skill.has_boosts else f"Attack with {slot.name}"
            plan = partial(shot_contest, scene)
            yield rolled_move(scene, ship, f"fire-{key}", label, "attack", {key: key}, plan, target)
    yield from _bombardment_moves(scene, ship)
    for key in ship.sheet.slots_with(*AGAINST_TORPEDOES):
        if scene.is_unused(ship, key) and key not in ship.turn.reserved:
            label = f"Reserve {ship.system_name(key)}"
            yield Move(f"reserve-{key}", label, partial(_reserve, scene, ship, key))
    empty = [key for key, left in ship.boosts.items() if not left]
    uses = {key: key for key in empty if f"{key} raised" not in ship.turn.used}
    label = f"Replenish {ship.system_name(*uses) if len(uses) == 1 else 'Boosts'}"
    yield rolled_move(
        scene, ship, "replenish", label, "replenish", uses, partial(_replenish_contest, scene)
    )


def shot_contest(scene: Scene, roll: Roll, system: str, target: Unit) -> Contest:
    """Return the attack of one of a ship's weapons, with its own Boosts if they can help."""
    ship = scene[roll.unit.ship]
    _, name, skill, _ = ship.sheet.slot(system)
    assert skill.weapon
    if skill.has_boosts and (skill.key != "flack" or target.part):
        roll.pools = [system]
        roll.drawn = [system]
    return _attack_contest(scene, roll, name, skill.weapon, target)


def _attack_contest(scene: Scene, roll: Roll, name: str, weapon: Weapon, target: Unit) -> Contest:
    """Return a weapon's roll against the target's defence."""
    return Contest(
        action="attack",
        title=f"{scene[roll.unit.ship]}’s {name} against {scene.name(target)}",
        roll=roll,
        against=defence_roll(scene, target, weapon.counters),
        subject=target.part or "structure",
    )


def _bombardment_moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    """Yield the stunts' attacks on planetoids, which roll Sensors."""

    def plan(key: str, roll: Roll, system: str, target: Unit) -> Contest:
        name, weapon, bonus = BOMBARDMENTS[key]
        if bonus:
            roll.parts.append(Part(name, bonus))
        return _attack_contest(scene, roll, name, weapon, target)

    for key, (name, weapon, _) in BOMBARDMENTS.items():
        if ship.sheet.has(key):
            near = scene.targets(ship.unit, *weapon[:2])
            worlds = [each for each in near if scene[each.value.ship].design.hull >= PLANETOID]
            target = Choice("target", "Target", worlds)
            yield rolled_move(
                scene, ship, key, name, "attack", {"sensors": key}, partial(plan, key), target
            )


def _reserve(scene: Scene, ship: Ship, key: str) -> None:
    """Hold a weapon back to meet torpedoes or shuttles. A faction does so in secret."""
    ship.turn.reserved.append(key)
    scene.say(f"{ship} holds its {ship.system_name(key)} in reserve.", secret=bool(ship.faction))


def _replenish_contest(scene: Scene, roll: Roll, system: str) -> Contest:
    """Return the unopposed roll to refill an empty pool of Boosts."""
    ship = scene[roll.unit.ship]
    return Contest(
        action="replenish",
        title=f"{ship} replenishes its {ship.system_name(system)}",
        roll=roll,
        difficulty=scene.tables.at("unopposed"),
        subject=system,
    )


def resolve_replenish(scene: Scene, contest: Contest) -> None:
    """Give back the Boosts that the roll earned. Buying off a failure deals a Systems hit."""
    ship = scene[contest.roll.unit.ship]
    key = contest.subject
    if contest.shifts >= fate.STYLE:
        gained = 2
    elif contest.shifts >= 0 or contest.twist:
        gained = 1
    else:
        gained = 0
    ship.boosts[key] = min(gained, ship.sheet.slot(key).rank)
    scene.say(f"{ship} regains {counted(ship.boosts[key], 'Boost')}.")
    if contest.shifts < 0 and contest.twist:
        scene.queue_next(Hit(ship=ship.id, track="systems", shifts=1))


def resolve_attack(scene: Scene, contest: Contest) -> None:
    """Queue the hit of any attack that won: a weapon, electronic warfare or a boarding fight.

    A tie gives the attacker an opening, and a defence with style gives the victim one.
    """
    assert contest.against
    attacker = scene[contest.roll.unit.ship]
    victim = scene[contest.against.unit.ship]
    shifts = contest.shifts
    is_stylish = contest.shifts >= fate.STYLE
    if shifts <= 0:
        scene.say(f"No harm comes to {scene.name(contest.against.unit)}.", passed=False)
        if shifts == 0 or shifts <= -fate.STYLE:
            scene.give_opening(victim if shifts else attacker)
        return
    if contest.action == "sabotage":
        shifts = 2 if is_stylish else 1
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
    following = scene.state.contest
    is_answered_at_once = following and following.is_riposte
    scene.state.pending.insert(1 if is_answered_at_once else 0, hit)
