"""The GM's last word: setting by hand whatever the tracker keeps."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.catalogue import words
from rules.errors import Fault, Invalid
from rules.fights import turns
from rules.fights.moves import Ask, Choice, Move, Number, Option, Several, Tick, listed, named, only
from rules.fights.scene import Dial, Scene
from rules.fights.state import Combatant

MOST_CONDITIONS = 30


def of(scene: Scene, who: Combatant) -> Iterator[Move]:
    life = scene.life(who)
    group = scene.group_of(who)
    dials = {words(dial.label).replace(" ", "-"): dial for dial in scene.dials(who)}
    outs = named(
        {"": "Still in"} | {out: out.capitalize() for out in (*scene.OUTS, who.out) if out}
    )
    yield Move(
        "set",
        "Set by hand",
        partial(_set, scene, who, dials),
        only(
            life
            and Number("life", scene.POOL[1], life.minimum, life.maximum, initial=life.current),
            Choice("out", "In the fight", outs, initial=scene.way_out(who)),
            Number("actions", "Actions left", 0, 99, initial=who.actions),
            Number("initiative", scene.ORDER[0], -999, 9999, initial=who.initiative),
            Number("tiebreak", scene.ORDER[1], -999, 9999, initial=who.tiebreak),
            Ask("name", "Name", initial=who.name),
            Tick("hostile", "An enemy", initial=who.hostile),
            *(
                Number(key, d.label, 0, d.most, initial=d.value, rare=True)
                for key, d in dials.items()
            ),
        ),
        edits=True,
    )
    known = named({"": "Something else"} | dict(scene.CONDITIONS.choices))
    yield Move(
        "give",
        "Add a condition",
        partial(_give, scene, who),
        only(
            Choice("condition", "Condition", known),
            Ask("name", "Or in your own words"),
            Number("lasting", "Turns", 0, 999, help="With 0, it stays until it is lifted."),
            len(group) > 1 and Tick("everyone", "The whole group"),
        ),
    )
    held = [Option(key, scene.name_of(key), key) for key in who.conditions]
    asks = [Several("conditions", "Lift", held, required=True)]
    yield Move("lift", "Lift a condition", partial(_lift, scene, who), asks)
    verb = "Reveal" if who.hidden else "Hide"
    if who.can_be_hidden:
        yield Move(verb.lower(), verb, partial(_hide, scene, [who], not who.hidden))
    if len(group) > 1:
        hide_all = partial(_hide, scene, group, not who.hidden)
        yield Move(f"{verb.lower()}-group", f"{verb} the group", hide_all)
    if scene.state.started and scene.takes_turns(who) and who.id not in scene.state.turn:
        yield Move("go-now", "Go now", partial(_go_now, scene, who))
    due = scene.loose_ends(who) if scene.state.started else []
    yield Move(
        "remove",
        "Remove",
        partial(_remove, scene, who),
        only(due and Tick("settle", "Roll them first, as at the end of a fight", initial=True)),
        help=f"Still to be rolled for {who}: {listed(due)}." if due else "",
        drastic=True,
    )


def _set(scene: Scene, who: Combatant, dials: dict[str, Dial], **values: Any) -> None:
    if not values["name"]:
        raise Invalid(Fault("name", "It needs a name."))
    if (life := scene.life(who)) and (points := values.pop("life")) != life.current:
        scene.set_life(who, points)
    for key, dial in dials.items():
        if (value := values.pop(key)) != dial.value:
            dial.turn(value)
    scene.put_out(who, values.pop("out"))
    order = {key: values[key] for key in ("initiative", "tiebreak")}
    for each in scene.group_of(who):
        vars(each).update(order)
    vars(who).update(values)
    scene.say(f"{who} was set by hand.", who)


def _give(
    scene: Scene, who: Combatant, condition: str, name: str, lasting: int, everyone: bool = False
) -> None:
    by_name = {entry.name.casefold(): entry.key for entry in scene.CONDITIONS}
    if not (key := condition or by_name.get(name.casefold(), name)):
        raise Invalid(Fault("condition", "Choose a condition, or name one."))
    for each in scene.group_of(who) if everyone else [who]:
        if len(each.conditions) >= MOST_CONDITIONS:
            raise Invalid(f"A combatant has at most {MOST_CONDITIONS} conditions.")
        scene.give(each, key, turns=lasting)
        scene.say(f"{each} is now {scene.name_of(key)}.", each)


def _lift(scene: Scene, who: Combatant, conditions: list[str]) -> None:
    scene.say(f"{who} is no longer {listed(map(scene.name_of, conditions))}.", who)
    scene.lift(who, *conditions)


def _hide(scene: Scene, whom: list[Combatant], hidden: bool) -> None:
    for each in whom:
        each.hidden = hidden
    scene.actor = None
    scene.introduce()
    scene.say(f"{'Hidden' if hidden else 'Now in sight'}: {listed(whom)}.", *whom)


def _go_now(scene: Scene, who: Combatant) -> None:
    """Whoever is interrupted gets a new turn afterwards."""
    crew = [each for each in scene if each.aboard == who.id and scene.takes_turns(each)]
    scene.state.done = [pk for pk in scene.state.done if pk not in [c.id for c in (who, *crew)]]
    turns.begin(scene, [who, *crew])
    scene.say(f"{who} is given the turn.", who)


def _remove(scene: Scene, who: Combatant, settle: bool = False) -> None:
    scene.keep_score(who)
    if settle:
        scene.settle(who)
    scene.say(f"{who} leaves the fight.", who)
    scene.remove(who)
