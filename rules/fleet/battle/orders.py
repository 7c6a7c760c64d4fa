"""Turning an action into a move: its crew action, its penalty, and the odds shown beforehand."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.explained import Part
from rules.fights.moves import Ask, Choice, Move, Option, Outlook, Tick, asks_among
from rules.fleet import fate
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Contest, Pending, Roll, Ship, Unit
from rules.fleet.stunts import BRAIN

BRAIN_ACTIONS = 2
BRAIN_SKILL = 3


def brain_ask(scene: Scene, ship: Ship) -> Tick | None:
    if not (scene.can_use(ship, BRAIN) and ship.turn.brain_actions < BRAIN_ACTIONS):
        return None
    is_busy = ship.turn.actions >= scene.free_actions(ship)
    return Tick("brain", "The Psyberbrain does it, at +3", initial=is_busy)


def penalty(scene: Scene, ship: Ship) -> list[Part]:
    """For its next crew action."""
    extra = ship.turn.actions + 1 - scene.free_actions(ship)
    return [Part("Extra action", -extra)] * (extra > 0)


def take_action(ship: Ship, brain: bool = False) -> None:
    if brain:
        ship.turn.brain_actions += 1
    else:
        ship.turn.actions += 1


def is_automatic(ship: Ship, key: str) -> bool:
    """It needs no crew action."""
    skill = ship.sheet.slot(key).skill
    return skill.is_drones or skill.is_squadron


def order(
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
    """A move that rolls one of the ship's systems.

    `uses` maps each system that could do it to what that would use up for the exchange. `plan`
    takes the roll, the system and the answers, and must change nothing: the outlook calls it too.
    """

    def costs(system: str) -> bool:
        return doing == "replenish" or not is_automatic(ship, system)

    def prepare(system: str = "", brain: bool = False, **answers: Any) -> Contest:
        system = system or next(iter(uses))
        if not costs(system):
            parts = scene.skill(ship, system, doing)
        elif brain:
            parts = [Part("Psyberbrain", BRAIN_SKILL), *scene.modifiers(ship, system, doing)]
        else:
            parts = scene.skill(ship, system, doing) + penalty(scene, ship)
        unit = Unit(ship.id, system if system in ship.sheet.squads else "")
        return plan(Roll(unit=unit, parts=parts), system, **answers)

    def do(system: str = "", brain: bool = False, **answers: Any) -> None:
        contest = prepare(system := system or next(iter(uses)), brain, **answers)
        ship.turn.used.append(uses[system])
        if costs(system):
            take_action(ship, brain)
        scene.next(*first(contest), contest)

    def outlook(**answers: Any) -> Outlook:
        contest = prepare(**answers)
        totals = [("Before the dice", contest.roll.total)]
        if contest.against:
            return Outlook(totals=totals, notes=["Boosts and invokes are spent after the dice."])
        needed = contest.difficulty + (doing in ("advantage", "speed"))
        odds = fate.odds(needed - contest.roll.total.value)
        return Outlook(odds, totals, [f"The chance is of {fate.rung(needed)} or better."])

    uses = {
        system: use
        for system, use in uses.items()
        if scene.can_use(ship, system) and use not in ship.turn.used
    }
    systems = Choice("system", "With", [Option(key, ship.system_name(key), key) for key in uses])
    is_crewed = any(map(costs, uses))
    asked = asks_among(len(uses) != 1 and systems, *asks, is_crewed and brain_ask(scene, ship))
    return Move(key, label, do, asked, cost=int(all(map(costs, uses))), outlook=outlook)


def defence(scene: Scene, target: Unit, counters: Sequence[str] = ()) -> Roll:
    """Against weapons and shuttles. A ship rolls Tactics, and a squad its own skill."""
    ship = scene[target.ship]
    if target.part:
        parts = scene.skill(ship, target.part, "defend")
        return Roll(unit=target, parts=parts, steady=target.part in scene.squadrons(ship))
    can_steer = scene.can_use(ship, "tactics")
    parts = scene.skill(ship, "tactics", "defend") if can_steer else [Part("No Tactics", 0)]
    parts += [Part("Evading", 2)] * ("evade" in ship.turn.used)
    parts += [Part("Sensor Decoy", 2)] * ("decoy" in ship.turn.used)
    return Roll(unit=target, parts=parts, steady=True, pools=ship.sheet.having(*counters))


def resistance(scene: Scene, ship: Ship, key: str, doing: str) -> Roll:
    """A fresh roll of a system, which is at +0 if it is down."""
    down = [Part(f"No {ship.system_name(key)}", 0), *scene.modifiers(ship, key, doing)]
    parts = scene.skill(ship, key, doing) if scene.can_use(ship, key) else down
    return Roll(unit=ship.unit, parts=parts)
