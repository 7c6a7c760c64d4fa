"""Using a psi power in a fight. One not in `TALENTS` is paid for, resisted and described."""

from dataclasses import replace

from rules.errors import Fault, Invalid
from rules.fights.moves import Choice, Move, Option, Outlook, Several
from rules.fights.scene import options_for
from rules.fights.state import Combatant
from rules.machinations import recovery
from rules.machinations.combat import harm
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.talents import TALENTS, Casting, strongest_on
from rules.machinations.powers import Power
from rules.machinations.rolls import resistance
from rules.machinations.sheet import HIT_POINTS, PSI_POINTS, Sheet
from rules.machinations.stats import Save
from rules.machinations.workings import WORKINGS, Working

UNAIMED = ("antipsi", "psi-growth", "disintegration", "earthshaker")
"""These can be used on the scenery instead."""


def move(scene: Arena, who: Combatant, sheet: Sheet) -> Move:
    def cost(power: Power, targets: list[Combatant]) -> dict[str, int]:
        if power.key == "antipsi" and targets:
            power = replace(power, level=max(power.level, strongest_on(targets[0])[0]))
        psi = max(0, sheet.pools[PSI_POINTS].maximum - scene.spent(who, PSI_POINTS))
        return recovery.cost_of(power, psi_points=psi, hit_points=scene.life(who).current)

    def modifier(power: Power, target: Combatant, save: Save) -> int:
        return resistance(sheet, power, 0).value + scene.edge(target, save, "psi")

    def withstands(target: Combatant, power: Power) -> bool:
        if not WORKINGS.get(power.key, Working()).applies(sheet.level, scene.profile(target).level):
            scene.announce(target, f"{target} is too strong for {power.name}.")
            return True
        if not (save := _save_against(power)):
            return False
        return scene.saves(target, save, f"against {power.name}", modifier(power, target, save))

    def outlook(power: Power, targets: list[Combatant]) -> Outlook:
        blood = -cost(power, targets)[HIT_POINTS]
        notes = [power.summary, *([power.figures(sheet.level)] if power.figures else [])]
        notes += [f"Short of Psi Points, it costs {blood} hit points."] * bool(blood)
        if not ((save := _save_against(power)) and targets):
            return Outlook(notes=notes)
        resists = scene.save_odds(targets[0], save, modifier(power, targets[0], save))
        return Outlook(1 - resists, (), notes)

    def do(power: Power, targets: list[Combatant]) -> None:
        talent, price = TALENTS.get(power.key), cost(power, targets)
        targets = [who] if talent and talent.reach == "self" else targets
        if talent and not (targets or power.key in UNAIMED):
            raise Invalid(Fault("targets", f"Choose whom {power.name} is for."))
        if talent and talent.reach == "one" and targets[1:]:
            raise Invalid(Fault("targets", f"{power.name} has one target."))
        scene.say(f"{who} uses {power.name}.")
        scene.spend(who, PSI_POINTS, -price[PSI_POINTS])
        if price[HIT_POINTS]:
            harm.suffer(scene, who, "For want of Psi Points", -price[HIT_POINTS])
        affected = [each for each in targets if not withstands(each, power)]
        if talent and (affected or power.key == "earthshaker"):
            talent.work(Casting(scene, who, sheet, power, affected))
        elif not (talent and targets):
            scene.remind(who, [power.summary])

    known = [Option(each.key, f"{each.name} ({each.level} psi)", each) for each in sheet.powers]
    asks = [
        Choice("power", "Power", known, sticky=True),
        Several("targets", "On", options_for([*scene.targets(who), who])),
    ]
    return Move("power", "Use a power", do, asks, cost=2, outlook=outlook)


def _save_against(power: Power) -> Save | None:
    return None if power.key in TALENTS and TALENTS[power.key].saved_later else power.save
