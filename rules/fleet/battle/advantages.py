"""Creating advantages, in any phase, and the Strategy phase, which is for nothing else."""

from collections.abc import Iterator
from functools import partial

from rules.explained import Part
from rules.fights.moves import Ask, Choice, Move, Option
from rules.fleet import fate
from rules.fleet.battle.rolled_moves import rolled_move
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


def ask_aspect(scene: Scene) -> Ask:
    """Return the question for the new aspect's words, with a suggestion for this phase."""
    return Ask("aspect", "The new aspect", initial=SUGGESTED[scene.state.phase])


def advantage_contest(scene: Scene, roll: Roll, aspect: str, is_brief: bool = False) -> Contest:
    """Return the unopposed roll that tries to create an aspect. A brief one lasts an exchange."""
    aspect = aspect or SUGGESTED[scene.state.phase]
    return Contest(
        action="advantage",
        title=f"{scene.name(roll.unit)} tries for {aspect}",
        roll=roll,
        difficulty=scene.tables.at("unopposed"),
        subject=aspect,
        is_brief=is_brief,
    )


def advantage_move(scene: Scene, ship: Ship) -> Move:
    """Return the Create an advantage move, for any system that belongs to this phase.

    A weapon or a flight of drones gives up its use. Anything else can also do its own job.
    """

    def plan(roll: Roll, system: str, aspect: str) -> Contest:
        if system == "tactics" and (_has_genius(ship) or ship.turn.lent):
            roll.parts.append(Part("Tactical Genius", 2))
        return advantage_contest(scene, roll, aspect, is_brief=system == "tactics")

    uses = {}
    for key in (*ship.sheet.slots, *INNATE):
        skill = ship.sheet.slot(key).skill
        if skill.phase == scene.state.phase:
            uses[key] = key if skill.weapon or skill.is_drones else f"{key} advantage"
    return rolled_move(
        scene, ship, "advantage", "Create an advantage", "advantage", uses, plan, ask_aspect(scene)
    )


def strategy_moves(scene: Scene, ship: Ship) -> Iterator[Move]:
    """Yield the Strategy phase's one other move: lending Tactical Genius to an ally."""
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
    """Return whether the ship still has its Tactical Genius to use in this exchange."""
    is_aboard = ship.sheet.has("tactical-genius") and not ship.prize_crew
    return is_aboard and "genius" not in ship.turn.used


def _lend(scene: Scene, ship: Ship, ally: Ship) -> None:
    """Give this exchange's Tactical Genius to an ally."""
    ship.turn.used.append("genius")
    ally.turn.lent = True
    scene.say(f"{ship}’s captain advises {ally}, for +2 on its Tactics advantage.")


def resolve_advantage(scene: Scene, contest: Contest) -> None:
    """Give what an advantage roll earned: an opening on a tie, or an aspect with free invokes."""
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
