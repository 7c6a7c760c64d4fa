"""What a seat may do now, and the doing of it. This is the tracker's way in."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.errors import Conflict
from rules.fights import overrides, turns
from rules.fights.moves import Choice, Move, Number, Option, Outlook, Several, Tick
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.parsing import Json

TOGETHER = "together"


def moves(scene: Scene, who: Combatant | None) -> list[Move]:
    """With nobody, the GM's moves for the fight as a whole."""
    if who:
        return [*own_moves(scene, who), *overrides_of(scene, who)]
    return _for_the_gm(scene, _of_fight(scene))


def overrides_of(scene: Scene, who: Combatant) -> list[Move]:
    return _for_the_gm(scene, overrides.of(scene, who))


def own_moves(scene: Scene, who: Combatant) -> Iterator[Move]:
    """The GM can use any of them out of turn."""
    if not (scene.state.started and scene.runs(who)) or scene.state.over:
        return
    is_up = scene.is_up(who)
    mates = _mates(scene, who)
    for move in scene.moves_of(who):
        is_due = move.cost <= who.actions if is_up else not (move.cost or move.on_turn)
        if move.is_possible and (is_due or _is_free(scene, who)):
            for ask in move.asks:
                if ask.sticky and (last := who.memory.get(f"{move.key}/{ask.name}")):
                    ask.recall(last)
            if mates and move.key == "attack":
                together = Tick(TOGETHER, f"The other {len(mates)} do the same, while they can")
                move.asks = [*move.asks, together]
            yield move
    if who.id in scene.state.turn:
        yield Move("end-turn", "End turn", partial(turns.end, scene, who))
    if mates:
        yield Move("end-turns", "End the group’s turn", partial(_end_all, scene, [who, *mates]))


def find(scene: Scene, who: Combatant | None, key: str) -> Move:
    for move in moves(scene, who):
        if move.key == key:
            return move
    if scene.state.over:
        raise Conflict("That fight is over.")
    if who and scene.state.started and not (scene.is_up(who) or scene.seat.is_gm):
        raise Conflict(f"It is not {who}’s turn.")
    if not who:
        raise Conflict("That cannot be done now.")
    raise Conflict(scene.why_not(who, key) or f"{who} cannot do that now.")


def outlook(move: Move, sent: Json) -> Outlook | None:
    return move.outlook(**_its_own(move.read(sent))) if move.outlook else None


def act(scene: Scene, who: Combatant | None, key: str, sent: Json) -> str:
    """Make a move, pass the turn on if it is over, and return the move's label for the log.

    If it raises, the scene is left half changed and must be thrown away.
    """
    move = find(scene, who, key)
    label = f"{who}: {move.label}" if who else move.label
    mates = _mates(scene, who) if who else []
    sent = _with_last_answers(move, sent)
    answers = _do(scene, who, move, sent)
    for mate in mates if answers.get(TOGETHER) else ():
        same = [each for each in own_moves(scene, mate) if each.key == key]
        if same and not any(
            _has_fallen(scene, c) for c in answers.get("targets") or [answers["target"]]
        ):
            asked = {ask.name for ask in same[0].asks}
            _do(scene, mate, same[0], {name: sent[name] for name in sent.keys() & asked})
    turns.carry_on(scene)
    return label


def _with_last_answers(move: Move, sent: Json) -> Json:
    """Fill in the sticky answers that were left out, but not one that follows a changed answer."""
    last = {ask.name: ask.initial for ask in move.asks if ask.sticky}
    changed = {name for name in last.keys() & sent.keys() if str(sent[name]) != last[name]}
    afresh = {
        ask.name: ask.options[0].key
        for ask in move.asks
        if isinstance(ask, Choice) and ask.follows in changed
    }
    return last | afresh | sent


def _do(scene: Scene, who: Combatant | None, move: Move, sent: Json) -> Json:
    answers = move.read(sent)
    scene.actor = who
    if who:
        scene.pay(who, move.cost)
        for ask in (ask for ask in move.asks if ask.sticky):
            who.memory[f"{move.key}/{ask.name}"] = ask.kept(answers[ask.name])
    move.do(**_its_own(answers))
    return answers


def _its_own(answers: Json) -> Json:
    return {name: answer for name, answer in answers.items() if name != TOGETHER}


def _for_the_gm(scene: Scene, found: Iterator[Move]) -> list[Move]:
    is_open = scene.seat.is_gm and not scene.state.over
    return [move for move in found if move.is_possible] if is_open else []


def _is_free(scene: Scene, who: Combatant) -> bool:
    return scene.seat.is_gm and not scene.is_up(who)


def _has_fallen(scene: Scene, who: Combatant) -> bool:
    return bool(scene.fate(who) or ((life := scene.life(who)) and life.current <= 0))


def _mates(scene: Scene, who: Combatant) -> list[Combatant]:
    acting = scene.acting
    return [m for m in acting if m.group == who.group and m is not who and who in acting]


def _end_all(scene: Scene, group: list[Combatant]) -> None:
    for each in group:
        turns.end(scene, each)


def _of_fight(scene: Scene) -> Iterator[Move]:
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
    if state.started:
        asks = [Number("number", "Round", 1, 9999, initial=max(1, state.round))]
        yield Move("set-round", "Set the round", partial(_set_round, scene), asks)
        is_won = not any(each.hostile for each in scene.standing)
        finish = partial(turns.finish, scene)
        yield Move("finish", "Finish the fight", finish, urgent=is_won, drastic=not is_won)


def add_crew(scene: Scene, characters: list[int]) -> None:
    for pk in characters:
        scene.join(Combatant(name=scene.roster.people[pk].name, character=pk))


def _start(scene: Scene, **answers: Any) -> None:
    turns.start(scene, answers)


def _set_round(scene: Scene, number: int) -> None:
    scene.state.round = number
    scene.say(f"It is now round {number}.")
    scene.begin_round()
