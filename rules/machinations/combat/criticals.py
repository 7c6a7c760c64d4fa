"""Rolling a critical hit on a craft, and what it can still do afterwards."""

from rules.dice import choose
from rules.explained import Explained
from rules.fights.state import Combatant
from rules.machinations.combat import harm
from rules.machinations.combat.arena import Arena
from rules.machinations.craft import DESTROYED
from rules.machinations.criticals import CRITICAL_TABLE, WEAPON_DESTROYED
from rules.machinations.stats import Save


def has_power(scene: Arena, craft: Combatant) -> bool:
    return not (scene.is_down(craft) or scene.fate(craft) or scene.spent(craft, "power-out"))


def is_flying(scene: Arena, craft: Combatant) -> bool:
    sheet = scene.profile(craft).craft
    is_adrift = craft.has("drifting") or scene.spent(craft, "tumbling")
    return bool(sheet and sheet.pace.value and has_power(scene, craft) and not is_adrift)


def roll(scene: Arena, craft: Combatant) -> None:
    sheet, dice, crew = scene.profile(craft).craft, scene.dice(craft, "critical"), scene.crew(craft)
    assert sheet
    critical = CRITICAL_TABLE.roll(dice)
    mounts = (f"{WEAPON_DESTROYED}:{at}" for at in range(len(sheet.goods.weapons)))
    guns, key = [each for each in mounts if not sheet.wear[each]], critical.key
    needs = {
        "hyperdrive-damaged": sheet.goods.picks("warp-drive"),
        "plating-compromised": str(sheet.armour) != "0",
        WEAPON_DESTROYED: guns,
        "shields-down": any(sheet.shields.values()),
        "cargo-deck-holed": sheet.tons,
    }
    if not needs.get(key, True):
        scene.announce(craft, f"Critical on {craft}: {critical.name}, which does not apply.")
        return
    detail = critical.summary
    if key == "cargo-deck-holed":
        detail = f"{dice(100)}% of the cargo is lost."
    elif key == "reactor-failing":
        detail = f"It explodes in {dice(100)} minutes."
    elif key == WEAPON_DESTROYED:
        key = choose(guns, dice) if guns[1:] else guns[0]
    scene.announce(craft, f"Critical on {craft}: {critical.name}. {detail}")
    if critical.lasts:
        scene.spend(craft, key, 1)
    elif key == "engine-cut-out":
        scene.give(craft, "drifting", turns=1)
    elif key == "obliterated":
        scene.set_life(craft, DESTROYED)
    elif key == "lurch":
        for each in crew:
            if not scene.saves(each, Save.REFLEXES, "as the deck lurches"):
                harm.suffer(scene, each, "A fall", 1)
    elif crew:
        victim = choose(crew, dice) if crew[1:] else crew[0]
        if not scene.saves(victim, Save.REFLEXES, "as a terminal explodes"):
            damage = Explained.of(("Terminal d12", dice(12)))
            harm.strike(scene, victim, harm.Hit(damage, ("volt",), area=True))
