"""What can be done with an action, besides attacking."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rules.fights.lineup import WAITING, options_for
from rules.fights.moves import (
    Choice,
    Move,
    Number,
    Option,
    Outlook,
    Several,
    Tick,
    ask_modifier,
    asks_among,
    options_from,
)
from rules.fights.roster import Change
from rules.fights.state import Combatant
from rules.mother import rolls
from rules.mother.armory import EXO_SUIT, Armor, Turret
from rules.mother.build import ABILITIES
from rules.mother.combat import eggs, harm, shooting
from rules.mother.combat.bodies import Bodies
from rules.mother.kit import LASTS_ONE_FIGHT, Thing
from rules.mother.wounds import FIRST_AID
from rules.wording import listed

NET = 25


def moves(scene: Bodies, who: Combatant) -> Iterator[Move]:
    sheet = scene.sheet(who)
    kit = sheet.kit
    held = sheet.held
    if not (who.has("rooted") and who.id in scene.state.turn and not who.marked("actions taken")):
        near = options_for(filter(scene.sees, eggs.sensing(scene, who)))
        asks = asks_among(near and Several("passed", f"Coming within {eggs.REACH} ft of", near))
        yield Move("move", "Move", partial(_move, scene, who), asks, cost=1)
    yield from shooting.fetching(scene, who)
    spent = [_option(each) for each in kit.at_hand if each.is_spent and kit.reloads(each)]
    yield Move(
        "reload", "Reload", partial(_reload, scene, who), [Choice("thing", "What", spent)], cost=1
    )
    switches = [
        Option(
            str(each.held.id),
            f"{each.held.name}: {'off' if each.is_active else 'on'} ({_effort(each)})",
            each,
        )
        for each in (kit.at_hand if who.character else ())
        if each.equipment
        and each.equipment.switches
        and not each.is_broken
        and (each.equipment.repairable or not each.is_active)
    ]
    asks = [Choice("thing", "What, and its cost in actions", switches)]
    yield Move("switch", "Switch equipment", partial(_switch, scene, who), asks, cost=1)
    if any(arm.weapon and arm.weapon.key == "smartgun" for arm in scene.arms(who)):
        asks = [scene.ask_for_one("target", "Target", scene.targets(who))]
        yield Move("lock-on", "Lock on", partial(_lock_on, scene, who), asks, cost=1)
    if held["first-aid"] and who.marked("first aid") != scene.state.round:
        hurt = [c for c in scene.allies(who) if 0 < scene.life(c).current < scene.life(c).maximum]
        yield Move(
            "first-aid",
            "First-Aid",
            partial(_first_aid, scene, who),
            [scene.ask_for_one("patient", "Patient", hurt)],
            cost=1,
        )
    if held["triage"]:
        asks = [scene.ask_for_one("patient", "Patient", filter(scene.struggle, scene.allies(who)))]
        yield Move("triage", "Triage", partial(_triage, scene, who), asks, cost=1, urgent=True)
    if held["leader"]:
        yield Move(
            "lead", "Leader", partial(_sway, scene, who, "Leader", leading=3, overbearing=1), cost=1
        )
    if times := held["camaraderie"]:
        rally = partial(
            _sway, scene, who, "Camaraderie", rallying=4 + times * (times > 1), distracted=2
        )
        yield Move("rally", "Camaraderie", rally, cost=1)
    if held["agile"] and who.id in scene.state.turn:
        yield Move(
            "wait",
            "Hold your actions",
            partial(_wait, scene, who),
            on_turn=True,
            help="Agile: use them later in this round.",
        )
    if (
        scene.is_of(who, "Predators")
        and scene.life(who).current == 1
        and not who.has("self-destructing")
    ):
        yield Move("self-destruct", "Self-destruct", partial(_arm, scene, who), cost=1, urgent=True)
    yield _task(scene, who)
    yield Move("other", "Something else", partial(scene.say, f"{who} does something else."), cost=1)


def escape(scene: Bodies, who: Combatant) -> Move:
    def attempt() -> rolls.Attempt:
        points = scene.points(who, "physique").value
        return rolls.attempt(scene.sheet(who), "physique", NET - who.marked("tries"), points)

    def do() -> None:
        is_free, story, _ = attempt().roll(scene.dice(who, "Physique"))
        scene.use_points(who)
        scene.say(f"{who} tears at the net: {story} {'Free' if is_free else 'It holds'}.")
        who.mark("tries", -who.marked("tries") if is_free else 1)
        scene.remove_conditions(who, *["netted"] * is_free)

    return Move(
        "struggle", "Break free", do, cost=1, outlook=lambda: Outlook(attempt().odds), urgent=True
    )


def _task(scene: Bodies, who: Combatant) -> Move:
    sheet = scene.sheet(who)

    def attempt(
        ability: str, threshold: int, modifier: int, hacking: bool = False, mending: bool = False
    ) -> rolls.Attempt:
        rolls.require_intellect(ability, hacking or mending)
        points = scene.points(who, ability, rolls.HACKING if hacking else 1).value + modifier
        return rolls.attempt(sheet, ability, threshold, points, mending)

    def do(ability: str, **answers: Any) -> None:
        passed, story, _ = attempt(ability, **answers).roll(scene.dice(who, ability.title()))
        scene.use_points(who)
        scene.say(f"{who} rolls {ability.title()}: {story} {'Success' if passed else 'Failure'}.")
        if answers.get("hacking"):
            scene.wear(who, sheet.kit.hacking_devices[0], "uses", 1)

    asks = asks_among(
        Choice(
            "ability",
            "Ability",
            options_from({key: key.title() for key in ABILITIES}),
            initial="physique",
        ),
        Number("threshold", "Threshold", 1, 999, initial=15),
        ask_modifier(),
        sheet.kit.hacking_devices and Tick("hacking", "With the Hacking Device"),
        sheet.is_mechanic and Tick("mending", "It is a repair, for Mechanic"),
    )
    return Move(
        "task",
        "Make a roll",
        do,
        asks,
        cost=1,
        outlook=lambda **sent: Outlook(attempt(**sent).odds),
    )


def _option(thing: Thing) -> Option:
    return Option(str(thing.held.id), f"{thing.held.name} ({', '.join(thing.status)})", thing)


def _move(scene: Bodies, who: Combatant, passed: Sequence[Combatant] = ()) -> None:
    is_late = who.marked("actions taken") > 4
    scene.say(f"{who} moves up to {max(0, scene.speed(who) - 2 * is_late)} ft.")
    if unseen := [each for each in eggs.sensing(scene, who) if not scene.sees(each)]:
        scene.tell_gm(
            f"If that is within {eggs.REACH} ft of {listed(unseen)}, open it and press Hatch."
        )
    for each in passed:
        eggs.hatch(scene, each)


def _reload(scene: Bodies, who: Combatant, thing: Thing) -> None:
    scene.use_up(who, scene.sheet(who).kit.reloads(thing)[0])
    for gun in thing.capacities:
        scene.wear(who, thing, gun, -thing.worn(gun))
    scene.wear(who, thing, "used", 1 - thing.worn("used"))
    scene.say(f"{who} reloads {thing.held.name}.")


def _effort(thing: Thing) -> int:
    return 3 if thing.key == EXO_SUIT else 2 if isinstance(thing.ware, Turret) else 1


def _switch(scene: Bodies, who: Combatant, thing: Thing) -> None:
    scene.spend_actions(who, _effort(thing) - 1)
    worn = scene.sheet(who).kit.armor
    if worn and isinstance(thing.ware, Armor) and not thing.is_active:
        scene.roster.apply(Change("equipped", worn.held.id, amount=-1))
    if thing.key in LASTS_ONE_FIGHT:
        scene.wear(who, thing, "used", 1 - thing.worn("used"))
    scene.roster.apply(Change("equipped", thing.held.id, amount=-1 if thing.is_active else 1))
    scene.say(f"{who} switches {'off' if thing.is_active else 'on'} {thing.held.name}.")


def _lock_on(scene: Bodies, who: Combatant, target: Combatant) -> None:
    who.marks[shooting.LOCK] = target.id
    scene.say(f"{who} locks on to {target}.", target)


def _first_aid(scene: Bodies, who: Combatant, patient: Combatant) -> None:
    who.marks["first aid"] = scene.state.round
    sides = FIRST_AID[scene.sheet(who).held["first-aid"] - 1]
    scene.say(f"{who} gives {patient} First-Aid.", patient)
    harm.heal(scene, patient, scene.throw(who, f"1d{sides}", "First-Aid"))


def _triage(scene: Bodies, who: Combatant, patient: Combatant) -> None:
    scene.say(f"{who} gives {patient} Triage.", patient)
    if struggle := scene.struggle(patient):
        times = scene.sheet(who).held["triage"]
        harm.settle(scene, patient, struggle.triage(times, scene.dice(who, "Triage")))


def _sway(scene: Bodies, who: Combatant, asset: str, **counts: int) -> None:
    who.conditions |= counts
    scene.say(f"{who} uses {asset}.")


def _wait(scene: Bodies, who: Combatant) -> None:
    scene.add_condition(who, WAITING.key)
    scene.say(f"{who} holds back.")


def _arm(scene: Bodies, who: Combatant) -> None:
    who.marks["armed"] = scene.state.round
    scene.add_condition(who, "self-destructing")
    scene.say(f"{who} starts a countdown.")
