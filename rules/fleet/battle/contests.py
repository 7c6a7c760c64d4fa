"""From the dice to the result: Boosts, invokes, and each side letting the roll stand."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Part
from rules.fights.moves import Choice, Move, Option, options_from, total_with_parts
from rules.fleet import fate
from rules.fleet.battle import orders
from rules.fleet.battle.scene import CAPTURED_ARMS, Decision, Scene
from rules.fleet.battle.state import Aspect, Contest, Roll, Ship
from rules.wording import counted

MOST_BOOSTS = 2
ENOUGH = {"advantage": 3, "board": 1, "haul": 3, "mend": 0, "replenish": 3, "sabotage": 3}
"""The shifts past which there is nothing more to gain."""
TIES_FAIL = ("board", "haul", "scan")


def throw(scene: Scene, contest: Contest) -> None:
    for roll in filter(None, (contest.roll, contest.against)):
        ship = scene[roll.unit.ship]
        if roll.steady and roll.unit.part in ship.turn.defences:
            roll.dice = ship.turn.defences[roll.unit.part]
        elif not roll.passive:
            roll.dice = fate.throw(scene.dice(ship))
        if roll.steady:
            ship.turn.defences[roll.unit.part] = roll.dice
    _report(scene, contest, contest.title)


def _report(scene: Scene, contest: Contest, lead: str) -> None:
    """Players read only the total of a faction's roll: its parts would give away the sheet."""

    def line(is_whole: bool) -> str:
        totals = [
            total_with_parts(roll.total)
            if is_whole or not scene[roll.unit.ship].faction
            else roll.total.value
            for roll in filter(None, (contest.roll, contest.against))
        ]
        return f"{lead}: {totals[0]} against {[*totals, contest.difficulty][1]}."

    scene.say(line(True), line(False))


def decision(scene: Scene, contest: Contest) -> Decision | None:
    """Nobody is asked who has nothing to spend, or nothing to gain."""
    sides = [contest.roll, contest.against]
    for roll in filter(None, reversed(sides) if contest.defending else sides):
        is_at_stake = not roll.stands and _could_gain(contest, roll)
        if is_at_stake and (moves := [*_ways(scene, contest, roll)]):
            stand = Move("stand", "Let it stand", partial(_stand, contest, roll), urgent=True)
            return Decision(scene[roll.unit.ship], contest.title, [stand, *moves])
    return None


def _could_gain(contest: Contest, roll: Roll) -> bool:
    if roll is contest.roll:
        return contest.action not in ENOUGH or contest.shifts < ENOUGH[contest.action]
    return contest.shifts >= (contest.action in TIES_FAIL)


def _stand(contest: Contest, roll: Roll, twist: bool = False) -> None:
    roll.stands, contest.defending = True, roll is contest.roll
    if roll is contest.roll:
        contest.twist = twist


def _ways(scene: Scene, contest: Contest, roll: Roll) -> Iterator[Move]:
    ship = scene[roll.unit.ship]
    if roll.passive:
        if scene.can_use(ship, "sensors"):
            yield Move("oppose", "Oppose it (1 action)", partial(_oppose, scene, contest, roll))
        return
    for key in roll.pools if roll.boosts < MOST_BOOSTS else ():
        if (left := ship.boosts[key]) and (key in roll.drawn or scene.is_on_guard(ship, key)):
            label = f"{ship.system_name(key)} Boost ({left} left)"
            yield Move(f"boost-{key}", label, partial(_boost, scene, contest, roll, key))
    if aspects := [*_invocable(scene, contest, roll)]:
        effects = Choice("effect", "For", options_from({"add": "+2", "reroll": "A reroll"}))
        asks = [Choice("aspect", "Aspect", aspects), effects]
        free = sum(isinstance(each.value, Aspect) for each in aspects)
        label = "Invoke an aspect" + f" ({free} free)" * bool(free)
        yield Move("invoke", label, partial(_invoke, scene, contest, roll), asks)
    if roll.steady and not roll.unit.part and has_decoy(scene, ship):
        yield Move("decoy", "Deploy the decoy (+2)", partial(_decoy, scene, contest, roll))
    if roll is contest.roll:
        twist = partial(_stand, contest, roll, twist=True)
        if contest.action in ("attack", "jam") and contest.shifts >= fate.STYLE:
            yield Move("trade", "Trade a shift for an opening", twist)
        if contest.action == "replenish" and contest.shifts < 0:
            yield Move("overload", "Succeed for 1 Systems stress", twist)


def _invocable(scene: Scene, contest: Contest, roll: Roll) -> Iterator[Option]:
    ship = scene[roll.unit.ship]
    aspects = scene.state.aspects
    is_boarding = contest.is_melee or contest.action == "board"
    for each in aspects:
        if each.invokes and each.side == ship.side and (is_boarding or each.text != CAPTURED_ARMS):
            label = f"{_labelled(each.text, each.whose)}: {each.invokes} free"
            yield Option(f"free {each.lasts} {each.text}"[:80], label, each, "Free")
    price = f"For 1 of {counted(ship.condition.fate, 'fate point')}"
    for text, whose in _for_a_point(scene, contest, ship).items() if ship.condition.fate else ():
        if text and text not in roll.paid:
            yield Option(text, _labelled(text, whose), text, price)


def _for_a_point(scene: Scene, contest: Contest, ship: Ship) -> dict[str, str]:
    """The aspects that a ship could pay to invoke, each with whose it is."""
    found = [(text, f"{ship}’s") for text in ship.aspects]
    found += [(each.text, each.whose) for each in scene.state.aspects if each.lasts != "use"]
    for side in filter(None, (contest.roll, contest.against)):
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
    return f"{text} ({whose})" if whose else text


def _spent(scene: Scene, contest: Contest, roll: Roll, what: str) -> None:
    """The other side gets to answer."""
    contest.defending = roll is not contest.roll
    for each in filter(None, (contest.roll, contest.against)):
        each.stands = False
    _report(scene, contest, f"{scene[roll.unit.ship]} {what}")


def _boost(scene: Scene, contest: Contest, roll: Roll, key: str) -> None:
    ship = scene[roll.unit.ship]
    ship.boosts[key] -= 1
    roll.boosts += 1
    roll.drawn.append(key)
    ship.turn.used.append("shields raised" if key == "shields" else key)
    roll.parts.append(Part(f"{ship.system_name(key)} Boost", 2))
    _spent(scene, contest, roll, f"spends a {ship.system_name(key)} Boost")


def _invoke(scene: Scene, contest: Contest, roll: Roll, aspect: Aspect | str, effect: str) -> None:
    ship = scene[roll.unit.ship]
    if isinstance(aspect, str):
        ship.condition.fate -= 1
        roll.paid.append(text := aspect)
        for side in filter(None, (contest.roll, contest.against)):
            owner = scene[side.unit.ship]
            if text in owner.aspects + owner.troubles and text not in ship.aspects:
                owner.winnings += owner is not ship
    else:
        aspect.invokes, text = aspect.invokes - 1, aspect.text
        if aspect.lasts == "use" and not aspect.invokes:
            scene.state.aspects.remove(aspect)
    if effect == "add":
        roll.parts.append(Part(text, 2))
    else:
        roll.dice = fate.throw(scene.dice(ship))
    _spent(scene, contest, roll, f"invokes {text}" + " to reroll" * (effect == "reroll"))


def _oppose(scene: Scene, contest: Contest, roll: Roll) -> None:
    ship = scene[roll.unit.ship]
    roll.parts = scene.skill(ship, "sensors", "hide") + orders.penalty(scene, ship)
    roll.passive = False
    roll.dice = fate.throw(scene.dice(ship))
    orders.take_action(ship)
    _spent(scene, contest, roll, "opposes the scan")


def has_decoy(scene: Scene, ship: Ship) -> bool:
    is_fitted = ship.sheet.has("sensor-decoy") and not scene.fate_of(ship)
    return is_fitted and "sensor-decoy" not in ship.spent


def deploy_decoy(ship: Ship) -> None:
    ship.spent.append("sensor-decoy")
    ship.turn.used.append("decoy")


def _decoy(scene: Scene, contest: Contest, roll: Roll) -> None:
    deploy_decoy(scene[roll.unit.ship])
    roll.parts.append(Part("Sensor Decoy", 2))
    _spent(scene, contest, roll, "deploys its decoy")


def adjust(scene: Scene, contest: Contest, roll: Roll, modifier: int, reason: str) -> None:
    roll.parts.append(Part(reason or "By hand", modifier))
    _spent(scene, contest, roll, f"gets {modifier:+} for {reason or 'the story'}")
