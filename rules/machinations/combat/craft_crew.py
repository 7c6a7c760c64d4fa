"""Crewing a craft in a fight: flying it, lending a hand, and what it suffers between turns."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Explained
from rules.fights.moves import Choice, Move, Option, Outlook, options_from
from rules.fights.state import Combatant
from rules.machinations.character.skill_ranks import skill_name
from rules.machinations.combat import craft_criticals, taking_damage
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.content.stats import Save

PILOT = "pilot"
CREW = "crew"
BOOSTS = ("attack", "damage", "defence", "armour")
STUNTS = {"A stunt: +1 Defence": 0, "A hard one, at -1: +2": 1, "A wild one, at -2: +3": 2}
EMERGENCIES = {
    "fire": ("Put out the fire", "fire is out"),
    craft_criticals.BREACH: ("Seal the breach", "hull is sealed"),
    craft_criticals.REACTOR: ("Steady the reactor", "reactor is safe"),
    "power-out": ("Restore the power", "power is back"),
}
"""The criticals that a crew can deal with in a fight."""


def pilot_of(scene: BaseFight, craft: Combatant) -> Combatant | None:
    """Return whoever is at the craft's controls, if anyone is."""
    return next((each for each in scene.crew(craft) if each.station == PILOT), None)


def moves(scene: BaseFight, who: Combatant, craft: Combatant) -> Iterator[Move]:
    """Yield the moves of someone aboard a craft: the pilot's stunts, and lending a hand."""
    if who.station == PILOT and not who.marked("flown"):
        if scene.spent(craft, "tumbling"):
            yield _piloting_move(scene, who, craft, "Right the craft", [])
        elif craft_criticals.is_flying(scene, craft):
            dares = [Option(str(n), label, n) for label, n in STUNTS.items()]
            yield _piloting_move(
                scene, who, craft, "Pull a stunt", [Choice("dare", "Stunt", dares)]
            )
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
    yield Move(
        "help",
        "Lend a hand",
        partial(_lend_a_hand, scene, who, craft),
        [Choice("job", "To", options_from(jobs)), Choice("means", "Using", means, sticky=True)],
        cost=2,
        outlook=lambda job, means: Outlook(
            scene.save_check(who, means).odds
            if isinstance(means, Save)
            else scene.skill_check(who, means, _controls_penalty(scene, craft)).odds
        ),
        help="Say how it helps. The GM decides whether that skill or save will do.",
        urgent=who.station != PILOT,
    )


def begin_turn(scene: BaseFight, craft: Combatant) -> None:
    """End the bonuses that the crew gave the craft last turn, and free its guns."""
    scene.remove_conditions(craft, *(f"bonus-to-{boost}" for boost in BOOSTS))
    craft.marks = {key: n for key, n in craft.marks.items() if not key.startswith("manned:")}


def end_turn(scene: BaseFight, craft: Combatant) -> None:
    """Deal the craft's damage from fire and from breaking up, and count its reactor down."""
    if scene.spent(craft, "fire"):
        taking_damage.deal_direct(scene, craft, "Fire d4", scene.dice(craft, "fire")(4))
    if scene.is_dying(craft) and not scene.roll_save(craft, Save.TOUGHNESS, "to hold together"):
        taking_damage.deal_direct(scene, craft, "Breaking up", 1)
    if not scene.fate(craft):
        craft_criticals.count_down_reactor(scene, craft)


def _controls_penalty(scene: BaseFight, craft: Combatant) -> int:
    """Return the modifier that damaged controls put on skills used aboard."""
    return -scene.spent(craft, "controls-damaged")


def _piloting_move(
    scene: BaseFight, who: Combatant, craft: Combatant, label: str, asks: list[Choice]
) -> Move:
    """Return the move that pulls a stunt or, with no `asks`, rights a tumbling craft.

    It is the way that the pilot moves this turn, so it costs no action.
    """
    sheet = scene.profile(craft).craft
    assert sheet
    skill = sheet.piloting_skills[0]

    def do(dare: int = 0) -> None:
        who.mark("flown")
        if not scene.roll_skill(who, skill, _controls_penalty(scene, craft) - dare):
            if asks and not scene.roll_save(craft, Save.REFLEXES, "to recover"):
                scene.spend(craft, "tumbling", 1)
                scene.say_openly(craft, f"{craft} tumbles out of control.")
        elif asks:
            scene.add_condition(craft, "bonus-to-defence", 1 + dare)
            scene.say_openly(craft, f"{craft} has +{1 + dare} Defence until its next turn.")
        else:
            craft_criticals.mend(scene, craft, "tumbling")
            scene.say_openly(craft, f"{craft} is under control again.")

    def outlook(dare: int = 0) -> Outlook:
        risk = ["If it fails, the craft saves Reflexes or tumbles."] if asks else []
        return Outlook(
            scene.skill_check(who, skill, _controls_penalty(scene, craft) - dare).odds, (), risk
        )

    return Move("stunt", label, do, asks, outlook=outlook, urgent=not asks, on_turn=True)


def _lend_a_hand(scene: BaseFight, who: Combatant, craft: Combatant, job: str, means: str) -> None:
    """Roll the helper's skill or save and, if it passes, do the job for the craft."""
    if isinstance(means, Save):
        helped = scene.roll_save(who, means, "to lend a hand")
    else:
        helped = scene.roll_skill(who, means, _controls_penalty(scene, craft))
    if not helped:
        return
    if job == "repair":
        taking_damage.heal(scene, craft, Explained.of(("Repairs", 1)))
    elif job in EMERGENCIES:
        scene.say_openly(craft, f"{craft}’s {EMERGENCIES[job][1]}.")
        craft_criticals.mend(scene, craft, job)
    else:
        scene.inflict(craft, f"bonus-to-{job}" if job in BOOSTS else job)
