"""What the tracker shows of a combatant, and lets the GM set."""

from collections.abc import Iterator
from functools import partial

from rules.fights.counts import ManualCount
from rules.fights.state import Combatant
from rules.machinations.character.sheet import PSI_POINTS, STABLE
from rules.machinations.combat import actions, harm, pace, reminders
from rules.machinations.combat.aim import FOE
from rules.machinations.combat.arena import Arena
from rules.machinations.content.stats import Stat
from rules.wording import counted

DISABLING = ("blinded", "comatose")
"""The injuries that change a turn in a way that no figure shows."""


def labels(scene: Arena, who: Combatant, conditions: list[str]) -> list[str]:
    craft = scene.profile(who).craft
    state = ""
    if scene.is_dying(who):
        state = "Breaking up" if craft else "Dying"
    elif who.character and who.marked(harm.FELL) and not scene.fate(who):
        state = "Injury to come"
    ailing = [each.name for each in scene.ailing(who, "Poison", "Disease") if who.character]
    if who.character:
        ailing += [scene.condition_name(key) for key in DISABLING if key in scene.afflictions(who)]
    scars = [each.name for each in craft.scars.values()] if craft else []
    stable = "Stable" if scene.spent(who, STABLE) and not scene.fate(who) else ""
    return [*filter(None, [state, who.station.title(), stable]), *conditions, *ailing, *scars]


def figures(scene: Arena, who: Combatant) -> Iterator[str]:
    its = scene.profile(who)
    sheet = scene.sheet(who)
    close, ranged = (
        scene.total(who, stat).value for stat in (Stat.CLOSE_DEFENCE, Stat.RANGED_DEFENCE)
    )
    if its.craft:
        yield from (f"Scale {its.scale}", its.craft.speed, f"Defence {ranged}")
    else:
        yield from (f"Defence {close} close, {ranged} ranged", f"{scene.speed(who)} m")
    if pace.is_limited(scene, who) and scene.can_act(who) and who.actions:
        yield f"{counted(pace.attacks_left(scene, who), 'attack')} left"
    if str(its.armour) != "0":
        yield f"Armour {its.armour}"
    if its.shield:
        yield f"Forcefield {max(0, its.shield - who.marked('Forcefield'))}/{its.shield}"
    if sheet and sheet.powers:
        most = sheet.pools[PSI_POINTS].maximum
        yield f"Psi {max(0, most - scene.spent(who, PSI_POINTS))}/{most}"


def on_its_turn(scene: Arena, who: Combatant) -> list[str]:
    its = scene.profile(who)
    tricks = ("overthrust", "cloaking-device", "stealth", "tractor-beam", "repulsor-beam")
    fitted = [extra for extra, _ in its.craft.goods.picked] if its.craft else []
    return [
        *its.notes,
        *reminders.about(scene, who, reminders.ON_ITS_TURN),
        *(f"{extra.name}. {extra.summary}" for extra in fitted if extra.key in tricks),
    ]


def dials(scene: Arena, who: Combatant) -> Iterator[ManualCount]:
    its = scene.profile(who)
    sheet = scene.sheet(who)

    def mark(key: str, label: str, most: int = 1) -> ManualCount:
        now = min(most, who.marked(key))
        return ManualCount(label, now, most, lambda n: who.mark(key, n - who.marked(key)))

    if block := who.stats.get("block"):
        yield ManualCount(
            "Most hit points", its.hit_points, 9999, lambda n: block.update(hit_points=max(1, n))
        )
    if sheet:
        yield scene.manual_count(
            who, PSI_POINTS, "Psi Points spent", sheet.pools[PSI_POINTS].maximum
        )
        yield mark(harm.FELL, "Injuries to come")
        if scene.is_down(who):
            yield scene.manual_count(who, STABLE, "Stable", 1)
    if pace.is_limited(scene, who):
        left = pace.attacks_left(scene, who)
        yield ManualCount(
            "Attacks left", left, max(99, left), partial(pace.set_attacks_left, scene, who)
        )
    if its.shield:
        yield mark("Forcefield", "Forcefield used", its.shield)
    if points := its.ranks["tactical-command"]:
        yield mark(actions.COMMANDED, "Tactical Command used", points)
    for key in (key for key in who.marks if key.startswith("used:")):
        yield mark(key, f"{key.removeprefix('used:')} used")
    if who.marked(FOE):
        yield mark(FOE, "In a melee")
    for key, scar in its.craft.scars.items() if its.craft else ():
        yield scene.manual_count(who, key, scar.name, 9)
