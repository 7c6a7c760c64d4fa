"""What each psi power does in a fight, to the targets that have failed to resist it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from rules.dice import Roller, throw
from rules.explained import Explained
from rules.fights.moves import total_with_parts
from rules.fights.state import Combatant
from rules.machinations.character.sheet import Sheet
from rules.machinations.combat import harm, mindbolt, pace
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.states import (
    AILMENTS,
    GRIP,
    HELD_BY,
    LAID,
    ZEN,
    ZEN_ATTACK,
    ZEN_POINTS,
)
from rules.machinations.content.power_effects import WORKINGS, Working
from rules.machinations.content.powers import Power
from rules.machinations.content.stats import Ability, bonus
from rules.wording import counted

KILLING_POWER = 100


@dataclass
class Casting:
    scene: Arena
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

    def rolled(self, working: Working) -> Explained:
        return working.amount(self.sheet.level, self.sheet.rank("ravaging-intellect"), self.dice)

    def lay(self, state: str, turns: int = 0, count: int = 1) -> None:
        for each in self.targets:
            self.scene.becomes(each, state, turns, count)
            each.marks[LAID + state] = self.power.level


class Talent(NamedTuple):
    work: Callable[[Casting], None]
    reach: Literal["self", "one", "many"] = "one"
    saved_later: bool = False
    """It takes hold at once, and its save is for getting free."""


def strongest_on(who: Combatant) -> tuple[int, str]:
    """The level of the highest power that is at work on it, and the state that it gave."""
    return max(((who.marked(LAID + state), state) for state in who.conditions), default=(0, ""))


def _last(working: Working, cast: Casting) -> None:
    cast.lay(working.condition, working.duration(cast.sheet.level, cast.dice))


def _hurt(working: Working, cast: Casting) -> None:
    harm.strike(
        cast.scene, cast.target, harm.Hit(cast.rolled(working), (working.kind,), psychic=True)
    )


def _bolt(cast: Casting) -> None:
    mindbolt.throw(cast.scene, cast.who, cast.rolled(WORKINGS["mindbolt"]), cast.targets)


def _heal(working: Working, cast: Casting) -> None:
    amount = cast.rolled(working)
    for each in cast.targets:
        extra = cast.scene.profile(each).level * (cast.power.key == "moderate-heal")
        _mend(cast.scene, each, amount.plus(("Patient's level", extra)))


def _mend(scene: Arena, who: Combatant, amount: Explained) -> None:
    if (its := scene.profile(who)).traits["dead-flesh"] or its.craft:
        scene.say_openly(who, f"{who} cannot be healed that way.")
    else:
        harm.heal(scene, who, amount)


def _purge(kinds: tuple[str, ...], cast: Casting) -> None:
    scene = cast.scene
    who = cast.target
    for each in scene.ailing(who, *kinds):
        scene.cure(who, [each.key])
        scene.say_openly(who, f"{who} is rid of {each.name}.")


def _pure_heal(cast: Casting) -> None:
    scene = cast.scene
    who = cast.target
    _purge(("Poison", "Disease", "Drug"), cast)
    scene.remove_conditions(who, *AILMENTS)
    scene.cure(who, {"lost-hit-point"} & {*scene.afflictions(who)})
    life = scene.life(who)
    _mend(scene, who, Explained.of((cast.power.name, life.maximum - life.current)))


def _bind(cast: Casting) -> None:
    _last(WORKINGS[cast.power.key], cast)
    cast.target.marks.pop(HELD_BY, None)
    cast.target.marks[GRIP] = cast.sheet.rank("penetrating-insight")


def _courage(cast: Casting) -> None:
    cast.lay("bonus-to-save", count=cast.sheet.level)


def _luck(cast: Casting) -> None:
    cast.lay("luck", count=cast.dice(6) + cast.sheet.level)


def _zen(cast: Casting) -> None:
    """Anyone with no class gains Hit Dice."""
    who = cast.target
    sheet = cast.scene.sheet(cast.target)
    gain = cast.dice(4)
    if sheet:
        now, *ahead = map(sheet.character_class.level, range(sheet.level, sheet.level + gain + 1))
        hardiness = bonus(sheet.abilities[Ability.CONSTITUTION].value)
        points = sum(n.hit_points or max(1, cast.dice(n.hit_die) + hardiness) for n in ahead)
        attack = ahead[-1].attack - now.attack
    else:
        points = throw(f"{gain}d8", cast.dice)
        attack = 0
    cast.lay(ZEN, cast.sheet.level)
    who.marks |= {ZEN_ATTACK: attack, ZEN_POINTS: points}
    said = f"{who} gains {gain} in level for now: +{points} hit points, and +{attack} to hit."
    cast.scene.say(said, who)


def _negate(cast: Casting) -> None:
    level, state = strongest_on(who := cast.target)
    if level:
        cast.scene.remove_conditions(who, state)
        cast.scene.say_openly(who, f"{who} is no longer {cast.scene.condition_name(state)}.")
    else:
        cast.scene.remind(cast.who, [cast.power.summary])


def _blast_intellect(cast: Casting) -> None:
    cast.lay("mind-blasted")
    cast.scene.remind(cast.target, ["Intelligence and Wisdom stay at 1 until AntiPsi undoes it."])


def _wall(cast: Casting) -> None:
    level = cast.sheet.level
    points = throw(f"{level}d12", cast.dice)
    cast.scene.say(
        f"The wall is {5 * level} m long, has {points} hit points and lasts {level} turns."
    )


def _disintegrate(cast: Casting) -> None:
    if cast.scene.profile(cast.target).craft:
        cast.scene.remind(cast.target, ["a sphere of it, 5 m in radius, is gone."])
    else:
        harm.slay(cast.scene, cast.target)


def _earthshaker(cast: Casting) -> None:
    for each in cast.targets:
        cast.scene.becomes(each, "tripped")
        harm.strike(
            cast.scene, each, harm.Hit(cast.rolled(Working("1d4")), ("impact",), psychic=True)
        )
    ruin = total_with_parts(cast.rolled(Working("7d6")))
    cast.scene.say(f"Each structure in reach, and anyone inside one, is due {ruin} damage.")


def _kill(cast: Casting) -> None:
    """The weakest go first, which kills as many as it can."""
    scene = cast.scene
    left = KILLING_POWER

    def needed(who: Combatant) -> int:
        return scene.life(who).current - scene.life(who).minimum

    for each in sorted(cast.targets, key=needed):
        if needed(each) > left or scene.profile(each).craft:
            scene.say_openly(each, f"{each} is unharmed.")
        else:
            left -= needed(each)
            harm.slay(scene, each)


def _stop_time(cast: Casting) -> None:
    turns = cast.dice(6)
    attacks = cast.scene.profile(cast.who).attacks
    cast.who.actions += turns * (1 + attacks)
    pace.set_attacks_left(cast.scene, cast.who, turns * attacks)
    cast.scene.say(f"{cast.who} has {counted(turns, 'turn')} before time moves again.")


def _plain(key: str, working: Working) -> Talent:
    work = partial(_last if working.condition else _heal if working.heals else _hurt, working)
    is_wide = key in ("sleep", "confusion", "psi-growth")
    return Talent(work, "self" if working.on_self else "many" if is_wide else "one")


_PLAIN = {
    **WORKINGS,
    **{
        key: Working(condition=key, turns=turns, on_self=True)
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
    "psi-growth": Working("1d6", heals=True),
}
TALENTS: Mapping[str, Talent] = {key: _plain(key, each) for key, each in _PLAIN.items()} | {
    "mindbolt": Talent(_bolt, "many"),
    "courage": Talent(_courage),
    "luck": Talent(_luck),
    "moment-of-zen": Talent(_zen),
    "antipsi": Talent(_negate),
    "purge-disease": Talent(partial(_purge, ("Disease",))),
    "telekinetic-bonds": Talent(_bind, saved_later=True),
    "purge-poison": Talent(partial(_purge, ("Poison",))),
    "intellect-blaster": Talent(_blast_intellect),
    "telekinetic-wall": Talent(_wall, "self"),
    "disintegration": Talent(_disintegrate),
    "pure-heal": Talent(_pure_heal),
    "earthshaker": Talent(_earthshaker, "many"),
    "kill": Talent(_kill, "many"),
    "timestop": Talent(_stop_time, "self"),
}
