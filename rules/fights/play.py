"""The tracker's way in: listing the moves that are open to a seat, and making one."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.errors import Conflict, Invalid
from rules.fights import aiming, joining, map_moves, overrides, turns, walking
from rules.fights.aiming import TOGETHER
from rules.fights.moves import Choice, Move, Number, Option, Outlook, Several, Tick
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.parsing import Json


def moves(scene: Scene, who: Combatant | None) -> list[Move]:
    """Return this seat's moves for a combatant or, with none, for the whole fight."""
    if who:
        return [*own_moves(scene, who), *walking.moves_for(scene, who), *overrides_of(scene, who)]
    return _only_for_the_gm(scene, _moves_of_fight(scene))


def overrides_of(scene: Scene, who: Combatant) -> list[Move]:
    """Return the GM's overrides for a combatant. A player has none."""
    return _only_for_the_gm(scene, overrides.moves_for(scene, who))


def own_moves(scene: Scene, who: Combatant) -> Iterator[Move]:
    """Yield what a combatant can do now. The GM can use any of its moves out of turn."""
    if not _can_be_played(scene, who):
        return
    is_up = scene.is_up(who)
    mates = _acting_with(scene, who)
    for move in scene.moves_of(who):
        is_due = move.cost <= who.actions if is_up else not (move.cost or move.on_turn)
        if move.is_possible and (is_due or _is_gm_acting_out_of_turn(scene, who)):
            for ask in move.asks:
                if ask.sticky and (last := who.memory.get(f"{move.key}/{ask.name}")):
                    ask.start_at(last)
            if mates and move.key == "attack":
                together = Tick(TOGETHER, f"The other {len(mates)} do the same, while they can")
                move.asks = [*move.asks, together]
            yield move
    yield from _ways_to_end_turn(scene, who)


def _ways_to_end_turn(scene: Scene, who: Combatant) -> Iterator[Move]:
    """Yield the moves that end a combatant's turn, or its group's."""
    if not _can_be_played(scene, who):
        return
    if who.id in scene.state.turn:
        yield Move("end-turn", "End turn", partial(turns.end, scene, who))
    if mates := _acting_with(scene, who):
        yield Move("end-turns", "End the group’s turn", partial(_end_turns, scene, [who, *mates]))


def _can_be_played(scene: Scene, who: Combatant) -> bool:
    return scene.state.started and not scene.state.over and scene.controls(who)


def find_move(scene: Scene, who: Combatant | None, key: str) -> Move:
    """Return the open move with this key, or raise `Conflict` to say why there is none."""
    # Ending a turn is looked for first. To list the other moves takes everyone's sheet.
    for move in _ways_to_end_turn(scene, who) if who else ():
        if move.key == key:
            return move
    for move in moves(scene, who):
        if move.key == key:
            return move
    if scene.state.over:
        raise Conflict("That fight is over.")
    if who and scene.state.started and not (scene.is_up(who) or scene.seat.is_gm):
        raise Conflict(f"It is not {who}’s turn.")
    if not who:
        raise Conflict("That cannot be done now.")
    raise Conflict(scene.refusal_reason(who, key) or f"{who} cannot do that now.")


def outlook(move: Move, sent: Json) -> Outlook | None:
    """Return the odds of a move with these answers, if it has any to show."""
    return move.outlook(**_without_together(move.read(sent))) if move.outlook else None


def make_move(scene: Scene, who: Combatant | None, key: str, sent: Json) -> str:
    """Make a move, pass the turn on if it is over, and return the move's label for the log.

    If it raises, the scene is left half changed and must be thrown away.
    """
    move = find_move(scene, who, key)
    label = f"{who}: {move.label}" if who else move.label
    mates = _acting_with(scene, who) if who else []
    sent = with_last_answers(move, sent)
    answers = _pay_and_do(scene, who, move, sent)
    for mate in mates if answers.get(TOGETHER) else ():
        same = [each for each in own_moves(scene, mate) if each.key == key]
        if not same:
            continue
        targets = answers.get("targets") or [answers["target"]]
        asked = {ask.name for ask in same[0].asks}
        repeated = {name: sent[name] for name in sent.keys() & asked}
        if _accepts(same[0], repeated) and not any(_has_fallen(scene, c) for c in targets):
            _pay_and_do(scene, mate, same[0], repeated)
    turns.advance(scene)
    return label


def _accepts(move: Move, sent: Json) -> bool:
    """Return whether it can be made with these answers, as it cannot on a target out of reach."""
    try:
        move.read(sent)
        outlook(move, sent)
    except Invalid:
        return False
    return True


def with_last_answers(move: Move, sent: Json) -> Json:
    """Fill in the sticky answers that were left out, but not one that follows a changed answer."""
    last = {ask.name: ask.initial for ask in move.asks if ask.sticky}
    changed = {name for name in last.keys() & sent.keys() if str(sent[name]) != last[name]}
    afresh = {
        ask.name: ask.options[0].key
        for ask in move.asks
        if isinstance(ask, Choice) and ask.follows in changed
    }
    return last | afresh | sent


def _pay_and_do(scene: Scene, who: Combatant | None, move: Move, sent: Json) -> Json:
    """Spend a move's actions, remember its sticky answers and do it. Return the answers."""
    answers = move.read(sent)
    scene.actor = who
    if who:
        scene.spend_actions(who, move.cost)
        for ask in (ask for ask in move.asks if ask.sticky):
            who.memory[f"{move.key}/{ask.name}"] = ask.as_text(answers[ask.name])
        aiming.remember(who, move, answers)
    move.do(**_without_together(answers))
    return answers


def _without_together(answers: Json) -> Json:
    """Return the answers that the move itself takes: all but `TOGETHER`."""
    return {name: answer for name, answer in answers.items() if name != TOGETHER}


def _only_for_the_gm(scene: Scene, found: Iterator[Move]) -> list[Move]:
    """Return those of the moves that are possible, or none to a player or after the end."""
    is_open = scene.seat.is_gm and not scene.state.over
    return [move for move in found if move.is_possible] if is_open else []


def _is_gm_acting_out_of_turn(scene: Scene, who: Combatant) -> bool:
    return scene.seat.is_gm and not scene.is_up(who)


def _has_fallen(scene: Scene, who: Combatant) -> bool:
    """Return whether it is out of the fight, or has no life left."""
    if scene.fate(who):
        return True
    life = scene.life(who)
    return life is not None and life.current <= 0


def _acting_with(scene: Scene, who: Combatant) -> list[Combatant]:
    """Return the others of its group who are sharing its turn."""
    acting = scene.acting
    if who not in acting:
        return []
    return [each for each in acting if each.group == who.group and each is not who]


def _end_turns(scene: Scene, group: list[Combatant]) -> None:
    for each in group:
        turns.end(scene, each)


def _moves_of_fight(scene: Scene) -> Iterator[Move]:
    """Yield the GM's moves for the fight as a whole: starting, adding, and finishing."""
    state = scene.state
    if not state.started and state.combatants:
        start = partial(_start, scene)
        yield Move("start", "Start the fight", start, scene.opening_asks(), urgent=True)
    present = {each.character for each in scene}
    absent = {pk: each for pk, each in scene.roster.people.items() if pk not in present}
    crew = Several(
        "characters",
        "Who",
        [Option(str(pk), each.name, pk) for pk, each in absent.items()],
        initial=[str(pk) for pk in absent if scene.roster.is_expected(pk)],
        required=True,
    )
    yield Move("add-crew", "Add characters", partial(add_crew, scene), [crew])
    yield from scene.gm_moves()
    yield from map_moves.moves(scene)
    if state.started:
        asks = [Number("number", "Round", 1, 9999, initial=max(1, state.round))]
        yield Move("set-round", "Set the round", partial(_set_round, scene), asks)
        is_crew_out = bool(scene.fighters) and all(each.hostile for each in scene.standing)
        is_decided = is_crew_out or not any(each.hostile for each in scene.standing)
        finish = partial(turns.finish, scene)
        yield Move("finish", "End the fight", finish, urgent=is_decided, drastic=not is_decided)


def add_crew(scene: Scene, characters: list[int]) -> None:
    """Add the characters with these ids to the fight."""
    for pk in characters:
        joining.join(scene, Combatant(name=scene.roster.people[pk].name, character=pk))


def _start(scene: Scene, **answers: Any) -> None:
    turns.start(scene, answers)


def _set_round(scene: Scene, number: int) -> None:
    scene.state.round = number
    scene.say(f"It is now round {number}.")
    scene.on_round_start()
