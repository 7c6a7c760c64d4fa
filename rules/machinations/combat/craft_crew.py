"""Crewing a craft in a fight: the moves aboard it, lending a hand, and its turn's two ends."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Explained
from rules.fights.moves import Choice, Move, Option, Outlook, options_from
from rules.fights.state import Combatant
from rules.machinations.character.skill_ranks import skill_name
from rules.machinations.combat import (
    beams,
    chases,
    craft_criticals,
    piloting,
    sensors,
    taking_damage,
)
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import TRACTORED, USED_PREFIX
from rules.machinations.combat.piloting import FLOWN, PILOT, controls_penalty
from rules.machinations.content.stats import Save

BOOSTS = ("attack", "damage", "defence", "armour")
EMERGENCIES = {
    "fire": ("Put out the fire", "fire is out"),
    craft_criticals.BREACH: ("Seal the breach", "hull is sealed"),
    craft_criticals.REACTOR: ("Steady the reactor", "reactor is safe"),
    "power-out": ("Restore the power", "power is back"),
}
"""The criticals that a crew can deal with in a fight."""


def moves(scene: BaseFight, who: Combatant, craft: Combatant) -> Iterator[Move]:
    """Yield the moves of someone aboard a craft or, if `who` is the craft, of one with no crew."""
    has_power = craft_criticals.has_power(scene, craft)
    if piloting.flown_by(scene, craft) is who:
        if not who.marked(FLOWN):
            if scene.spent(craft, "tumbling"):
                yield piloting.righting_move(scene, who, craft)
            elif craft.has(TRACTORED) and has_power:
                yield beams.tear_free_move(scene, who, craft)
        yield from chases.moves(scene, who, craft)
        yield from piloting.overthrust_moves(scene, craft)
        yield from sensors.hiding_moves(scene, who, craft)
    if has_power:
        yield from beams.moves(scene, who, craft)
        if not who.marked(sensors.SWEPT):
            yield sensors.sweep_move(scene, who, craft)
    if who is not craft:
        yield _helping_move(scene, who, craft)


def _helping_move(scene: BaseFight, who: Combatant, craft: Combatant) -> Move:
    """Return the move that uses a skill or a save to mend the craft, or to give it a bonus."""
    profile = scene.profile(who)
    trained = [key for key, rank in profile.ranks.most_common() if rank]
    skills = [key for key in trained if scene.content.skills[key.partition(":")[0]].rolled]
    means = [
        *(
            Option(key, f"{skill_name(key, scene.content)} {profile.ranks[key]}", key, "Skills")
            for key in skills
        ),
        *(Option(save, f"{save.label} {profile.totals[save]}", save, "Saves") for save in Save),
    ]
    life = scene.life(craft)
    jobs = {key: job for key, (job, _) in EMERGENCIES.items() if scene.spent(craft, key)}
    if scene.is_dying(craft):
        jobs["stable"] = "Stop it breaking up"
    if life.current < life.maximum:
        jobs["repair"] = "Repair 1 hit point"
    jobs |= {boost: f"+1 {boost} until its next turn" for boost in BOOSTS}
    return Move(
        "help",
        "Lend a hand",
        partial(_lend_a_hand, scene, who, craft),
        [Choice("job", "To", options_from(jobs)), Choice("means", "Using", means, sticky=True)],
        cost=2,
        outlook=lambda job, means: Outlook(
            scene.save_check(who, means).odds
            if isinstance(means, Save)
            else scene.skill_check(who, means, controls_penalty(scene, craft)).odds
        ),
        help="Say how it helps. The GM decides whether that skill or save will do.",
        urgent=who.station != PILOT,
    )


def begin_turn(scene: BaseFight, craft: Combatant) -> None:
    """End the bonuses that the crew gave the craft last turn, and free its guns and beams."""
    scene.remove_conditions(craft, *(f"bonus-to-{boost}" for boost in BOOSTS))
    craft.marks = {key: n for key, n in craft.marks.items() if not key.startswith(USED_PREFIX)}
    craft.marks.pop(sensors.SWEPT, None)


def end_turn(scene: BaseFight, craft: Combatant) -> None:
    """Deal the craft's damage from fire and from breaking up, and count its reactor down."""
    if scene.spent(craft, "fire"):
        taking_damage.deal_direct(scene, craft, "Fire d4", scene.dice(craft, "fire")(4))
    if scene.is_dying(craft) and not scene.roll_save(craft, Save.TOUGHNESS, "to hold together"):
        taking_damage.deal_direct(scene, craft, "Breaking up", 1)
    if not scene.fate(craft):
        craft_criticals.count_down_reactor(scene, craft)


def after_event(scene: BaseFight, craft: Combatant) -> None:
    """End whatever it can no longer keep up: its Overthrust, its cloak, a hold on it, a chase."""
    piloting.cut_stalled_overthrust(scene, craft)
    sensors.end_impossible_concealment(scene, craft)
    beams.end_impossible_hold(scene, craft)
    chases.end_impossible_chase(scene, craft)


def end_fight(scene: BaseFight, craft: Combatant) -> None:
    """Warn of a failing reactor, and let Self Repair finish its work on one of the crew's craft."""
    craft_criticals.warn_of_reactor(scene, craft)
    life = scene.life(craft)
    is_mending = craft.item and scene.profile(craft).regenerates and not scene.spent(craft, "fire")
    if is_mending and life.minimum < life.current < life.maximum:
        taking_damage.heal(scene, craft, Explained.of(("Self Repair", life.maximum - life.current)))


def _lend_a_hand(scene: BaseFight, who: Combatant, craft: Combatant, job: str, means: str) -> None:
    """Roll the helper's skill or save and, if it passes, do the job for the craft."""
    if isinstance(means, Save):
        helped = scene.roll_save(who, means, "to lend a hand")
    else:
        helped = scene.roll_skill(who, means, controls_penalty(scene, craft))
    if not helped:
        return
    if job == "repair":
        taking_damage.heal(scene, craft, Explained.of(("Repairs", 1)))
    elif job in EMERGENCIES:
        scene.say_openly(craft, f"{craft}’s {EMERGENCIES[job][1]}.")
        craft_criticals.mend(scene, craft, job)
    else:
        scene.inflict(craft, f"bonus-to-{job}" if job in BOOSTS else job)
