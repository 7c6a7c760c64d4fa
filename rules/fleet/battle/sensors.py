"""The Sensors phase: scanning, what a scan tells, and electronic warfare."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Part
from rules.fights.moves import Choice, Move, Option
from rules.fleet.battle.rolled_moves import opposing_roll, rolled_move
from rules.fleet.battle.scene import Decision, Scene
from rules.fleet.battle.state import Contest, Intel, Questions, Roll, Ship, Unit
from rules.fleet.skills import SKILLS
from rules.wording import counted

MOST_QUESTIONS = 12


def in_range(scene: Scene, ship: Ship, system: str = "sensors") -> list[Option]:
    """Return the enemy ships that its sensors reach, or that its sensor drones do."""
    return scene.targets(ship.unit, 0, ship.sheet.rating(system) if system == "sensors" else 1)


def moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    """Yield Scan and Electronic warfare, for the ship's own sensors and for any drones."""

    def scan(roll: Roll, system: str, target: Unit) -> Contest:
        hiding = [Part("Unopposed", 0), *scene[target.ship].sheet.bonuses("sensors hide")]
        against = Roll(unit=target, parts=hiding, passive=True)
        title = f"{ship} scans {scene.name(target)}"
        return Contest(action="scan", title=title, roll=roll, against=against)

    def jam(roll: Roll, system: str, target: Unit) -> Contest:
        against = opposing_roll(scene, scene[target.ship], "sensors", "defend")
        title = f"{ship} attacks {scene.name(target)}’s systems"
        return Contest(action="jam", title=title, roll=roll, against=against, subject="systems")

    actions = [("scan", "Scan", scan), ("jam", "Electronic warfare", jam)]
    for system in ("sensors", *ship.sheet.slots_with("sensor-drones")):
        for key, label, plan in actions:
            target = Choice("target", "Target", in_range(scene, ship, system))
            if system == "sensors":
                yield rolled_move(scene, ship, key, label, key, {system: key}, plan, target)
            else:  # Drones have one action between the two.
                label = f"Drones: {label.lower()}"
                yield rolled_move(
                    scene, ship, f"drones-{key}", label, key, {system: system}, plan, target
                )


def resolve_scan(scene: Scene, contest: Contest) -> None:
    """Let a scanning ship ask one question for each point by which it won, up to a limit."""
    assert contest.against
    if contest.shifts <= 0:
        scene.say("The scan shows nothing new.")
        return
    ship = contest.roll.unit.ship
    about = contest.against.unit.ship
    scene.queue_next(Questions(ship=ship, about=about, count=min(contest.shifts, MOST_QUESTIONS)))


def decision(scene: Scene, asked: Questions) -> Decision:
    """Ask the scanning ship which questions its scan answers."""
    ship = scene[asked.ship]
    about = scene[asked.about]
    known = about.known.get(ship.side) or Intel()
    options = [
        Option("aspect", "One of its aspects", "aspect"),
        Option("stunt", "A stunt", "stunt"),
    ]
    options += [
        Option(s.key, s.name, s.key, "A skill") for s in SKILLS if s.key not in known.skills
    ]
    usual = ["aspect", "tactics", "shields", "beams", "torpedoes", "flack", "marines", "structure"]
    usual = [key for key in usual if key not in known.skills] + ["stunt"] * MOST_QUESTIONS
    asks = [
        Choice(f"question-{at + 1}", f"Question {at + 1}", options, initial=usual[at])
        for at in range(asked.count)
    ]
    move = Move("ask", "Read the scan", partial(_learn, scene, ship, about), asks, urgent=True)
    prompt = f"The scan of {about} answers {counted(asked.count, 'question')}"
    return Decision(ship, prompt, [move])


def _learn(scene: Scene, ship: Ship, about: Ship, **questions: str) -> None:
    """Note a scan's answers on the scanning side's card for that ship, and not in the log."""
    scene.drop_first_pending()
    known = about.known.setdefault(ship.side, Intel())
    for question in questions.values():
        if question == "aspect":
            known.aspects += [each for each in about.aspects if each not in known.aspects][:1]
        elif question == "stunt":
            known.stunts += [each for each in about.design.stunts if each not in known.stunts][:1]
        elif question not in known.skills:
            known.skills.append(question)
    scene.say(f"{ship} reads its scan of {about}.")
