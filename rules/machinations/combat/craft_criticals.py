"""Rolling a critical hit on a craft, and what follows from it."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from rules.dice import choose
from rules.explained import Explained
from rules.fights.lineup import options_for
from rules.fights.moves import Move, Several
from rules.fights.state import Combatant
from rules.machinations.combat import cargo_spills, hazards, taking_damage
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import TURNS_A_MINUTE
from rules.machinations.content.stats import Save
from rules.machinations.equipment.craft_criticals import CRITICAL_TABLE, WEAPON_DESTROYED
from rules.wording import counted

BREACH = "hull-breach"
REACTOR = "reactor-failing"
COUNTDOWN = "counting-down"
UNASKED = "unasked breach"


def has_power(scene: BaseFight, craft: Combatant) -> bool:
    """Return whether the craft's engines and guns have power."""
    return not (scene.is_down(craft) or scene.fate(craft) or scene.spent(craft, "power-out"))


def is_flying(scene: BaseFight, craft: Combatant) -> bool:
    """Return whether the craft is moving under control."""
    sheet = scene.profile(craft).craft
    is_adrift = craft.has("drifting") or scene.spent(craft, "tumbling")
    return bool(sheet and sheet.speed_step.value and has_power(scene, craft) and not is_adrift)


def roll_critical(scene: BaseFight, craft: Combatant) -> None:
    """Roll on the table of critical hits for this craft, and apply the result."""
    sheet = scene.craft_sheet(craft)
    dice = scene.dice(craft, "critical")
    crew = scene.crew(craft)
    critical = CRITICAL_TABLE.roll(dice)
    mounts = (f"{WEAPON_DESTROYED}:{at}" for at in range(len(sheet.goods.weapons)))
    guns = [each for each in mounts if not sheet.wear[each]]
    key = critical.key
    needs = {
        "hyperdrive-damaged": sheet.goods.picks("warp-drive"),
        "plating-compromised": str(sheet.armour) != "0",
        WEAPON_DESTROYED: guns,
        "shields-down": any(sheet.shields.values()),
        "cargo-deck-holed": cargo_spills.has_cargo(scene, craft),
    }
    if not needs.get(key, True):
        scene.say_openly(craft, f"Critical on {craft}: {critical.name}, which does not apply.")
        return
    detail = critical.summary
    if key == "cargo-deck-holed":
        detail = cargo_spills.spill(scene, craft, dice(100))
    elif key == REACTOR:
        turns = min(TURNS_A_MINUTE * dice(100), craft.timers.pop(COUNTDOWN, 999))
        scene.add_condition(craft, COUNTDOWN, turns=turns)
        detail = f"It explodes in {_in_minutes(turns)}."
    elif key == BREACH and crew:
        craft.mark(UNASKED)
    elif key == WEAPON_DESTROYED:
        key = choose(guns, dice) if guns[1:] else guns[0]
    scene.say_openly(craft, f"Critical on {craft}: {critical.name}. {detail}")
    if critical.lasts:
        scene.spend(craft, key, 1)
    elif key == "engine-cut-out":
        scene.add_condition(craft, "drifting", turns=1)
    elif key == "obliterated":
        scene.kill(craft)
    elif key == "lurch":
        for each in crew:
            if not scene.roll_save(each, Save.REFLEXES, "as the deck lurches"):
                taking_damage.deal_direct(scene, each, "A fall", 1)
    elif crew:
        victim = choose(crew, dice) if crew[1:] else crew[0]
        if not scene.roll_save(victim, Save.REFLEXES, "as a terminal explodes"):
            damage = Explained.of(("Terminal d12", dice(12)))
            taking_damage.deal(scene, victim, taking_damage.Hit(damage, ("volt",), area=True))


def breach_moves(scene: BaseFight) -> Iterator[Move]:
    """Yield a move for each new hull breach, in which the GM says who was in that section."""
    for craft in scene.standing:
        if craft.marked(UNASKED) and scene.spent(craft, BREACH):
            caught = Several("targets", "Who was in that section", options_for(scene.crew(craft)))
            do = partial(_expose_to_vacuum, scene, craft)
            yield Move(f"breach-{craft.id}", f"Hull breach: {craft}", do, [caught], urgent=True)


def mend(scene: BaseFight, craft: Combatant, critical: str) -> None:
    """Remove a lasting critical from the craft. Sealing a breach gives the crew its air back."""
    scene.spend(craft, critical, -scene.spent(craft, critical))
    if critical == BREACH:
        for each in scene.crew(craft):
            scene.remove_conditions(each, "in-vacuum", "braced")


def count_down_reactor(scene: BaseFight, craft: Combatant) -> None:
    """Blow up a failing reactor whose time is up. Call it as the craft's turn ends."""
    if not scene.spent(craft, REACTOR):
        scene.remove_conditions(craft, COUNTDOWN)
    elif craft.timers.get(COUNTDOWN) == 1:
        scene.say_openly(craft, f"{craft}’s reactor explodes.")
        taking_damage.slay(scene, craft)


def warn_of_reactor(scene: BaseFight, craft: Combatant) -> None:
    """Say how long a failing reactor has left. Call it as the fight ends."""
    if (
        scene.spent(craft, REACTOR)
        and COUNTDOWN in craft.timers
        and scene.fate(craft) != "destroyed"
    ):
        scene.say_openly(
            craft, f"{craft}’s reactor explodes in {_in_minutes(craft.timers[COUNTDOWN])}."
        )


def _expose_to_vacuum(scene: BaseFight, craft: Combatant, targets: list[Combatant]) -> None:
    """Put those who were in the breached section in vacuum."""
    del craft.marks[UNASKED]
    for each in targets:
        hazards.depressurise(scene, each, is_warned=False)
    if not targets:
        scene.say_openly(craft, f"Nobody was in the breached section of {craft}.")


def _in_minutes(turns: int) -> str:
    """Return so many turns as whole minutes, rounded up, in words."""
    return counted(ceil(turns / TURNS_A_MINUTE), "minute")
