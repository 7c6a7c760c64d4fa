"""From the dice to the result: Boosts, invokes, and each side letting the roll stand."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Part
from rules.fights.moves import Choice, Move, Option, options_from, total_with_parts
from rules.fleet import fate
from rules.fleet.battle import rolled_moves
from rules.fleet.battle.scene import CAPTURED_ARMS, Decision, Scene
from rules.fleet.battle.state import Aspect, Contest, Roll, Ship
from rules.wording import counted

MOST_BOOSTS = 2
MOST_USEFUL_SHIFTS = {
    "advantage": 3,
    "board": 1,
    "haul": 3,
    "mend": 0,
    "replenish": 3,
    "sabotage": 3,
}
"""The shifts past which there is nothing more to gain."""
TIES_FAIL = ("board", "haul", "scan")


def throw(scene: Scene, contest: Contest) -> None:
    """Throw the dice for both sides and log the totals. A ship's defence keeps its first throw."""
    for roll in contest.rolls:
        ship = scene[roll.unit.ship]
        if roll.steady and roll.unit.part in ship.turn.defences:
            roll.dice = ship.turn.defences[roll.unit.part]
        elif not roll.passive:
            roll.dice = fate.throw(scene.dice(ship))
        if roll.steady:
            ship.turn.defences[roll.unit.part] = roll.dice
    _log_totals(scene, contest, contest.title)


def _log_totals(scene: Scene, contest: Contest, lead: str) -> None:
    """Log both totals. Players get no parts of a faction's, which would give away its sheet."""

    def worded(is_whole: bool) -> str:
        def shown(roll: Roll) -> str:
            if is_whole or not scene[roll.unit.ship].faction:
                return total_with_parts(roll.total)
            return str(roll.total.value)

        against = shown(contest.against) if contest.against else contest.difficulty
        return f"{lead}: {shown(contest.roll)} against {against}."

    scene.say(worded(is_whole=True), worded(is_whole=False))


def decision(scene: Scene, contest: Contest) -> Decision | None:
    """Ask the next side whether to spend on the roll, unless it has nothing to spend or gain."""
    for roll in reversed(contest.rolls) if contest.defending else contest.rolls:
        is_at_stake = not roll.stands and _could_gain(contest, roll)
        if is_at_stake and (moves := [*_spending_moves(scene, contest, roll)]):
            stand = Move(
                "stand", "Accept the roll", partial(_let_stand, contest, roll), urgent=True
            )
            return Decision(scene[roll.unit.ship], contest.title, [stand, *moves])
    return None


def _could_gain(contest: Contest, roll: Roll) -> bool:
    """Return whether a higher total on this side could still change the result."""
    if roll is contest.roll:
        return (
            contest.action not in MOST_USEFUL_SHIFTS
            or contest.shifts < MOST_USEFUL_SHIFTS[contest.action]
        )
    shifts_to_succeed = 1 if contest.action in TIES_FAIL else 0
    return contest.shifts >= shifts_to_succeed


def _let_stand(contest: Contest, roll: Roll, twist: bool = False) -> None:
    """Let one side's roll stand, and give the floor to the other."""
    roll.stands = True
    contest.defending = roll is contest.roll
    if roll is contest.roll:
        contest.twist = twist


def _spending_moves(scene: Scene, contest: Contest, roll: Roll) -> Iterator[Move]:
    """Yield the ways in which one side can change its roll: Boosts, invokes, a decoy and trades."""
    ship = scene[roll.unit.ship]
    if roll.passive:
        if scene.can_use(ship, "sensors"):
            yield Move("oppose", "Oppose it (1 action)", partial(_oppose, scene, contest, roll))
        return
    for key in roll.pools if roll.boosts < MOST_BOOSTS else ():
        if (left := ship.boosts[key]) and (key in roll.drawn or scene.is_on_guard(ship, key)):
            label = f"{ship.system_name(key)} Boost ({left} left)"
            yield Move(f"boost-{key}", label, partial(_spend_boost, scene, contest, roll, key))
    if aspects := [*_invocable(scene, contest, roll)]:
        effects = Choice("effect", "For", options_from({"add": "+2", "reroll": "A reroll"}))
        asks = [Choice("aspect", "Aspect", aspects), effects]
        free = sum(isinstance(each.value, Aspect) for each in aspects)
        label = f"Invoke an aspect ({free} free)" if free else "Invoke an aspect"
        yield Move("invoke", label, partial(_invoke, scene, contest, roll), asks)
    if roll.steady and not roll.unit.part and has_decoy(scene, ship):
        yield Move(
            "decoy", "Deploy the decoy (+2)", partial(_defend_with_decoy, scene, contest, roll)
        )
    if roll is contest.roll:
        twist = partial(_let_stand, contest, roll, twist=True)
        if contest.action in ("attack", "jam") and contest.shifts >= fate.STYLE:
            yield Move("trade", "Trade a shift for an opening", twist)
        if contest.action == "replenish" and contest.shifts < 0:
            yield Move("overload", "Succeed for 1 Systems stress", twist)


def _invocable(scene: Scene, contest: Contest, roll: Roll) -> Iterator[Option]:
    """Yield the aspects that one side can invoke, the free ones first."""
    ship = scene[roll.unit.ship]
    aspects = scene.state.aspects
    is_boarding = contest.is_melee or contest.action == "board"
    for each in aspects:
        if each.invokes and each.side == ship.side and (is_boarding or each.text != CAPTURED_ARMS):
            label = f"{_labelled(each.text, each.whose)}: {each.invokes} free"
            yield Option(f"free {each.lasts} {each.text}"[:80], label, each, "Free")
    if not ship.condition.fate:
        return
    price = f"For 1 of {counted(ship.condition.fate, 'fate point')}"
    for text, whose in _aspects_for_a_point(scene, contest, ship).items():
        if text and text not in roll.paid:
            yield Option(text, _labelled(text, whose), text, price)


def _aspects_for_a_point(scene: Scene, contest: Contest, ship: Ship) -> dict[str, str]:
    """Return the aspects that a ship could pay to invoke, each with whose it is."""
    found = [(text, f"{ship}’s") for text in ship.aspects]
    found += [(each.text, each.whose) for each in scene.state.aspects if each.lasts != "use"]
    for side in contest.rolls:
        zone = scene.zone_of(side.unit)
        other = scene[side.unit.ship]
        found.append((scene.state.chart[zone].aspect, f"in {zone}"))
        if other is not ship:
            scanned = other.known[ship.side].aspects if ship.side in other.known else []
            found += [(text, f"{other}’s") for text in other.troubles + scanned]
    owners: dict[str, str] = {}
    for text, whose in found:
        owners[text] = owners.get(text) or whose
    return owners


def _labelled(text: str, whose: str) -> str:
    """Return an aspect with its owner in brackets, if it has one."""
    return f"{text} ({whose})" if whose else text


def _log_and_reopen(scene: Scene, contest: Contest, roll: Roll, what: str) -> None:
    """Log what one side spent, and reopen the roll so that the other side can answer."""
    contest.defending = roll is not contest.roll
    for each in contest.rolls:
        each.stands = False
    _log_totals(scene, contest, f"{scene[roll.unit.ship]} {what}")


def _spend_boost(scene: Scene, contest: Contest, roll: Roll, key: str) -> None:
    """Spend one Boost from a system's pool, for +2."""
    ship = scene[roll.unit.ship]
    ship.boosts[key] -= 1
    roll.boosts += 1
    roll.drawn.append(key)
    ship.turn.used.append("shields raised" if key == "shields" else key)
    roll.parts.append(Part(f"{ship.system_name(key)} Boost", 2))
    _log_and_reopen(scene, contest, roll, f"spends a {ship.system_name(key)} Boost")


def _invoke(scene: Scene, contest: Contest, roll: Roll, aspect: Aspect | str, effect: str) -> None:
    """Invoke an aspect for +2 or a reroll. An `Aspect` is free, and a text costs a fate point."""
    ship = scene[roll.unit.ship]
    if isinstance(aspect, str):
        ship.condition.fate -= 1
        text = aspect
        roll.paid.append(text)
        for side in contest.rolls:
            owner = scene[side.unit.ship]
            is_theirs = text in owner.aspects + owner.troubles and text not in ship.aspects
            if is_theirs and owner is not ship:
                owner.winnings += 1
    else:
        text = aspect.text
        aspect.invokes -= 1
        if aspect.lasts == "use" and not aspect.invokes:
            scene.state.aspects.remove(aspect)
    if effect == "add":
        roll.parts.append(Part(text, 2))
        _log_and_reopen(scene, contest, roll, f"invokes {text}")
    else:
        roll.dice = fate.throw(scene.dice(ship))
        _log_and_reopen(scene, contest, roll, f"invokes {text} to reroll")


def _oppose(scene: Scene, contest: Contest, roll: Roll) -> None:
    """Spend an action to roll Sensors against a scan, in place of the passive 0."""
    ship = scene[roll.unit.ship]
    roll.parts = scene.roll_parts(ship, "sensors", "hide") + rolled_moves.extra_action_penalty(
        scene, ship
    )
    roll.passive = False
    roll.dice = fate.throw(scene.dice(ship))
    rolled_moves.take_action(ship)
    _log_and_reopen(scene, contest, roll, "opposes the scan")


def has_decoy(scene: Scene, ship: Ship) -> bool:
    """Return whether the ship can still deploy a sensor decoy in this battle."""
    is_fitted = ship.sheet.has("sensor-decoy") and not scene.fate_of(ship)
    return is_fitted and "sensor-decoy" not in ship.spent


def deploy_decoy(ship: Ship) -> None:
    """Use up the ship's decoy, which then protects it for this exchange."""
    ship.spent.append("sensor-decoy")
    ship.turn.used.append("decoy")


def _defend_with_decoy(scene: Scene, contest: Contest, roll: Roll) -> None:
    """Deploy the decoy for +2 on the defence that is being rolled."""
    deploy_decoy(scene[roll.unit.ship])
    roll.parts.append(Part("Sensor Decoy", 2))
    _log_and_reopen(scene, contest, roll, "deploys its decoy")


def adjust(scene: Scene, contest: Contest, roll: Roll, modifier: int, reason: str) -> None:
    """Add the GM's modifier to one side's roll."""
    roll.parts.append(Part(reason or "By hand", modifier))
    _log_and_reopen(scene, contest, roll, f"gets {modifier:+} for {reason or 'the story'}")
