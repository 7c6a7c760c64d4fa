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
from rules.mother.build import ABILITIES
from rules.mother.combat import attacks, eggs, on_the_map, taking_damage
from rules.mother.combat.combatants import BaseFight
from rules.mother.kit import LASTS_ONE_FIGHT, CarriedItem
from rules.mother.weapons_and_equipment import EXO_SUIT, Armor, Turret
from rules.mother.wounds import FIRST_AID
from rules.wording import listed

NET_THRESHOLD = 25


def moves(scene: BaseFight, who: Combatant) -> Iterator[Move]:
    """Yield the moves open to a combatant, other than attacking."""
    sheet = scene.sheet(who)
    kit = sheet.kit
    held = sheet.held
    if not (scene.ruling_map or on_the_map.is_rooted(scene, who)):
        near = options_for(filter(scene.sees, eggs.sensing(scene, who)))
        asks = asks_among(near and Several("passed", f"Coming within {eggs.REACH} ft of", near))
        yield Move("move", "Move", partial(_move, scene, who), asks, cost=1)
    yield from attacks.fetch_moves(scene, who)
    spent = [_option(each) for each in kit.at_hand if each.is_spent and kit.reloads(each)]
    yield Move(
        "reload", "Reload", partial(_reload, scene, who), [Choice("thing", "What", spent)], cost=1
    )
    switches = [
        Option(
            str(each.held.id),
            f"{each.held.name}: {'off' if each.is_active else 'on'} ({_actions_to_switch(each)})",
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
    if any(arm.weapon and arm.weapon.rule == "smartgun" for arm in scene.attack_options(who)):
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
            "lead",
            "Leader",
            partial(_use_asset, scene, who, "Leader", leading=3, overbearing=1),
            cost=1,
        )
    if times := held["camaraderie"]:
        rolls_doubled = 4 + times if times > 1 else 4
        rally = partial(_use_asset, scene, who, "Camaraderie", rallying=rolls_doubled, distracted=2)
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
        scene.is_in_group(who, "Predators")
        and scene.life(who).current == 1
        and not who.has("self-destructing")
    ):
        yield Move(
            "self-destruct",
            "Self-destruct",
            partial(_start_self_destruct, scene, who),
            cost=1,
            urgent=True,
        )
    yield _ability_roll_move(scene, who)
    yield Move("other", "Something else", partial(scene.say, f"{who} does something else."), cost=1)


def break_free_move(scene: BaseFight, who: Combatant) -> Move:
    """Return the move that rolls Physique to get out of a net. Each try makes it easier."""

    def attempt() -> rolls.Attempt:
        points = scene.ability_points(who, "physique").value
        return rolls.plan_attempt(
            scene.sheet(who), "physique", NET_THRESHOLD - who.marked("tries"), points
        )

    def do() -> None:
        is_free, story, _ = attempt().roll(scene.dice(who, "Physique"))
        scene.count_roll(who)
        scene.say(f"{who} tears at the net: {story} {'Free' if is_free else 'It holds'}.")
        if is_free:
            who.marks.pop("tries", None)
            scene.remove_conditions(who, "netted")
        else:
            who.mark("tries")

    return Move(
        "struggle", "Break free", do, cost=1, outlook=lambda: Outlook(attempt().odds), urgent=True
    )


def _ability_roll_move(scene: BaseFight, who: Combatant) -> Move:
    """Return the move that rolls any ability against a threshold."""
    sheet = scene.sheet(who)

    def attempt(
        ability: str, threshold: int, modifier: int, hacking: bool = False, mending: bool = False
    ) -> rolls.Attempt:
        rolls.require_intellect(ability, hacking or mending)
        points = (
            scene.ability_points(who, ability, rolls.HACKING if hacking else 1).value + modifier
        )
        return rolls.plan_attempt(sheet, ability, threshold, points, mending)

    def do(ability: str, **answers: Any) -> None:
        passed, story, _ = attempt(ability, **answers).roll(scene.dice(who, ability.title()))
        scene.count_roll(who)
        verdict = "Success" if passed else "Failure"
        scene.say(f"{who} rolls {ability.title()}: {story} {verdict}.", passed=passed)
        if answers.get("hacking"):
            scene.add_wear(who, sheet.kit.hacking_devices[0], "uses", 1)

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


def _option(thing: CarriedItem) -> Option:
    """Return an object as an option, labelled with its rounds and uses."""
    return Option(str(thing.held.id), f"{thing.held.name} ({', '.join(thing.status)})", thing)


def _move(scene: BaseFight, who: Combatant, passed: Sequence[Combatant] = ()) -> None:
    """Log a move, and hatch the eggs that it passes. Remind Mother of any hidden ones."""
    feet = on_the_map.feet_for_action(scene, who, who.marked("actions taken"))
    scene.say(f"{who} moves up to {feet} ft.")
    if unseen := [each for each in eggs.sensing(scene, who) if not scene.sees(each)]:
        scene.tell_gm(
            f"If that is within {eggs.REACH} ft of {listed(unseen)}, open it and press Hatch."
        )
    for each in passed:
        eggs.hatch(scene, each)


def _reload(scene: BaseFight, who: Combatant, thing: CarriedItem) -> None:
    """Use up a magazine or a refill, and fill the object's guns."""
    scene.use_up(who, scene.sheet(who).kit.reloads(thing)[0])
    for gun in thing.capacities:
        scene.add_wear(who, thing, gun, -thing.wear_count(gun))
    scene.add_wear(who, thing, "used", 1 - thing.wear_count("used"))
    scene.say(f"{who} reloads {thing.held.name}.")


def _actions_to_switch(thing: CarriedItem) -> int:
    """Return how many actions it takes to switch the object on or off."""
    if thing.key == EXO_SUIT:
        return 3
    return 2 if isinstance(thing.ware, Turret) else 1


def _switch(scene: BaseFight, who: Combatant, thing: CarriedItem) -> None:
    """Switch a piece of equipment on or off. Putting on armor takes off any other."""
    scene.spend_actions(who, _actions_to_switch(thing) - 1)
    worn = scene.sheet(who).kit.armor
    if worn and isinstance(thing.ware, Armor) and not thing.is_active:
        scene.roster.apply(Change("equipped", worn.held.id, amount=-1))
    if thing.key in LASTS_ONE_FIGHT:
        scene.add_wear(who, thing, "used", 1 - thing.wear_count("used"))
    scene.roster.apply(Change("equipped", thing.held.id, amount=-1 if thing.is_active else 1))
    scene.say(f"{who} switches {'off' if thing.is_active else 'on'} {thing.held.name}.")


def _lock_on(scene: BaseFight, who: Combatant, target: Combatant) -> None:
    """Lock its Smartgun on to the target."""
    who.marks[attacks.LOCK] = target.id
    scene.say(f"{who} locks on to {target}.", target)


def _first_aid(scene: BaseFight, who: Combatant, patient: Combatant) -> None:
    """Heal a stable ally by the healer's First-Aid die."""
    who.marks["first aid"] = scene.state.round
    sides = FIRST_AID[scene.sheet(who).held["first-aid"] - 1]
    scene.say(f"{who} gives {patient} First-Aid.", patient)
    taking_damage.heal(scene, patient, scene.roll_dice(who, f"1d{sides}", "First-Aid"))


def _triage(scene: BaseFight, who: Combatant, patient: Combatant) -> None:
    """Give a destabilized ally stability, and take off some loss."""
    scene.say(f"{who} gives {patient} Triage.", patient)
    if struggle := scene.struggle(patient):
        times = scene.sheet(who).held["triage"]
        taking_damage.set_struggle(
            scene, patient, struggle.triage(times, scene.dice(who, "Triage"))
        )


def _use_asset(scene: BaseFight, who: Combatant, asset: str, **counts: int) -> None:
    """Give it the conditions that come of using Leader or Camaraderie."""
    who.conditions |= counts
    scene.say(f"{who} uses {asset}.")


def _wait(scene: BaseFight, who: Combatant) -> None:
    """Let an Agile combatant keep its actions for later in the round."""
    scene.add_condition(who, WAITING.key)
    scene.say(f"{who} holds back.")


def _start_self_destruct(scene: BaseFight, who: Combatant) -> None:
    """Start a predator's countdown, which ends as its next turn begins."""
    who.marks["armed"] = scene.state.round
    scene.add_condition(who, "self-destructing")
    scene.say(f"{who} starts a countdown.")
