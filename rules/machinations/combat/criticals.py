"""Rolling a critical hit on a craft, and what follows from it."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from rules.dice import choose
from rules.explained import Explained
from rules.fights.lineup import options_for
from rules.fights.moves import Move, Several
from rules.fights.state import Combatant
from rules.machinations.combat import harm, hazards
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.states import TURNS_A_MINUTE
from rules.machinations.content.stats import Save
from rules.machinations.equipment.craft_criticals import CRITICAL_TABLE, WEAPON_DESTROYED
from rules.wording import counted

BREACH = "hull-breach"
REACTOR = "reactor-failing"
COUNTDOWN = "counting-down"
UNASKED = "unasked breach"


def has_power(scene: Arena, craft: Combatant) -> bool:
    return not (scene.is_down(craft) or scene.fate(craft) or scene.spent(craft, "power-out"))


def is_flying(scene: Arena, craft: Combatant) -> bool:
    sheet = scene.profile(craft).craft
    is_adrift = craft.has("drifting") or scene.spent(craft, "tumbling")
    return bool(sheet and sheet.pace.value and has_power(scene, craft) and not is_adrift)


def roll(scene: Arena, craft: Combatant) -> None:
    sheet = scene.profile(craft).craft
    dice = scene.dice(craft, "critical")
    crew = scene.crew(craft)
    assert sheet
    critical = CRITICAL_TABLE.roll(dice)
    mounts = (f"{WEAPON_DESTROYED}:{at}" for at in range(len(sheet.goods.weapons)))
    guns = [each for each in mounts if not sheet.wear[each]]
    key = critical.key
    needs = {
        "hyperdrive-damaged": sheet.goods.picks("warp-drive"),
        "plating-compromised": str(sheet.armour) != "0",
        WEAPON_DESTROYED: guns,
        "shields-down": any(sheet.shields.values()),
        "cargo-deck-holed": sheet.tons,
    }
    if not needs.get(key, True):
        scene.say_openly(craft, f"Critical on {craft}: {critical.name}, which does not apply.")
        return
    detail = critical.summary
    if key == "cargo-deck-holed":
        share = dice(100)
        detail = (
            f"{share}% of the cargo is lost: {sheet.tons * share / 100:,.10g} tons of a full hold."
        )
    elif key == REACTOR:
        turns = min(TURNS_A_MINUTE * dice(100), craft.timers.pop(COUNTDOWN, 999))
        scene.add_condition(craft, COUNTDOWN, turns=turns)
        detail = f"It explodes in {_minutes(turns)}."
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
            if not scene.saves(each, Save.REFLEXES, "as the deck lurches"):
                harm.suffer(scene, each, "A fall", 1)
    elif crew:
        victim = choose(crew, dice) if crew[1:] else crew[0]
        if not scene.saves(victim, Save.REFLEXES, "as a terminal explodes"):
            damage = Explained.of(("Terminal d12", dice(12)))
            harm.strike(scene, victim, harm.Hit(damage, ("volt",), area=True))


def breaches(scene: Arena) -> Iterator[Move]:
    """The GM says who was in the section that was holed."""
    for craft in scene.standing:
        if craft.marked(UNASKED) and scene.spent(craft, BREACH):
            caught = Several("targets", "Who was in that section", options_for(scene.crew(craft)))
            do = partial(_vent, scene, craft)
            yield Move(f"breach-{craft.id}", f"Hull breach: {craft}", do, [caught], urgent=True)


def mend(scene: Arena, craft: Combatant, critical: str) -> None:
    scene.spend(craft, critical, -scene.spent(craft, critical))
    for each in scene.crew(craft) if critical == BREACH else ():
        scene.remove_conditions(each, "in-vacuum", "braced")


def count_down(scene: Arena, craft: Combatant) -> None:
    """At the end of its turn."""
    if not scene.spent(craft, REACTOR):
        scene.remove_conditions(craft, COUNTDOWN)
    elif craft.timers.get(COUNTDOWN) == 1:
        scene.say_openly(craft, f"{craft}’s reactor explodes.")
        harm.slay(scene, craft)


def warn(scene: Arena, craft: Combatant) -> None:
    """At the end of the fight."""
    if (
        scene.spent(craft, REACTOR)
        and COUNTDOWN in craft.timers
        and scene.fate(craft) != "destroyed"
    ):
        scene.say_openly(
            craft, f"{craft}’s reactor explodes in {_minutes(craft.timers[COUNTDOWN])}."
        )


def _vent(scene: Arena, craft: Combatant, targets: list[Combatant]) -> None:
    del craft.marks[UNASKED]
    for each in targets:
        hazards.depressurise(scene, each, is_warned=False)
    if not targets:
        scene.say_openly(craft, f"Nobody was in the breached section of {craft}.")


def _minutes(turns: int) -> str:
    return counted(ceil(turns / TURNS_A_MINUTE), "minute")
