"""What a person can do in a fight, besides attacking and using powers."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Explained
from rules.fights.lineup import WAITING
from rules.fights.moves import (
    Ask,
    Choice,
    Move,
    Number,
    Option,
    Outlook,
    Tick,
    ask_modifier,
    options_from,
)
from rules.fights.state import Combatant
from rules.machinations.combat import (
    aim,
    attack,
    bursts,
    dying,
    harm,
    reminders,
    stings,
    supercharge,
)
from rules.machinations.combat.aim import FOE
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.states import GRIP, HELD_BY, LAID, POSITIONS, STATES, WOUNDS
from rules.machinations.content.stats import Save

GOING = {
    "on a road": 100,
    "on grass or dirt": 75,
    "in water, desert, forest, hills or tundra": 50,
    "in jungle, mountains or swamp": 25,
}
COMMANDED = "commanded"
TENDED = "tended"


def moves(scene: Arena, who: Combatant) -> Iterator[Move]:
    its = scene.profile(who)

    def simple(key: str, label: str, said: str, state: str = "", cost: int = 1) -> Move:
        return Move(key, label, partial(_take, scene, who, said, state), cost=cost)

    if who.has("aiming") < 2:
        yield simple("aim", "Aim", "takes aim", "aiming")
    if who.has("defending") < 2:
        yield simple("defend", "Defend", "defends", "defending")
    if its.ranks["snipe"] or its.ranks["ready-blow"]:
        yield simple("bide", "Bide your time", "lines up an attack", "biding-time", cost=2)
    if who.has("tripped"):
        yield Move("get-up", "Get up", partial(_get_up, scene, who), cost=1, urgent=True)
    elif not who.aboard:
        yield _moving(scene, who)
    if aim.engaged_with(scene, who):
        yield Move("break", "Break and run", partial(_break_and_run, scene, who), cost=1)
    if who.has("on-fire") or who.has("acid"):
        yield Move("douse", "Put it out", partial(_douse, scene, who), cost=2, urgent=True)
    yield from bursts.moves(scene, who)
    yield from stings.moves(scene, who)
    yield from supercharge.moves(scene, who, aim.arms(scene, who))
    if dying.medical_skill(scene, who):
        yield _first_aid(scene, who)
    if (left := its.ranks["tactical-command"] - who.marked(COMMANDED)) > 0:
        friends = [each for each in scene.standing if each.hostile == who.hostile]
        orders = [
            scene.ask_for_one("ally", "For", friends),
            *_boosts(left, "attack", "defence", "damage"),
        ]
        yield Move("command", "Tactical Command", partial(_command, scene, who), orders)
    yield Move("gather-wits", "Gather your wits", partial(_gather_wits, scene, who), cost=1)
    if who.actions > 1 and who.id in scene.state.turn:
        yield simple("wait", "Wait", "waits for a chance", WAITING.key)
    yield simple("other", "Something else", "does something else")


def struggle(scene: Arena, who: Combatant) -> Move:
    holder = scene.get(who.marked(HELD_BY))
    its = scene.profile(holder) if holder else None
    grip = its.ranks["hold"] + its.traits["coils"] + its.traits["tentacles"] if its else 0
    is_psychic = bool(who.marked(LAID + "held"))
    grip += who.marked(GRIP) * is_psychic
    notes = scene.readable_reminders({who.id: reminders.about(scene, who, reminders.WHEN_HELD)})

    def do() -> None:
        if scene.saves(who, Save.POWER, "to break free", -grip):
            scene.remove_conditions(who, "held")
        elif is_psychic:  # A power allows one try a turn.
            who.actions = 0

    outlook = partial(Outlook, scene.save_check(who, Save.POWER, -grip).odds, notes=notes)
    return Move("struggle", "Break free", do, cost=1, outlook=outlook, urgent=True)


def saving_throw(scene: Arena, who: Combatant) -> Move:
    """For whatever the GM calls for, at any time."""
    saves = [save for save in Save if save in scene.profile(who).totals]

    def outlook(save: Save, modifier: int) -> Outlook:
        total = scene.total(who, save).plus(("Modifier", modifier))
        notes = scene.situational(who, save)
        return Outlook(scene.save_odds(who, save, modifier), [(save.label, total)], notes)

    return Move(
        "save",
        "Roll a save",
        lambda save, modifier: scene.saves(who, save, "when called on", modifier),
        [
            Choice("save", "Save", [Option(each, each.label, each) for each in saves]),
            ask_modifier(),
        ],
        outlook=outlook,
    )


def luck(scene: Arena, who: Combatant) -> Move:
    def do(bonus: str, points: int) -> None:
        scene.add_condition(who, "luck", -points)
        scene.add_condition(who, f"bonus-to-{bonus}", points)
        scene.say(f"{who} spends luck, for +{points} {bonus}.", who)

    return Move("luck", "Spend luck", do, _boosts(who.has("luck"), "attack", "damage", "save"))


def _boosts(most: int, *kinds: str) -> list[Ask]:
    return [
        Choice("bonus", "On the next", options_from({kind: kind.title() for kind in kinds})),
        Number("points", "Points", 1, most, initial=1),
    ]


def _take(scene: Arena, who: Combatant, said: str, state: str) -> None:
    scene.say(f"{who} {said}.")
    if state:
        scene.add_condition(who, state)


def _get_up(scene: Arena, who: Combatant) -> None:
    scene.remove_conditions(who, "tripped")
    scene.say(f"{who} gets up.")


def _moving(scene: Arena, who: Combatant) -> Move:
    places = options_from({"": "In the open"} | {key: STATES[key].name for key in POSITIONS})
    speed = scene.speed(who)
    reach = ", ".join(f"{speed * share // 100} m {where}" for where, share in GOING.items())
    asks = [
        Choice("position", "End up", places),
        Tick("run", "Run: three times as far, for the whole turn"),
    ]
    move = Move(
        "move", "Move or take cover", partial(_move, scene, who), asks, cost=1, help=f"{reach}."
    )
    if _is_in_a_melee(scene, who):
        risk = "Leaving a melee takes a Reflexes save. If it fails, each foe has a free attack."
        move.outlook = lambda **_: Outlook(scene.save_odds(who, Save.REFLEXES), notes=[risk])
    return move


def _is_in_a_melee(scene: Arena, who: Combatant) -> bool:
    return any(map(scene.can_act, aim.engaged_with(scene, who)))


def _move(scene: Arena, who: Combatant, position: str, run: bool) -> None:
    scene.spend_actions(who, run)
    if aim.engaged_with(scene, who):
        _break_and_run(scene, who)
    if not scene.can_act(who):
        return
    scene.remove_conditions(who, *POSITIONS)
    where = f", and ends up {'in ' * (position != 'prone')}{scene.condition_name(position).lower()}"
    _take(scene, who, ("runs" if run else "moves") + where * bool(position), position)


def _gather_wits(scene: Arena, who: Combatant) -> None:
    who.initiative += 1
    scene.say(f"{who} takes stock, for +1 Initiative.")


def _break_and_run(scene: Arena, who: Combatant) -> None:
    foes = aim.engaged_with(scene, who)
    if not _is_in_a_melee(scene, who):
        scene.say(f"{who} breaks away unhindered.")
    elif not scene.saves(who, Save.REFLEXES, "to break away"):
        for foe in filter(scene.can_act, foes):
            close = [arm for arm in aim.arms(scene, foe) if not arm.strike.ranged]
            if close and not scene.fate(who):
                scene.actor = foe
                actions = foe.actions
                foe.actions = foe.actions + 1
                attack.Attack(scene, foe, close[0], who, angle="behind").make()
                scene.actor = who
                foe.actions = actions
    for each in (who, *foes):
        if each is who or each.marked(FOE) == who.id:
            each.marks.pop(FOE, None)


def _douse(scene: Arena, who: Combatant) -> None:
    if scene.saves(who, Save.REFLEXES, "to stop the burning"):
        scene.remove_conditions(who, "on-fire", "acid")


def _first_aid(scene: Arena, who: Combatant) -> Move:
    """Each patient can be tended once a round."""
    skill = dying.medical_skill(scene, who)
    patients = [
        each
        for each in scene.standing
        if each.marked(TENDED) != scene.state.round + 1
        and not (scene.profile(each).craft or scene.profile(each).traits["dead-flesh"])
        and (scene.is_dying(each) or any(map(each.has, WOUNDS)) or _is_newly_hurt(scene, each))
    ]

    def do(patient: Combatant, modifier: int) -> None:
        patient.marks[TENDED] = scene.state.round + 1
        if not scene.manages(who, skill, modifier):
            return
        if scene.is_dying(patient):
            scene.becomes(patient, "stable")
        elif _is_newly_hurt(scene, patient):
            harm.heal(scene, patient, Explained.of(("First aid", 1)))
        patient.marks.pop(harm.FRESH, None)
        scene.remove_conditions(patient, *WOUNDS)

    def outlook(patient: Combatant, modifier: int) -> Outlook:
        return Outlook(scene.skill_check(who, skill, modifier).odds)

    patients.sort(key=lambda each: (each.hostile != who.hostile, scene.life(each).current))
    asks = [scene.ask_for_one("patient", "Patient", patients), ask_modifier()]
    return Move("first-aid", "First aid", do, asks, cost=1, outlook=outlook)


def _is_newly_hurt(scene: Arena, who: Combatant) -> bool:
    """In this round or the last."""
    return bool(who.marked(harm.FRESH)) and who.marked(harm.FRESH) >= scene.state.round


def _command(scene: Arena, who: Combatant, ally: Combatant, bonus: str, points: int) -> None:
    who.mark(COMMANDED, points)
    scene.add_condition(ally, f"bonus-to-{bonus}", points)
    scene.say(f"{who} gives {ally} +{points} {bonus}.", ally)
