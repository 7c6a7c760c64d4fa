"""The effects that give a condition, change one, or change the whole fight for a while."""

from rules.dice import roll_total
from rules.machinations.combat import attack_limit, hazards, visibility
from rules.machinations.combat.conditions import (
    GRIP,
    HELD_BY,
    METRES_PREFIX,
    USUAL_METRES,
    ZEN,
    ZEN_ATTACK,
    ZEN_POINTS,
)
from rules.machinations.combat.powers.casting import Casting, strongest_power_on
from rules.machinations.content import power_effects as do
from rules.machinations.content.stats import Ability, bonus
from rules.wording import counted

WEATHERS = {"": "As it is", "clear": "Any mist or fog lifts", "mist": "Mist", "fog": "Fog"}


def give(effect: do.Give, casting: Casting) -> None:
    """Roll how long the condition lasts and how strong it is, and give it to each target."""
    turns = casting.value_of(effect.turns)
    casting.inflict(effect.condition, turns, casting.value_of(effect.count, otherwise=1))
    if effect.condition in USUAL_METRES:
        metres = casting.value_of(effect.metres, otherwise=casting.metres)
        for each in casting.targets:
            each.marks[METRES_PREFIX + effect.condition] = metres


def afflict(effect: do.Afflict, casting: Casting) -> None:
    """Give each target a condition that outlasts the fight, with any damage from catching it."""
    scene = casting.scene
    condition = scene.content.conditions[effect.condition]
    for each in casting.targets:
        if condition.repeats or condition.key not in scene.afflictions(each):
            scene.afflict(each, condition)
            hazards.deal_affliction_damage(scene, each, condition)


def bind(effect: do.Bind, casting: Casting) -> None:
    """Hold each target, with the caster's Penetrating Insight against its escape."""
    casting.inflict("held", casting.value_of(effect.turns))
    for each in casting.targets:
        each.marks.pop(HELD_BY, None)
        each.marks[GRIP] = casting.rank("penetrating-insight")


def lend_levels(effect: do.LendLevels, casting: Casting) -> None:
    """Lend the target some levels' hit points and attack, or Hit Dice if it has no class."""
    who = casting.target
    sheet = casting.scene.sheet(who)
    gain = casting.value_of(effect.levels)
    if sheet:
        now, *ahead = map(sheet.character_class.level, range(sheet.level, sheet.level + gain + 1))
        constitution_bonus = bonus(sheet.abilities[Ability.CONSTITUTION].value)
        points = sum(
            n.hit_points or max(1, casting.dice(n.hit_die) + constitution_bonus) for n in ahead
        )
        attack = ahead[-1].attack - now.attack
    else:
        points = roll_total(f"{gain}d8", casting.dice)
        attack = 0
    casting.inflict(ZEN, casting.value_of(effect.turns))
    who.marks |= {ZEN_ATTACK: attack, ZEN_POINTS: points}
    said = f"{who} gains {gain} in level for now: +{points} hit points, and +{attack} to hit."
    casting.scene.tell_its_side(who, said)


def extra_turns(effect: do.ExtraTurns, casting: Casting) -> None:
    """Give the caster further turns of actions and attacks."""
    turns = casting.value_of(effect.turns)
    attacks = casting.scene.profile(casting.who).attacks
    casting.who.actions += turns * (1 + attacks)
    attack_limit.set_attacks_left(casting.scene, casting.who, turns * attacks)
    casting.scene.say(f"{casting.who} has {counted(turns, 'turn')} before time moves again.")


def sustain(effect: do.Sustain, casting: Casting) -> None:
    """Give the caster the condition that makes further uses free, unless it has it already."""
    if not casting.who.has(effect.condition):
        casting.scene.inflict(casting.who, effect.condition, casting.value_of(effect.turns))
        casting.sign(casting.who, effect.condition)


def jam(_: do.Jam, casting: Casting) -> None:
    """Jam the target's guns or, if they are jammed, put them right."""
    who = casting.target
    if who.has("jammed"):
        casting.scene.remove_conditions(who, "jammed")
        casting.scene.say_openly(who, f"{who}’s guns work again.")
    else:
        casting.scene.inflict(who, "jammed")


def cancel_power(_: do.CancelPower, casting: Casting) -> None:
    """End the strongest power on the target."""
    who = casting.target
    level, key = strongest_power_on(who, who.conditions)
    if level:
        casting.scene.remove_conditions(who, key)
        casting.scene.say_openly(who, f"{who} is no longer {casting.scene.condition_name(key)}.")
    else:
        casting.prompt(casting.power.on_scenery)


def make_permanent(_: do.MakePermanent, casting: Casting) -> None:
    """Take the timer off the strongest timed power on the target."""
    who = casting.target
    level, key = strongest_power_on(who, who.timers)
    if not level:
        casting.prompt("Ask which effect is to last. Its Psi Points are gone for good.")
        return
    del who.timers[key]
    name = casting.scene.condition_name(key)
    casting.scene.say_openly(who, f"{who}: {name}, for good.")
    lost = counted(level, "Psi Point")
    casting.prompt(f"{name} outlasts the fight. Take {lost} off {casting.who} for good.")


def change_weather(_: do.Weather, casting: Casting) -> None:
    """Lift any haze, or bring one down unless things are already harder to see."""
    scene = casting.scene
    now = visibility.current(scene)
    wanted = visibility.VISIBILITIES.get(casting.weather)
    if casting.weather == "clear" and now.is_haze:
        visibility.set_visibility(scene, visibility.CLEAR)
    elif wanted and (now.is_haze or wanted.penalty <= now.penalty):
        visibility.set_visibility(scene, wanted)
