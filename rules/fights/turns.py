"""The passing of turns and rounds.

A round lists who has had a turn, not who is next. So nobody is skipped or goes twice when
initiative changes, or when someone joins or leaves.
"""

from rules.fights.scene import WAITING, Scene
from rules.fights.state import Combatant
from rules.parsing import Json


def start(scene: Scene, answers: Json) -> None:
    scene.state.started = True
    scene.state.round = 1
    scene.conceal(scene)
    scene.open(answers)
    for each in [*scene]:
        if each is scene.group_of(each)[0]:
            scene.roll_initiative(each)
    _announce_round(scene)


def finish(scene: Scene) -> None:
    scene.state.turn = []
    scene.say("The fight is over.")
    scene.aftermath()
    scene.state.over = True


def begin(scene: Scene, together: list[Combatant]) -> None:
    for each in together:
        scene.actor = each
        scene.lift(each, WAITING.key)
        each.actions = scene.actions_for(each)
    scene.state.turn = [each.id for each in together]


def end(scene: Scene, who: Combatant) -> None:
    scene.actor = who
    scene.state.turn.remove(who.id)
    scene.state.done.append(who.id)
    who.actions *= bool(who.has(WAITING.key))
    if scene.takes_turns(who):
        scene.upkeep(who)
    who.timers = {key: left - 1 for key, left in who.timers.items()}
    for key in [key for key, left in who.timers.items() if not left]:
        scene.say(f"{who} is no longer {scene.name_of(key)}.", who)
        scene.lift(who, key)


def carry_on(scene: Scene) -> None:
    """Move on to someone who has something to do. If nobody has, stop after a round of trying."""
    state = scene.state
    last_round = state.round + 1
    scene.react()
    scene.introduce()
    while state.started and not state.over:
        while spent := [c for c in scene.acting if scene.is_spent(c) or not scene.keeps_turn(c)]:
            if state.round > last_round:
                return
            end(scene, spent[0])
        scene.react()
        state.turn = [each.id for each in scene.acting]
        able = [each for each in scene if scene.takes_turns(each)]
        if state.turn or (state.round and not able):
            return
        if waiting := [each for each in able if each.id not in state.done]:
            first = max(map(scene.slot, waiting))
            begin(scene, [each for each in waiting if scene.slot(each) == first])
        else:
            state.round = state.round + 1
            state.done = []
            _announce_round(scene)


def _announce_round(scene: Scene) -> None:
    scene.actor = None
    scene.say(f"Round {scene.state.round}." if scene.state.round else "A round of surprise.")
    scene.begin_round()
