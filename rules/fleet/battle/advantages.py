"""Creating advantages, in any phase, and the Strategy phase, which is for nothing else."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Part
from rules.fights.moves import Ask, Choice, Move, Option
from rules.fleet import fate
from rules.fleet.battle.orders import order
from rules.fleet.battle.scene import Scene
from rules.fleet.battle.state import Aspect, Contest, Roll, Ship
from rules.fleet.skills import INNATE, Phase
from rules.wording import counted

SUGGESTED = {
    Phase.STRATEGY: "One Step Ahead",
    Phase.SENSORS: "Target Painted",
    Phase.MOVEMENT: "On Their Blind Side",
    Phase.WEAPONS: "Guns Warmed Up",
    Phase.BOARDING: "Holding the Corridor",
    Phase.SPECIAL: "Ready for the Worst",
}


def ask(scene: Scene) -> Ask:
    return Ask("aspect", "The new aspect", initial=SUGGESTED[scene.state.phase])


def attempt(scene: Scene, roll: Roll, aspect: str, is_brief: bool = False) -> Contest:
    aspect = aspect or SUGGESTED[scene.state.phase]
    return Contest(
        action="advantage",
        title=f"{scene.name(roll.unit)} tries for {aspect}",
        roll=roll,
        difficulty=scene.tables.at("unopposed"),
        subject=aspect,
        is_brief=is_brief,
    )


def move(scene: Scene, ship: Ship) -> Move:
    """A weapon or a flight of drones gives up its use. Anything else can also do its own job."""

    def plan(roll: Roll, system: str, aspect: str) -> Contest:
        if system == "tactics" and (_has_genius(ship) or ship.turn.lent):
            roll.parts.append(Part("Tactical Genius", 2))
        return attempt(scene, roll, aspect, is_brief=system == "tactics")

    uses = {}
    for key in (*ship.sheet.slots, *INNATE):
        skill = ship.sheet.slot(key).skill
        if skill.phase == scene.state.phase:
            uses[key] = key if skill.weapon or skill.is_drones else f"{key} advantage"
    return order(
        scene, ship, "advantage", "Create an advantage", "advantage", uses, plan, ask(scene)
    )


def strategy(scene: Scene, ship: Ship) -> Iterator[Move]:
    if (
        _has_genius(ship)
        and scene.can_use(ship, "tactics")
        and "tactics advantage" not in ship.turn.used
    ):
        allies = [
            Option(str(each.id), each.name, each)
            for each in scene
            if each.side == ship.side and each is not ship and each.id not in scene.state.done
            if scene.can_use(each, "tactics")
        ]
        lend = partial(_lend, scene, ship)
        yield Move("lend", "Lend Tactical Genius", lend, [Choice("ally", "To", allies)])


def _has_genius(ship: Ship) -> bool:
    is_aboard = ship.sheet.has("tactical-genius") and not ship.prize_crew
    return is_aboard and "genius" not in ship.turn.used


def _lend(scene: Scene, ship: Ship, ally: Ship) -> None:
    ship.turn.used.append("genius")
    ally.turn.lent = True
    scene.say(f"{ship}’s captain advises {ally}, for +2 on its Tactics advantage.")


def created(scene: Scene, contest: Contest) -> None:
    ship = scene[contest.roll.unit.ship]
    text = contest.subject
    if contest.shifts < 0:
        scene.say(f"Nothing comes of it for {scene.name(contest.roll.unit)}.")
    elif contest.shifts == 0:
        scene.give_opening(ship, text)
    else:
        invokes = 2 if contest.shifts >= fate.STYLE else 1
        aspect = Aspect(text=text, side=ship.side, invokes=invokes, ships=[ship.name])
        aspect.lasts = "exchange" if contest.is_brief else "battle"
        scene.add_aspect(aspect)
        scene.say(f"{ship} creates {text}, with {counted(invokes, 'free invoke')}.")
