"""What each psi power does in a fight, to the targets that have failed to resist it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from rules.dice import Roller, roll_total
from rules.explained import Explained
from rules.fights.moves import total_with_parts
from rules.fights.state import Combatant
from rules.machinations.character.sheet import Sheet
from rules.machinations.combat import attack_limit, mindbolt, taking_damage
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import (
    AILMENTS,
    GRIP,
    HELD_BY,
    POWER_LEVEL_PREFIX,
    ZEN,
    ZEN_ATTACK,
    ZEN_POINTS,
)
from rules.machinations.content.power_dice import POWER_DICE, PowerDice
from rules.machinations.content.powers import Power
from rules.machinations.content.stats import Ability, bonus
from rules.wording import counted

KILLING_POWER = 100


@dataclass
class Casting:
    """One use of a power, with the targets that it has taken hold of."""

    scene: BaseFight
    who: Combatant
    sheet: Sheet
    power: Power
    targets: list[Combatant]

    @property
    def target(self) -> Combatant:
        return self.targets[0]

    @property
    def dice(self) -> Roller:
        return self.scene.dice(self.who, self.power.name)

    def roll_amount(self, dice: PowerDice) -> Explained:
        """Roll the power's damage or healing."""
        return dice.amount(self.sheet.level, self.sheet.rank("ravaging-intellect"), self.dice)

    def inflict(self, state: str, turns: int = 0, count: int = 1) -> None:
        """Give each target a condition, and note the power's level for AntiPsi."""
        for each in self.targets:
            self.scene.inflict(each, state, turns, count)
            each.marks[POWER_LEVEL_PREFIX + state] = self.power.level


class PowerEffect(NamedTuple):
    """What a power does in a fight, and how many it can be used on."""

    work: Callable[[Casting], None]
    reach: Literal["self", "one", "many"] = "one"
    saved_later: bool = False
    """It takes hold at once, and its save is for getting free."""


def strongest_power_on(who: Combatant) -> tuple[int, str]:
    """Return the level of the highest power at work on it, and the condition that it gave."""
    return max(
        ((who.marked(POWER_LEVEL_PREFIX + state), state) for state in who.conditions),
        default=(0, ""),
    )


def _give_timed_condition(dice: PowerDice, casting: Casting) -> None:
    """Roll how long the power lasts, and give each target its condition."""
    casting.inflict(dice.condition, dice.duration(casting.sheet.level, casting.dice))


def _deal_damage(dice: PowerDice, casting: Casting) -> None:
    """Roll the power's damage, and deal it to its target."""
    taking_damage.deal(
        casting.scene,
        casting.target,
        taking_damage.Hit(casting.roll_amount(dice), (dice.kind,), psychic=True),
    )


def _mindbolt(casting: Casting) -> None:
    """Roll a Mindbolt's damage, to deal or divide."""
    mindbolt.cast(
        casting.scene, casting.who, casting.roll_amount(POWER_DICE["mindbolt"]), casting.targets
    )


def _heal(dice: PowerDice, casting: Casting) -> None:
    """Roll the power's healing once, and heal each target by that."""
    amount = casting.roll_amount(dice)
    for each in casting.targets:
        extra = casting.scene.profile(each).level if casting.power.key == "moderate-heal" else 0
        _heal_if_alive(casting.scene, each, amount.plus(("Patient's level", extra)))


def _heal_if_alive(scene: BaseFight, who: Combatant, amount: Explained) -> None:
    """Heal it, unless it is a craft or has Dead Flesh."""
    profile = scene.profile(who)
    if profile.traits["dead-flesh"] or profile.craft:
        scene.say_openly(who, f"{who} cannot be healed that way.")
    else:
        taking_damage.heal(scene, who, amount)


def _purge(kinds: tuple[str, ...], casting: Casting) -> None:
    """Cure the target of every affliction of these kinds."""
    scene = casting.scene
    who = casting.target
    for each in scene.afflictions_of_kind(who, *kinds):
        scene.cure(who, [each.key])
        scene.say_openly(who, f"{who} is rid of {each.name}.")


def _pure_heal(casting: Casting) -> None:
    """Cure the target of everything, and give back all its hit points."""
    scene = casting.scene
    who = casting.target
    _purge(("Poison", "Disease", "Drug"), casting)
    scene.remove_conditions(who, *AILMENTS)
    scene.cure(who, {"lost-hit-point"} & {*scene.afflictions(who)})
    life = scene.life(who)
    _heal_if_alive(scene, who, Explained.of((casting.power.name, life.maximum - life.current)))


def _telekinetic_bonds(casting: Casting) -> None:
    """Hold the target, with the caster's Penetrating Insight against its escape."""
    _give_timed_condition(POWER_DICE[casting.power.key], casting)
    casting.target.marks.pop(HELD_BY, None)
    casting.target.marks[GRIP] = casting.sheet.rank("penetrating-insight")


def _courage(casting: Casting) -> None:
    """Add the caster's level to the target's next save."""
    casting.inflict("bonus-to-save", count=casting.sheet.level)


def _luck(casting: Casting) -> None:
    """Give the target a d6 and the caster's level in points of luck."""
    casting.inflict("luck", count=casting.dice(6) + casting.sheet.level)


def _moment_of_zen(casting: Casting) -> None:
    """Lend the target d4 levels' hit points and attack, or Hit Dice if it has no class."""
    who = casting.target
    sheet = casting.scene.sheet(casting.target)
    gain = casting.dice(4)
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
    casting.inflict(ZEN, casting.sheet.level)
    who.marks |= {ZEN_ATTACK: attack, ZEN_POINTS: points}
    said = f"{who} gains {gain} in level for now: +{points} hit points, and +{attack} to hit."
    casting.scene.say(said, who)


def _antipsi(casting: Casting) -> None:
    """End the strongest power on the target."""
    who = casting.target
    level, state = strongest_power_on(who)
    if level:
        casting.scene.remove_conditions(who, state)
        casting.scene.say_openly(who, f"{who} is no longer {casting.scene.condition_name(state)}.")
    else:
        casting.scene.remind(casting.who, [casting.power.summary])


def _intellect_blaster(casting: Casting) -> None:
    """Bring the target's Logic and Will saves down to 1."""
    casting.inflict("mind-blasted")
    casting.scene.remind(
        casting.target, ["Intelligence and Wisdom stay at 1 until AntiPsi undoes it."]
    )


def _telekinetic_wall(casting: Casting) -> None:
    """Roll the wall's hit points, and log its size."""
    level = casting.sheet.level
    points = roll_total(f"{level}d12", casting.dice)
    casting.scene.say(
        f"The wall is {5 * level} m long, has {points} hit points and lasts {level} turns."
    )


def _disintegrate(casting: Casting) -> None:
    """Kill the target. A craft only loses a piece, which is left to the GM."""
    if casting.scene.profile(casting.target).craft:
        casting.scene.remind(casting.target, ["a sphere of it, 5 m in radius, is gone."])
    else:
        taking_damage.slay(casting.scene, casting.target)


def _earthshaker(casting: Casting) -> None:
    """Trip and hurt each target, and log the damage to structures."""
    for each in casting.targets:
        casting.scene.inflict(each, "tripped")
        taking_damage.deal(
            casting.scene,
            each,
            taking_damage.Hit(casting.roll_amount(PowerDice("1d4")), ("impact",), psychic=True),
        )
    ruin = total_with_parts(casting.roll_amount(PowerDice("7d6")))
    casting.scene.say(f"Each structure in reach, and anyone inside one, is due {ruin} damage.")


def _kill(casting: Casting) -> None:
    """Kill targets worth up to 100 hit points in all, the weakest first."""
    scene = casting.scene
    left = KILLING_POWER

    def hit_points_to_kill(who: Combatant) -> int:
        return scene.life(who).current - scene.life(who).minimum

    for each in sorted(casting.targets, key=hit_points_to_kill):
        if hit_points_to_kill(each) > left or scene.profile(each).craft:
            scene.say_openly(each, f"{each} is unharmed.")
        else:
            left -= hit_points_to_kill(each)
            taking_damage.slay(scene, each)


def _stop_time(casting: Casting) -> None:
    """Give the caster d6 further turns of actions and attacks."""
    turns = casting.dice(6)
    attacks = casting.scene.profile(casting.who).attacks
    casting.who.actions += turns * (1 + attacks)
    attack_limit.set_attacks_left(casting.scene, casting.who, turns * attacks)
    casting.scene.say(f"{casting.who} has {counted(turns, 'turn')} before time moves again.")


def _effect_from_dice(key: str, dice: PowerDice) -> PowerEffect:
    """Return the effect of a power that only deals damage, heals or gives a condition."""
    work = partial(_heal if dice.heals else _deal_damage, dice)
    if dice.condition:
        work = partial(_give_timed_condition, dice)
    if dice.on_self:
        return PowerEffect(work, "self")
    return PowerEffect(work, "many" if key in ("sleep", "confusion", "psi-growth") else "one")


_SIMPLE_POWERS = {
    **POWER_DICE,
    **{
        key: PowerDice(condition=key, turns=turns, on_self=True)
        for key, turns in (
            ("silence", "{twice}"),
            ("temperature-control", "{level}"),
            ("flight", "{level}"),
            ("psi-breath", "{twice}+{twice}+{twice}"),
            ("iron-mind", "{level}"),
            ("mind-blank", "0"),
            ("stasis", "0"),
        )
    },
    "psi-growth": PowerDice("1d6", heals=True),
}
POWER_EFFECTS: Mapping[str, PowerEffect] = {
    key: _effect_from_dice(key, each) for key, each in _SIMPLE_POWERS.items()
} | {
    "mindbolt": PowerEffect(_mindbolt, "many"),
    "courage": PowerEffect(_courage),
    "luck": PowerEffect(_luck),
    "moment-of-zen": PowerEffect(_moment_of_zen),
    "antipsi": PowerEffect(_antipsi),
    "purge-disease": PowerEffect(partial(_purge, ("Disease",))),
    "telekinetic-bonds": PowerEffect(_telekinetic_bonds, saved_later=True),
    "purge-poison": PowerEffect(partial(_purge, ("Poison",))),
    "intellect-blaster": PowerEffect(_intellect_blaster),
    "telekinetic-wall": PowerEffect(_telekinetic_wall, "self"),
    "disintegration": PowerEffect(_disintegrate),
    "pure-heal": PowerEffect(_pure_heal),
    "earthshaker": PowerEffect(_earthshaker, "many"),
    "kill": PowerEffect(_kill, "many"),
    "timestop": PowerEffect(_stop_time, "self"),
}
