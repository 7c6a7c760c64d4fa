"""What the tracker shows of a combatant, and lets the GM set."""

from collections.abc import Iterator
from functools import partial

from rules.fights.life_and_conditions import ManualCount
from rules.fights.state import Combatant
from rules.machinations.character.sheet import PSI_POINTS, STABLE
from rules.machinations.combat import (
    actions,
    allegiance,
    attack_limit,
    beams,
    chases,
    force_walls,
    piloting,
    reminders,
    sensors,
    taking_damage,
)
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.melee import FOE
from rules.machinations.content.effects import Reminder
from rules.machinations.content.stats import Stat
from rules.wording import counted

DISABLING = ("blinded", "comatose")
"""The injuries that change a turn in a way that no figure shows."""


def labels(scene: BaseFight, who: Combatant, conditions: list[str]) -> list[str]:
    """Return what everyone can see of it: whether it is dying, its station and its conditions."""
    craft = scene.profile(who).craft
    state = ""
    if scene.is_dying(who):
        state = "Breaking up" if craft else "Dying"
    elif who.character and who.marked(taking_damage.FELL) and not scene.fate(who):
        state = "Injury to come"
    ailing = [
        each.name for each in scene.afflictions_of_kind(who, "Poison", "Disease") if who.character
    ]
    if who.character:
        ailing += [scene.condition_name(key) for key in DISABLING if key in scene.afflictions(who)]
    flying = _craft_labels(scene, who) if craft else ()
    stable = "Stable" if scene.spent(who, STABLE) and not scene.fate(who) else ""
    return [*filter(None, [state, who.station.title(), stable]), *conditions, *ailing, *flying]


def _craft_labels(scene: BaseFight, craft: Combatant) -> Iterator[str]:
    """Yield whom a craft chases, holds or has lost, unless they are hidden, and its criticals."""
    ties = [
        ("Chasing", chases.quarry_of(scene, craft)),
        ("Holding", beams.held_by(scene, craft)),
        *(("Shaken off by", each) for each in chases.lost_by(scene, craft)),
    ]
    for how, other in ties:
        if other and not (scene.is_hidden(other) or scene.fate(other)):
            yield f"{how} {other}"
    yield from (each.name for each in scene.craft_sheet(craft).criticals.values())


def figures(scene: BaseFight, who: Combatant) -> Iterator[str]:
    """Yield its Defences, speed, armour and so on, in short phrases."""
    profile = scene.profile(who)
    close, ranged = (
        scene.total(who, stat).value for stat in (Stat.CLOSE_DEFENCE, Stat.RANGED_DEFENCE)
    )
    if profile.craft:
        yield from (f"Scale {profile.scale}", piloting.speed_name(scene, who), f"Defence {ranged}")
        if bonus := sum(amount for _, amount in sensors.modifiers(scene, who)):
            yield f"Sensors {bonus:+}"
        if profile.ranks["stealth"]:
            yield f"Stealth {profile.ranks['stealth']}"
        if profile.regenerates:
            yield "Self Repair"
    else:
        yield f"Defence {close} close, {ranged} ranged"
        yield f"{'Flies ' if scene.is_flying(who) else ''}{scene.speed(who)} m"
    if attack_limit.is_limited(scene, who) and scene.can_act(who) and who.actions:
        yield f"{counted(attack_limit.attacks_left(scene, who), 'attack')} left"
    if str(profile.armour) != "0":
        yield f"Armour {profile.armour}"
    if profile.shield:
        yield f"Forcefield {max(0, profile.shield - who.marked('Forcefield'))}/{profile.shield}"
    if profile.powers:
        yield f"Psi {scene.psi_left(who)}/{profile.psi_points}"
    if points := who.marked(force_walls.POINTS):
        yield f"Wall {points}"


def turn_reminders(scene: BaseFight, who: Combatant) -> list[str]:
    """Return what it can do on its turn that the tracker does not apply.

    The GM's notes on an enemy stay secret while a player runs it.
    """
    is_secret = who.marked(allegiance.BORROWED) and not scene.seat.is_gm
    notes = () if is_secret else scene.profile(who).notes
    own = dict.fromkeys(() if is_secret else scene.profile(who).tally.of(Reminder))
    return [
        *notes,
        *reminders.about(scene, who, reminders.ON_ITS_TURN),
        *(f"{source}: {reminder}" for source, reminder in own),
    ]


def manual_counts(scene: BaseFight, who: Combatant) -> Iterator[ManualCount]:
    """Yield each count of its that the GM can set by hand."""
    profile = scene.profile(who)
    sheet = scene.sheet(who)

    def count_for_mark(key: str, label: str, most: int = 1) -> ManualCount:
        """Return a count by which the GM sets one of its marks."""
        now = min(most, who.marked(key))
        return ManualCount(label, now, most, lambda n: who.mark(key, n - who.marked(key)))

    if block := who.stats.get("block"):
        yield ManualCount(
            "Most hit points",
            profile.hit_points,
            9999,
            lambda n: block.update(hit_points=max(1, n)),
        )
    if sheet or profile.powers:
        yield scene.manual_count(who, PSI_POINTS, "Psi Points spent", profile.psi_points)
    if who.has(force_walls.WALL):
        yield count_for_mark(force_walls.POINTS, "Wall hit points", 9999)
    if sheet:
        yield count_for_mark(taking_damage.FELL, "Injuries to come")
        if scene.is_down(who):
            yield scene.manual_count(who, STABLE, "Stable", 1)
    if attack_limit.is_limited(scene, who):
        left = attack_limit.attacks_left(scene, who)
        yield ManualCount(
            "Attacks left", left, max(99, left), partial(attack_limit.set_attacks_left, scene, who)
        )
    if profile.shield:
        yield count_for_mark("Forcefield", "Forcefield used", profile.shield)
    if points := profile.ranks["tactical-command"]:
        yield count_for_mark(actions.COMMANDED, "Tactical Command used", points)
    for key in (key for key in who.marks if key.startswith("used:")):
        yield count_for_mark(key, f"{key.removeprefix('used:')} used")
    if who.marked(FOE):
        yield count_for_mark(FOE, "In a melee")
    if profile.craft:
        for key, critical in profile.craft.criticals.items():
            yield scene.manual_count(who, key, critical.name, 9)
