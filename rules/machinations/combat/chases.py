"""Running for it, giving chase, and the stunts that shake a pursuer off (M55)."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from rules.fights.moves import Choice, Move, Option, Outlook, ask_modifier
from rules.fights.state import Combatant
from rules.machinations.combat import piloting
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import FLED, FLEEING, LOST_PREFIX
from rules.machinations.combat.piloting import FLOWN, is_free_to_fly, piloting_roll, speed

CHASING = "chasing"
RAN_IN_ROUND = "ran in round"
"""The marks of the craft that it pursues, and of one more than the round in which it first ran."""
STUNTS = ("A plain one, at -0", "A hard one, at -1", "A wild one, at -2")


def quarry_of(scene: BaseFight, craft: Combatant) -> Combatant | None:
    """Return the craft that it is chasing, if any."""
    return scene.get(craft.marked(CHASING))


def pursuers_of(scene: BaseFight, craft: Combatant) -> list[Combatant]:
    """Return the craft that are chasing it, hidden ones too."""
    return [each for each in scene if each.marked(CHASING) == craft.id]


def lost_by(scene: BaseFight, craft: Combatant) -> list[Combatant]:
    """Return the craft that have shaken it off, which it cannot attack or chase for now."""
    return [each for each in scene if craft.marked(f"{LOST_PREFIX}{each.id}")]


def moves(scene: BaseFight, who: Combatant, craft: Combatant) -> Iterator[Move]:
    """Yield the pilot's moves in a chase. Giving one up is free, and the rest use its move."""
    if is_free_to_fly(scene, craft) and not who.marked(FLOWN):
        yield _stunt_move(scene, who, craft)
        yield _pursue_move(scene, who, craft)
        if not craft.has(FLEEING):
            yield _flee_move(scene, who, craft)
    if craft.has(FLEEING):
        yield Move("stop-fleeing", "Turn and fight", partial(_turn, scene, craft), on_turn=True)
    if quarry_of(scene, craft):
        yield Move("break-off", "Break off", partial(_break_off, scene, craft), on_turn=True)


def chase_after_firing(scene: BaseFight, who: Combatant, target: Combatant) -> None:
    """Have a craft with nobody aboard chase the craft that it fired on, unless it is busy."""
    is_busy = who.has(FLEEING) or quarry_of(scene, who)
    is_able = scene.profile(target).craft and is_free_to_fly(scene, who)
    if is_able and not (is_busy or scene.fate(target) or scene.is_hidden(target)):
        _give_chase(scene, who, target)


def shake_off(scene: BaseFight, pursuer: Combatant, craft: Combatant, how: str) -> None:
    """End a pursuer's chase of the craft, and bar it from another for now. `how` is logged."""
    if pursuer.marked(CHASING) == craft.id:
        del pursuer.marks[CHASING]
    pursuer.marks[f"{LOST_PREFIX}{craft.id}"] = 1
    scene.say(f"{pursuer} {how}, and loses {craft}.", pursuer, craft)


def end_turn(scene: BaseFight, craft: Combatant) -> None:
    """Let it find those that it lost and, if it has been fleeing since an earlier turn, escape."""
    for each in lost_by(scene, craft):
        if not (each.has(FLEEING) and is_free_to_fly(scene, each)):
            del craft.marks[f"{LOST_PREFIX}{each.id}"]
    has_just_run = craft.marks.pop(RAN_IN_ROUND, 0) == scene.state.round + 1
    if craft.has(FLEEING) and is_free_to_fly(scene, craft) and not has_just_run:
        _try_to_escape(scene, craft)


def end_impossible_chase(scene: BaseFight, craft: Combatant) -> None:
    """End its chase if it cannot fly, or if its quarry has left or vanished."""
    quarry = quarry_of(scene, craft)
    is_there = quarry and not (scene.fate(quarry) or scene.is_hidden(quarry))
    if not (quarry and is_there and is_free_to_fly(scene, craft) and scene.detects(craft, quarry)):
        craft.marks.pop(CHASING, None)


def _try_to_escape(scene: BaseFight, craft: Combatant) -> None:
    """Leave slower pursuers behind and, if no other is in sight, take it out of the fight."""
    for each in pursuers_of(scene, craft):
        if speed(scene, each).value < speed(scene, craft).value:
            shake_off(scene, each, craft, "is outpaced")
    pursuers = pursuers_of(scene, craft)
    in_sight = [each for each in pursuers if not scene.is_hidden(each)]
    for each in in_sight:
        scene.say(f"{each} keeps up with {craft}.", each, craft)
    if not in_sight:
        scene.say_openly(craft, f"{craft} escapes.")
        scene.remove_conditions(craft, FLEEING)
        craft.out = FLED
        for each in pursuers:
            scene.tell_gm(f"{each} follows {craft}, unseen.")


def _flee_move(scene: BaseFight, who: Combatant, craft: Combatant) -> Move:
    """Return the move that starts an escape. Its odds are those of getting away next turn."""

    def do() -> None:
        who.mark(FLOWN)
        craft.marks.pop(CHASING, None)
        craft.marks[RAN_IN_ROUND] = scene.state.round + 1
        scene.add_condition(craft, FLEEING)
        scene.say_openly(craft, f"{craft} runs for it.")

    def outlook() -> Outlook:
        own = speed(scene, craft)
        able = [
            each
            for each in scene.standing
            if each.hostile != craft.hostile
            and not scene.is_hidden(each)
            and is_free_to_fly(scene, each)
            and scene.detects(each, craft)
        ]
        fast = [each for each in able if speed(scene, each).value >= own.value]
        notes = [
            f"{each} ({piloting.speed_name(scene, each)}) "
            + ("can keep up, unless a stunt shakes it off." if each in fast else "is too slow.")
            for each in able
        ]
        total = f"Speed: {piloting.speed_name(scene, craft)}", own
        return Outlook(_odds_of_shaking_off(scene, who, craft, fast), [total], notes)

    said = (
        "It escapes as its next turn ends, unless a pursuer keeps up. "
        "The chance supposes that every enemy in sight gives chase, and that it then tries the "
        "best stunt if it has to."
    )
    return Move("flee", "Run for it", do, outlook=outlook, help=said, on_turn=True)


def _odds_of_shaking_off(
    scene: BaseFight, who: Combatant, craft: Combatant, pursuers: list[Combatant]
) -> Fraction:
    """Return the chance that its best stunt would shake off all of these. With none, it is 1."""

    def odds(dare: int) -> Fraction:
        chance = piloting_roll(scene, who, craft, dare).check.odds
        for each in pursuers:
            pilot = piloting.flown_by(scene, each) or each
            chance *= 1 - piloting_roll(scene, pilot, each, dare).check.odds
        return chance

    return max(map(odds, range(len(STUNTS)))) if pursuers else Fraction(1)


def _pursue_move(scene: BaseFight, who: Combatant, craft: Combatant) -> Move:
    """Return the move that takes up a chase. Its odds are those of keeping up."""
    quarry = quarry_of(scene, craft)
    in_reach = piloting.craft_in_reach(scene, craft)
    others = [each for each in in_reach if each is not quarry and not scene.is_hidden(each)]
    running = [each for each in others if each.has(FLEEING) and each.hostile != craft.hostile]
    others.sort(key=lambda each: each not in running)

    def do(target: Combatant) -> None:
        who.mark(FLOWN)
        _give_chase(scene, craft, target)

    def outlook(target: Combatant) -> Outlook:
        own = speed(scene, craft)
        total = f"Speed: {piloting.speed_name(scene, craft)}", own
        keeps_up = own.value >= speed(scene, target).value
        verdict = "cannot outpace it" if keeps_up else "will outpace it by fleeing"
        note = f"{target} ({piloting.speed_name(scene, target)}) {verdict}."
        return Outlook(Fraction(1 if keeps_up else 0), [total], [note])

    return Move(
        "pursue",
        "Give chase",
        do,
        [scene.ask_for_one("target", "After", others)],
        outlook=outlook,
        help="A craft cannot escape from a pursuer that keeps up and matches its stunts. "
        "The chance is that of keeping up.",
        urgent=bool(running and not quarry),
        on_turn=True,
    )


def _stunt_move(scene: BaseFight, who: Combatant, craft: Combatant) -> Move:
    """Return the move that pulls a stunt, which each pursuer must then match."""
    pursuers = [
        (each, pilot)
        for each in pursuers_of(scene, craft)
        if (pilot := piloting.flown_by(scene, each))
    ]
    seen = [(each, pilot) for each, pilot in pursuers if scene.sees(each)]

    def do(dare: int, modifier: int) -> None:
        who.mark(FLOWN)
        if not piloting_roll(scene, who, craft, dare, modifier).make():
            piloting.save_or_tumble(scene, craft)
            return
        scene.say_openly(craft, f"{craft} pulls off a stunt, at -{dare}.")
        for each, pilot in pursuers:
            if piloting_roll(scene, pilot, each, dare).make():
                scene.say(f"{each} matches it, and stays on its tail.", each)
            else:
                shake_off(scene, each, craft, "cannot match it")
                piloting.save_or_tumble(scene, each)

    def outlook(dare: int, modifier: int) -> Outlook:
        matching = [
            f"{each} must match it or be shaken off, and has a "
            f"{float(piloting_roll(scene, pilot, each, dare).check.odds):.0%} chance."
            for each, pilot in seen
        ]
        return piloting_roll(scene, who, craft, dare, modifier).outlook(
            *matching or ["Nobody in sight is chasing it, so there is nobody to shake off."],
            "If it fails, the craft saves Reflexes or tumbles.",
        )

    dares = [Option(str(dare), label, dare) for dare, label in enumerate(STUNTS)]
    asks = [Choice("dare", "Stunt", dares), ask_modifier(rare=True)]
    is_needed = bool(seen and craft.has(FLEEING))
    return Move("stunt", "Pull a stunt", do, asks, outlook=outlook, urgent=is_needed, on_turn=True)


def _give_chase(scene: BaseFight, craft: Combatant, target: Combatant) -> None:
    scene.remove_conditions(craft, FLEEING)
    craft.marks[CHASING] = target.id
    scene.say(f"{craft} gives chase to {target}.", craft, target)


def _break_off(scene: BaseFight, craft: Combatant) -> None:
    del craft.marks[CHASING]
    scene.say_openly(craft, f"{craft} breaks off its chase.")


def _turn(scene: BaseFight, craft: Combatant) -> None:
    """Have a fleeing craft stop fleeing."""
    scene.remove_conditions(craft, FLEEING)
    scene.say_openly(craft, f"{craft} stops fleeing.")
