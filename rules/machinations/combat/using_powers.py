"""Using a psi power in a fight: paying for it, rolling the saves, and applying its effects."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.errors import Fault, Invalid
from rules.fights.lineup import options_for
from rules.fights.moves import Choice, Move, Option, Outlook, Several
from rules.fights.state import Combatant
from rules.machinations.character import recovery
from rules.machinations.character.sheet import HIT_POINTS, PSI_POINTS
from rules.machinations.combat import taking_damage, venom_and_spines
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import AILMENTS
from rules.machinations.combat.powers import aiming, moving
from rules.machinations.combat.powers.casting import Casting, strongest_power_on
from rules.machinations.combat.powers.effects import HANDLERS, further_asks
from rules.machinations.content import power_effects as do
from rules.machinations.content.powers import Power
from rules.machinations.content.stats import Save
from rules.machinations.rolls.powers import resistance


def use_power_move(scene: BaseFight, who: Combatant) -> Move:
    """Return the move by which a character or an enemy uses one of its powers."""

    def outlook(**answers: Any) -> Outlook:
        asked = Casting(scene, who, **answers)
        # Using it ignores these targets instead, since programs have always been free to send them.
        if asked.power.aim is do.Aim.SELF and any(each is not who for each in asked.targets):
            raise Invalid(Fault("targets", f"{asked.power.name} takes no target."))
        return _outlook(_planned(asked))

    known = scene.profile(who).powers
    asks = [
        Choice(
            "power",
            "Power",
            [Option(each.key, f"{each.name} ({each.level} psi)", each) for each in known],
            sticky=True,
        ),
        Several("targets", "On", options_for(aiming.candidates(scene, who))),
        *further_asks(scene, who),
    ]
    return Move(
        "power",
        "Use a power",
        lambda **answers: _use(_planned(Casting(scene, who, **answers))),
        asks,
        cost=2,
        outlook=outlook,
    )


def _is_for_enemies(power: Power) -> bool:
    """Return whether it harms or hinders whoever it is used on."""
    given = power.effect(do.Give)
    is_resisted = power.save and not power.friends_are_willing
    hinders = power.effect(do.Jam) or (given and given.condition in AILMENTS)
    hinders = hinders or any(each.amount < 0 for each in power.adjusts)
    return bool(is_resisted or power.damage or hinders)


def _planned(asked: Casting) -> Casting:
    """Return the use with everyone whom it takes in, or raise `Invalid` if it cannot work."""
    casting = replace(asked, targets=aiming.targets_of(asked))
    for effect in casting.power.effects:
        if check := HANDLERS[type(effect)].check:
            check(effect, casting)
    return casting


def _cost(casting: Casting) -> dict[str, int]:
    """Return the change to the caster's Psi Points and hit points, or raise `Invalid`."""
    power = casting.power
    points = power.level
    if power.effect(do.CancelPower) and casting.targets:
        points = max(points, strongest_power_on(casting.target, casting.target.conditions)[0])
    if power.effect(do.Teleport):
        points += len(moving.passengers(casting))
    if (kept_up := power.effect(do.Sustain)) and casting.who.has(kept_up.condition):
        points = 0
    return recovery.cost_of(
        replace(power, level=points),
        psi_points=casting.scene.psi_left(casting.who),
        hit_points=casting.scene.life(casting.who).current,
    )


def _save_of(casting: Casting, target: Combatant) -> tuple[Save, int] | None:
    """Return the save by which the target stops the power, and its modifier, if it has one."""
    power = casting.power
    is_willing = power.friends_are_willing and target.hostile == casting.who.hostile
    if not power.save or is_willing or power.effect(do.Bind):
        return None
    against = resistance(power, casting.rank("penetrating-insight")).value
    own = casting.scene.situational_bonus(target, power.save, "psi")
    return power.save, against + own + casting.modifier


def _outlook(casting: Casting) -> Outlook:
    """Give the odds that the power takes hold. With several targets in sight, list each one's."""
    scene = casting.scene
    power = casting.power
    notes = [*filter(None, [power.summary]), *power.phrases]
    if power.figures:
        notes.append(power.figures(casting.level))
    warnings = []
    if power.effect(do.Teleport) and not casting.place:
        warnings.append("With no place chosen on a map, it takes you out of the fight.")
    if hit_points := -_cost(casting)[HIT_POINTS]:
        warnings.append(f"Short of Psi Points, it costs {hit_points} hit points.")
    chances = set[Fraction | None]()
    seen = [*filter(scene.sees, casting.targets)]
    for each in seen:
        if why := aiming.immunity(casting, each):
            chances.add(Fraction(0))
            notes.append(f"{each}: immune, being {why}.")
        elif save := _save_of(casting, each):
            chance = 1 - scene.save_odds(each, *save)
            chances.add(chance)
            if len(seen) > 1:
                notes.append(f"{each}: {float(chance):.0%}.")
        else:
            chances.add(None)
    odds = chances.pop() if len(chances) == 1 else None
    return Outlook(
        odds,
        (),
        notes,
        placing=aiming.placing(casting),
        warnings=warnings,
        is_for_friends=not _is_for_enemies(power),
    )


def _resists(casting: Casting, target: Combatant) -> bool:
    """Return whether the target is immune or passes its save."""
    scene = casting.scene
    if why := aiming.immunity(casting, target):
        scene.say(f"{target} is {why}.", target)
        return True
    if not (found := _save_of(casting, target)):
        return False
    save, modifier = found
    return casting.roll_save(target, save, "against", modifier)


def _use(casting: Casting) -> None:
    """Pay for the power, and apply its effects to whoever does not resist it."""
    scene = casting.scene
    who = casting.who
    power = casting.power
    price = _cost(casting)
    scene.say(f"{who} uses {power.name}.")
    scene.spend(who, PSI_POINTS, -price[PSI_POINTS])
    if price[HIT_POINTS]:
        taking_damage.deal_direct(scene, who, "For want of Psi Points", -price[HIT_POINTS])
    tried = casting.targets
    casting.targets = [each for each in tried if not _resists(casting, each)]
    if power.effect(do.SwapMinds) and len(casting.targets) < len(tried):
        return
    if tried and not (casting.targets or power.effect(do.Quake) or power.effect(do.Teleport)):
        return
    for effect in power.effects or [do.Prompt(power.summary)]:
        handler = HANDLERS[type(effect)]
        if casting.targets or not handler.needs_a_target:
            handler.apply(effect, casting)
    for each in casting.targets if power.range is do.Range.TOUCH else ():
        venom_and_spines.touch(scene, who, each)
    if not tried and power.on_scenery:
        casting.prompt(power.on_scenery)
    elif not tried and power.save and power.effect(do.Prompt):
        casting.prompt(f"Nobody in the fight was chosen, so roll their {power.save.label} save.")
