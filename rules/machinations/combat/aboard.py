"""Craft in a fight: flying one, lending a hand, and what it suffers between turns."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Explained
from rules.fights.moves import Choice, Move, Option, Outlook, options_from
from rules.fights.state import Combatant
from rules.machinations.character.training import skill_name
from rules.machinations.combat import criticals, harm
from rules.machinations.combat.arena import Arena
from rules.machinations.content.stats import Save

PILOT = "pilot"
CREW = "crew"
BOOSTS = ("attack", "damage", "defence", "armour")
STUNTS = {"A stunt: +1 Defence": 0, "A hard one, at -1: +2": 1, "A wild one, at -2: +3": 2}
EMERGENCIES = {
    "fire": ("Put out the fire", "fire is out"),
    criticals.BREACH: ("Seal the breach", "hull is sealed"),
    criticals.REACTOR: ("Steady the reactor", "reactor is safe"),
    "power-out": ("Restore the power", "power is back"),
}
"""The criticals that a crew can deal with in a fight."""


def pilot_of(scene: Arena, craft: Combatant) -> Combatant | None:
    return next((each for each in scene.crew(craft) if each.station == PILOT), None)


def moves(scene: Arena, who: Combatant, craft: Combatant) -> Iterator[Move]:
    if who.station == PILOT and not who.marked("flown"):
        if scene.spent(craft, "tumbling"):
            yield _piloting(scene, who, craft, "Right the craft", [])
        elif criticals.is_flying(scene, craft):
            dares = [Option(str(n), label, n) for label, n in STUNTS.items()]
            yield _piloting(scene, who, craft, "Pull a stunt", [Choice("dare", "Stunt", dares)])
    its = scene.profile(who)
    skills = [
        key
        for key, rank in its.ranks.most_common()
        if rank and scene.content.skills[key.split(":")[0]].rolled
    ]
    means = [
        *(
            Option(key, f"{skill_name(key, scene.content)} {its.ranks[key]}", key, "Skills")
            for key in skills
        ),
        *(Option(save, f"{save.label} {its.totals[save]}", save, "Saves") for save in Save),
    ]
    life = scene.life(craft)
    jobs = {key: job for key, (job, _) in EMERGENCIES.items() if scene.spent(craft, key)}
    jobs |= {"stable": "Stop it breaking up"} if scene.is_dying(craft) else {}
    jobs |= {"repair": "Repair 1 hit point"} if life.current < life.maximum else {}
    jobs |= {boost: f"+1 {boost} until its next turn" for boost in BOOSTS}
    yield Move(
        "help",
        "Lend a hand",
        partial(_help, scene, who, craft),
        [Choice("job", "To", options_from(jobs)), Choice("means", "Using", means, sticky=True)],
        cost=2,
        outlook=lambda job, means: Outlook(
            scene.save_check(who, means).odds
            if isinstance(means, Save)
            else scene.skill_check(who, means, _controls(scene, craft)).odds
        ),
        help="Say how it helps. The GM decides whether that skill or save will do.",
        urgent=who.station != PILOT,
    )


def begin_turn(scene: Arena, craft: Combatant) -> None:
    scene.remove_conditions(craft, *(f"bonus-to-{boost}" for boost in BOOSTS))
    craft.marks = {key: n for key, n in craft.marks.items() if not key.startswith("manned:")}


def upkeep(scene: Arena, craft: Combatant) -> None:
    if scene.spent(craft, "fire"):
        harm.suffer(scene, craft, "Fire d4", scene.dice(craft, "fire")(4))
    if scene.is_dying(craft) and not scene.saves(craft, Save.TOUGHNESS, "to hold together"):
        harm.suffer(scene, craft, "Breaking up", 1)
    if not scene.fate(craft):
        criticals.count_down(scene, craft)


def _controls(scene: Arena, craft: Combatant) -> int:
    return -scene.spent(craft, "controls-damaged")


def _piloting(
    scene: Arena, who: Combatant, craft: Combatant, label: str, asks: list[Choice]
) -> Move:
    """It is the way that the pilot moves this turn, so it costs nothing more."""
    sheet = scene.profile(craft).craft
    assert sheet
    skill = sheet.helm[0]

    def do(dare: int = 0) -> None:
        who.mark("flown")
        if not scene.manages(who, skill, _controls(scene, craft) - dare):
            if asks and not scene.saves(craft, Save.REFLEXES, "to recover"):
                scene.spend(craft, "tumbling", 1)
                scene.say_openly(craft, f"{craft} tumbles out of control.")
        elif asks:
            scene.add_condition(craft, "bonus-to-defence", 1 + dare)
            scene.say_openly(craft, f"{craft} has +{1 + dare} Defence until its next turn.")
        else:
            criticals.mend(scene, craft, "tumbling")
            scene.say_openly(craft, f"{craft} is under control again.")

    def outlook(dare: int = 0) -> Outlook:
        risk = ["If it fails, the craft saves Reflexes or tumbles."] * bool(asks)
        return Outlook(scene.skill_check(who, skill, _controls(scene, craft) - dare).odds, (), risk)

    return Move("stunt", label, do, asks, outlook=outlook, urgent=not asks, on_turn=True)


def _help(scene: Arena, who: Combatant, craft: Combatant, job: str, means: str) -> None:
    if isinstance(means, Save):
        helped = scene.saves(who, means, "to lend a hand")
    else:
        helped = scene.manages(who, means, _controls(scene, craft))
    if not helped:
        return
    if job == "repair":
        harm.heal(scene, craft, Explained.of(("Repairs", 1)))
    elif job in EMERGENCIES:
        scene.say_openly(craft, f"{craft}’s {EMERGENCIES[job][1]}.")
        criticals.mend(scene, craft, job)
    else:
        scene.becomes(craft, f"bonus-to-{job}" if job in BOOSTS else job)
