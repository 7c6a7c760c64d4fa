"""Attacking in two taps: whom to offer as targets, and each weapon's odds against one."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rules.errors import Conflict, Invalid
from rules.fights import aiming, play
from rules.fights.moves import Ask, Choice, Move, Number, Outlook, Several
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.maps.sight import Shelter
from rules.parsing import Json


class QuickAttack(NamedTuple):
    """One weapon or power against one target, with every question answered."""

    move: Move
    label: str
    answers: Json
    """Those that are not left to the move, as it takes them from a form."""
    choices: list[str]
    """The earlier answers that it repeats, in words."""
    outlook: Outlook
    is_last_used: bool
    is_apt: bool
    """It can be used on this target, and would neither harm a friend nor help an enemy."""
    needs_a_place: bool
    """All that it lacks is a place on the map."""


def targets(scene: Scene, who: Combatant, moves: Sequence[Move]) -> list[Combatant]:
    """Return whom these moves can be aimed at: the likeliest first, then itself and its allies.

    With no enemy among them, only those whom one of the moves would help are left.
    """
    asks = filter(None, map(aiming.target_ask, moves))
    by_id = {option.value.id: option.value for ask in asks for option in ask.options}
    found = list(by_id.values())
    if all(each.hostile == who.hostile for each in found):
        found = [each for each in found if _can_help(who, moves, each)]

    def unlikeliness(each: Combatant) -> tuple[float, ...]:
        is_walled_off = scene.shelter(who, each) == Shelter.BLOCKED
        is_ally = each.hostile == who.hostile
        away = scene.distance(who, each) or 0
        return is_ally, each is not who, scene.is_beaten(each), is_walled_off, away

    return sorted(found, key=unlikeliness)


def _can_help(who: Combatant, moves: Sequence[Move], friend: Combatant) -> bool:
    """Say whether a move suits this friend. One that is aimed at a place counts for its user."""
    attacks = (attack for move in moves for attack in attacks_on(who, move, friend))
    return any(friend is who if each.needs_a_place else each.is_apt for each in attacks)


def usual_target(scene: Scene, who: Combatant, among: Sequence[Combatant]) -> Combatant:
    """Return its last target while that is an enemy still fighting, or else the first."""
    last = (each for each in among if str(each.id) == who.memory.get(aiming.LAST_TARGET))
    worthwhile = (c for c in last if c.hostile != who.hostile and not scene.is_beaten(c))
    return next(worthwhile, among[0])


def attacks_on(who: Combatant, move: Move, target: Combatant) -> list[QuickAttack]:
    """Return a move's ways of attacking a target: the last one used first, the impossible last."""
    aim = aiming.target_ask(move)
    if not (aim and any(option.value is target for option in aim.options)):
        return []
    at_target = {aim.name: [str(target.id)] if isinstance(aim, Several) else str(target.id)}
    plan = partial(_plan, move, is_on_friend=target.hostile == who.hostile)
    means = aiming.means_ask(move)
    if not means:
        return [plan(move.label, at_target, is_last_used=False)]
    found = []
    for option in means.options:
        answers = {means.name: option.key} | at_target
        is_last_used = option.key == who.memory.get(f"{move.key}/{means.name}")
        if is_last_used and (extras := aiming.last_extras(who, move)):
            again = plan(option.label, answers | extras, is_last_used)
            found += [] if again.outlook.problem else [again]
        found.append(plan(option.label, answers, is_last_used))
    return sorted(
        found, key=lambda each: (bool(each.outlook.problem), not each.is_apt, not each.is_last_used)
    )


def _plan(
    move: Move, label: str, answers: Json, is_last_used: bool, is_on_friend: bool
) -> QuickAttack:
    """Return the attack that these answers make, with its odds or the reason that it has none."""
    complete = play.with_last_answers(move, answers)
    needs_a_place = False
    try:
        outlook = play.outlook(move, complete) or Outlook()
    except (Conflict, Invalid) as why:
        needs_a_place = isinstance(why, Invalid) and why.faults[0].field == aiming.PLACE_ASK
        outlook = Outlook(problem="" if needs_a_place else str(why))
    named = (aiming.means_ask(move), aiming.target_ask(move))
    others = [ask for ask in move.asks if ask.name in complete and ask not in named]
    choices = [words for ask in others for words in _in_words(ask, str(complete[ask.name]))]
    is_apt = not outlook.problem and (needs_a_place or outlook.is_for_friends == is_on_friend)
    return QuickAttack(move, label, answers, choices, outlook, is_last_used, is_apt, needs_a_place)


def _in_words(ask: Ask, answer: str) -> Iterator[str]:
    """Yield an answer in a few words, unless it is the choice of nothing in particular."""
    if isinstance(ask, Choice):
        chosen = (option.label for option in ask.options if answer and option.key == answer)
        yield from (label.partition(":")[0] for label in chosen)
    elif isinstance(ask, Number):
        yield f"{ask.label} {int(answer):+}" if ask.least < 0 else f"{ask.label}: {answer}"
    else:
        yield ask.label if answer == "True" else f"Not: {ask.label}"
