"""Building the moves that roll a ship's system, and the rolls that oppose them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.explained import Part
from rules.fights.moves import Ask, Choice, Move, Option, Outlook, Tick
from rules.fleet import fate
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Contest, Pending, Roll, Ship, Unit
from rules.fleet.stunts import BRAIN, BRAIN_ACTIONS

BRAIN_SKILL = 3


def brain_ask(scene: Scene, ship: Ship) -> Tick | None:
    """Return the tick that gives an action to the Psyberbrain, if it has one left."""
    if not (scene.can_use(ship, BRAIN) and ship.turn.brain_actions < BRAIN_ACTIONS):
        return None
    is_busy = ship.turn.actions >= scene.free_actions(ship)
    return Tick("brain", "The Psyberbrain does it, at +3", initial=is_busy)


def extra_action_penalty(scene: Scene, ship: Ship) -> list[Part]:
    """Return the penalty on the ship's next crew action, once its free ones are used."""
    extra = ship.turn.actions + 1 - scene.free_actions(ship)
    return [Part("Extra action", -extra)] if extra > 0 else []


def take_action(ship: Ship, brain: bool = False) -> None:
    """Count one action against the crew, or against the Psyberbrain."""
    if brain:
        ship.turn.brain_actions += 1
    else:
        ship.turn.actions += 1


def is_automatic(ship: Ship, key: str) -> bool:
    """Return whether a system acts without a crew action, as drones and squadrons do."""
    skill = ship.sheet.slot(key).skill
    return skill.is_drones or skill.is_squadron


def rolled_move(
    scene: Scene,
    ship: Ship,
    key: str,
    label: str,
    doing: str,
    uses: Mapping[str, str],
    plan: Callable[..., Contest],
    *asks: Ask,
    first: Callable[[Contest], Sequence[Pending]] = lambda contest: (),
) -> Move:
    """Return a move that rolls one of the ship's systems.

    `uses` maps each system that could do it to what that would use up for the exchange. `plan`
    takes the roll, the system and the answers, and must change nothing: the outlook calls it too.
    `first` gives any steps that come before the roll.
    """

    def takes_action(system: str) -> bool:
        return doing == "replenish" or not is_automatic(ship, system)

    def plan_contest(system: str = "", brain: bool = False, **answers: Any) -> Contest:
        system = system or next(iter(uses))
        if not takes_action(system):
            parts = scene.roll_parts(ship, system, doing)
        elif brain:
            parts = [Part("Psyberbrain", BRAIN_SKILL), *scene.modifiers(ship, system, doing)]
        else:
            parts = scene.roll_parts(ship, system, doing) + extra_action_penalty(scene, ship)
        unit = Unit(ship.id, system if system in ship.sheet.squads else "")
        return plan(Roll(unit=unit, parts=parts), system, **answers)

    def queue_contest(system: str = "", brain: bool = False, **answers: Any) -> None:
        system = system or next(iter(uses))
        contest = plan_contest(system, brain, **answers)
        ship.turn.used.append(uses[system])
        if takes_action(system):
            take_action(ship, brain)
        scene.queue_next(*first(contest), contest)

    def outlook(**answers: Any) -> Outlook:
        contest = plan_contest(**answers)
        totals = [("Before the dice", contest.roll.total)]
        if contest.against:
            return Outlook(totals=totals, notes=["Boosts and invokes are spent after the dice."])
        needed = contest.difficulty
        if doing in ("advantage", "speed"):  # A tie is not enough.
            needed += 1
        odds = fate.odds(needed - contest.roll.total.value)
        return Outlook(odds, totals, [f"The chance is of {fate.rung(needed)} or better."])

    uses = {
        system: use
        for system, use in uses.items()
        if scene.can_use(ship, system) and use not in ship.turn.used
    }
    systems = Choice("system", "With", [Option(key, ship.system_name(key), key) for key in uses])
    asked = list(asks) if len(uses) == 1 else [systems, *asks]
    if any(map(takes_action, uses)) and (brain := brain_ask(scene, ship)):
        asked.append(brain)
    cost = 1 if all(map(takes_action, uses)) else 0
    return Move(key, label, queue_contest, asked, cost=cost, outlook=outlook)


def defence_roll(scene: Scene, target: Unit, counters: Sequence[str] = ()) -> Roll:
    """Return the roll against weapons or shuttles: a ship's Tactics, or a squad's own skill."""
    ship = scene[target.ship]
    if target.part:
        parts = scene.roll_parts(ship, target.part, "defend")
        return Roll(unit=target, parts=parts, steady=target.part in scene.squadrons(ship))
    can_steer = scene.can_use(ship, "tactics")
    parts = scene.roll_parts(ship, "tactics", "defend") if can_steer else [Part("No Tactics", 0)]
    if "evade" in ship.turn.used:
        parts.append(Part("Evading", 2))
    if "decoy" in ship.turn.used:
        parts.append(Part("Sensor Decoy", 2))
    return Roll(unit=target, parts=parts, steady=True, pools=ship.sheet.slots_with(*counters))


def opposing_roll(scene: Scene, ship: Ship, key: str, doing: str) -> Roll:
    """Return a fresh opposing roll of a system, which is at +0 if it is down."""
    down = [Part(f"No {ship.system_name(key)}", 0), *scene.modifiers(ship, key, doing)]
    parts = scene.roll_parts(ship, key, doing) if scene.can_use(ship, key) else down
    return Roll(unit=ship.unit, parts=parts)
