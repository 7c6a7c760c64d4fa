"""Using a psi power in a fight. One without `WORKINGS` is paid for, resisted and described."""

from collections.abc import Sequence

from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.fights.moves import Choice, Move, Option, Outlook, Several, worked
from rules.fights.scene import options_for
from rules.fights.state import Combatant
from rules.machinations import recovery
from rules.machinations.combat import harm
from rules.machinations.combat.arena import Arena
from rules.machinations.powers import Power
from rules.machinations.rolls import resistance
from rules.machinations.sheet import HIT_POINTS, PSI_POINTS, Sheet
from rules.machinations.workings import WORKINGS, Working

ONE_AT_A_TIME = ("heal", "heat", "stun", "bonds", "speed", "disintegration")


def move(scene: Arena, who: Combatant, sheet: Sheet) -> Move:
    def cost(power: Power) -> dict[str, int]:
        psi = max(0, sheet.pools[PSI_POINTS].maximum - scene.spent(who, PSI_POINTS))
        return recovery.cost_of(power, psi_points=psi, hit_points=scene.life(who).current)

    def penalty(power: Power) -> int:
        return resistance(sheet, power, 0).value

    def outlook(power: Power, targets: list[Combatant]) -> Outlook:
        blood = -cost(power)[HIT_POINTS]
        notes = [power.summary, *([power.figures(sheet.level)] if power.figures else [])]
        notes += [f"Short of Psi Points, it costs {blood} hit points."] * bool(blood)
        if not (power.save and targets):
            return Outlook(notes=notes)
        return Outlook(1 - scene.save_check(targets[0], power.save, penalty(power)).odds, (), notes)

    def do(power: Power, targets: list[Combatant]) -> None:
        working, price = WORKINGS.get(power.key), cost(power)
        targets = [who] if working and working.on_self else targets
        if working and not targets:
            raise Invalid(Fault("targets", f"Choose whom {power.name} is for."))
        if targets[1:] and power.key.endswith(ONE_AT_A_TIME):
            raise Invalid(Fault("targets", f"{power.name} has one target."))
        scene.say(f"{who} uses {power.name}.")
        scene.spend(who, PSI_POINTS, -price[PSI_POINTS])
        if price[HIT_POINTS]:
            harm.suffer(scene, who, "For want of Psi Points", -price[HIT_POINTS])
        affected = [
            each
            for each in targets
            if (not working or working.applies(sheet.level, scene.profile(each).level))
            and not (
                power.save
                and scene.saves(each, power.save, f"against {power.name}", penalty(power))
            )
        ]
        if working and affected:
            _work(scene, who, sheet, power, working, affected)
        elif not working:
            scene.remind(who, [power.summary])

    asks = [
        Choice(
            "power",
            "Power",
            [Option(p.key, f"{p.name} ({p.level} psi)", p) for p in sheet.powers],
            sticky=True,
        ),
        Several("targets", "On", options_for([*scene.targets(who), who])),
    ]
    return Move("power", "Use a power", do, asks, cost=2, outlook=outlook)


def _work(
    scene: Arena,
    who: Combatant,
    sheet: Sheet,
    power: Power,
    working: Working,
    targets: Sequence[Combatant],
) -> None:
    dice = scene.dice(who, power.name)
    if working.condition:
        turns = working.duration(sheet.level, dice)
        for each in targets:
            scene.becomes(each, working.condition, turns)
        return
    amount = working.amount(sheet.level, sheet.rank("ravaging-intellect"), dice)
    if not working.heals:
        if targets[1:]:
            scene.say(f"{worked(amount)} is shared out evenly.")
        share, over = divmod(amount.value, len(targets))
        for at, each in enumerate(targets):
            damage = Explained.of((power.name, share + (at < over))) if targets[1:] else amount
            harm.strike(scene, each, harm.Hit(damage, (working.kind,), psychic=True))
    elif (its := scene.profile(patient := targets[0])).traits["dead-flesh"] or its.craft:
        scene.announce(patient, f"{patient} cannot be healed that way.")
    else:
        extra = "Patient's level", its.level * (power.key == "moderate-heal")
        harm.heal(scene, patient, amount.plus(extra))
