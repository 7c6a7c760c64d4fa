"""Using a psi power in a fight. One not in `POWER_EFFECTS` is paid for, resisted and described."""

from dataclasses import replace
from fractions import Fraction

from rules.errors import Fault, Invalid
from rules.fights.lineup import options_for
from rules.fights.moves import Choice, Move, Option, Outlook, Several, Tick, asks_among
from rules.fights.state import Combatant
from rules.machinations.character import recovery
from rules.machinations.character.sheet import HIT_POINTS, PSI_POINTS, Sheet
from rules.machinations.combat import taking_damage
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.power_effects import POWER_EFFECTS, Casting, strongest_power_on
from rules.machinations.content.power_dice import POWER_DICE, PowerDice
from rules.machinations.content.powers import Power
from rules.machinations.content.stats import Save
from rules.machinations.rolls.sheet_rolls import resistance

NEED_NO_TARGET = ("antipsi", "psi-growth", "disintegration", "earthshaker")
"""These can be used on the scenery instead."""
FOR_CREATURES = ("sleep", "stun", "confusion")


def use_power_move(scene: BaseFight, who: Combatant, sheet: Sheet) -> Move:
    """Return the move that pays for a power, rolls the targets' saves and applies it."""

    def cost(power: Power, targets: list[Combatant]) -> dict[str, int]:
        """Return the change to the caster's Psi Points and hit points."""
        if power.key == "antipsi" and targets:
            power = replace(power, level=max(power.level, strongest_power_on(targets[0])[0]))
        psi = max(0, sheet.pools[PSI_POINTS].maximum - scene.spent(who, PSI_POINTS))
        return recovery.cost_of(power, psi_points=psi, hit_points=scene.life(who).current)

    def save_modifier(power: Power, target: Combatant, save: Save) -> int:
        """Return the modifier to the target's save, from the caster's skill and its own traits."""
        return resistance(sheet, power, 0).value + scene.situational_bonus(target, save, "psi")

    def immunity(target: Combatant, power: Power, plants: bool) -> str:
        """Return why the power cannot touch the target at all, or "" if it can."""
        profile = scene.profile(target)
        if profile.craft and power.key in FOR_CREATURES:
            return "no creature"
        if not POWER_DICE.get(power.key, PowerDice()).applies(sheet.level, profile.level):
            return f"too strong for {power.name}"
        if power.key == "psi-growth" and not (plants or profile.is_plant):
            return "no plant"
        return ""

    def resists(target: Combatant, power: Power, plants: bool) -> bool:
        """Return whether the target is immune or passes its save."""
        if why := immunity(target, power, plants):
            scene.say_openly(target, f"{target} is {why}.")
            return True
        if not (save := _save_against(power)):
            return False
        return scene.roll_save(
            target, save, f"against {power.name}", save_modifier(power, target, save)
        )

    def outlook(power: Power, targets: list[Combatant], plants: bool = False) -> Outlook:
        """Give the odds that the power takes hold. With several targets, list each one's."""
        hit_points = -cost(power, targets)[HIT_POINTS]
        notes = [power.summary]
        if power.figures:
            notes.append(power.figures(sheet.level))
        if hit_points:
            notes.append(f"Short of Psi Points, it costs {hit_points} hit points.")
        save = _save_against(power)
        chances = set[Fraction | None]()
        for each in targets:
            if why := immunity(each, power, plants):
                chances.add(Fraction(0))
                notes.append(f"{each}: immune, being {why}.")
            elif save:
                chance = 1 - scene.save_odds(each, save, save_modifier(power, each, save))
                chances.add(chance)
                if len(targets) > 1:
                    notes.append(f"{each}: {float(chance):.0%}.")
            else:
                chances.add(None)
        return Outlook(chances.pop() if len(chances) == 1 else None, (), notes)

    def do(power: Power, targets: list[Combatant], plants: bool = False) -> None:
        effect = POWER_EFFECTS.get(power.key)
        price = cost(power, targets)
        targets = [who] if effect and effect.reach == "self" else targets
        if effect and not (targets or power.key in NEED_NO_TARGET):
            raise Invalid(Fault("targets", f"Choose whom {power.name} is for."))
        if effect and effect.reach == "one" and targets[1:]:
            raise Invalid(Fault("targets", f"{power.name} has one target."))
        scene.say(f"{who} uses {power.name}.")
        scene.spend(who, PSI_POINTS, -price[PSI_POINTS])
        if price[HIT_POINTS]:
            taking_damage.deal_direct(scene, who, "For want of Psi Points", -price[HIT_POINTS])
        affected = [each for each in targets if not resists(each, power, plants)]
        if effect and (affected or power.key == "earthshaker"):
            effect.work(Casting(scene, who, sheet, power, affected))
        elif not (effect and targets):
            scene.remind(who, [power.summary])

    known = [Option(each.key, f"{each.name} ({each.level} psi)", each) for each in sheet.powers]
    can_grow = any(each.key == "psi-growth" for each in sheet.powers)
    asks = asks_among(
        Choice("power", "Power", known, sticky=True),
        Several("targets", "On", options_for([*scene.targets(who), who])),
        can_grow and scene.seat.is_gm and Tick("plants", "For Psi-Growth, they are all plant life"),
    )
    return Move("power", "Use a power", do, asks, cost=2, outlook=outlook)


def _save_against(power: Power) -> Save | None:
    """Return the save that stops the power from taking hold, if there is one."""
    return (
        None if power.key in POWER_EFFECTS and POWER_EFFECTS[power.key].saved_later else power.save
    )
