"""Who flies a craft, how fast it goes, and the rolls that keep it under control."""

from collections.abc import Iterable
from functools import partial

from rules.explained import Explained
from rules.fights.moves import Move, Outlook
from rules.fights.state import Combatant
from rules.machinations.character.skill_ranks import skill_name
from rules.machinations.checks import SkillCheck
from rules.machinations.combat import craft_criticals
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import CONCEALED, OVERTHRUST, TRACTORED
from rules.machinations.content.stats import Save
from rules.machinations.equipment.hulls import SPEEDS

PILOT = "pilot"
CREW = "crew"
FLOWN = "flown"
"""The mark of a pilot who has used this turn's move."""


def pilot_of(scene: BaseFight, craft: Combatant) -> Combatant | None:
    """Return whoever is at the craft's controls, if anyone is."""
    return next((each for each in scene.crew(craft) if each.station == PILOT), None)


def flown_by(scene: BaseFight, craft: Combatant) -> Combatant | None:
    """Return who can fly it now: its pilot or, with nobody aboard, the craft itself."""
    who = pilot_of(scene, craft) if scene.crew(craft) else craft
    return who if who and scene.can_act(who) else None


def is_free_to_fly(scene: BaseFight, craft: Combatant) -> bool:
    """Return whether it is moving under someone's control, and is in no tractor beam."""
    is_flying = craft_criticals.is_flying(scene, craft)
    return is_flying and not craft.has(TRACTORED) and bool(flown_by(scene, craft))


def craft_in_reach(scene: BaseFight, craft: Combatant) -> list[Combatant]:
    """Return the other craft that it could chase or turn a beam on, its enemies first."""
    return [each for each in scene.targets(craft) if scene.profile(each).craft]


def speed(scene: BaseFight, craft: Combatant) -> Explained:
    """Return its Speed as a number of steps above Stationary."""
    return scene.craft_sheet(craft).speed_step.plus(("Overthrust", craft.has(OVERTHRUST)))


def speed_name(scene: BaseFight, craft: Combatant) -> str:
    return (*SPEEDS, "Beyond Racing")[speed(scene, craft).value]


def controls_penalty(scene: BaseFight, craft: Combatant) -> int:
    """Return the modifier that damaged controls put on skills used aboard."""
    return -scene.spent(craft, "controls-damaged")


class CraftSkillRoll:
    """A skill that someone uses aboard a craft, with its modifiers and any damaged controls."""

    def __init__(
        self,
        scene: BaseFight,
        who: Combatant,
        craft: Combatant,
        skill: str,
        modifiers: Iterable[tuple[str, int]] = (),
    ) -> None:
        self.scene = scene
        self.who = who
        self.skill = skill
        self.modifiers = [*modifiers, ("Controls damaged", controls_penalty(scene, craft))]
        self.modifier = sum(amount for _, amount in self.modifiers)

    @property
    def check(self) -> SkillCheck:
        return self.scene.skill_check(self.who, self.skill, self.modifier)

    def outlook(self, *notes: str) -> Outlook:
        """Return its odds and the parts of its rank, with these notes."""
        name = skill_name(self.skill, self.scene.content)
        rank = Explained.of((name, self.scene.profile(self.who).ranks[self.skill]), *self.modifiers)
        return Outlook(self.check.odds, [(name, rank.brought_to(self.check.rank, "Unwell"))], notes)

    def make(self) -> bool:
        """Roll and log it, and return whether it passed."""
        return self.scene.roll_skill(self.who, self.skill, self.modifier)


def piloting_roll(
    scene: BaseFight, who: Combatant, craft: Combatant, dare: int = 0, modifier: int = 0
) -> CraftSkillRoll:
    """Return a roll of the skill that steers the craft. `dare` is the penalty for a stunt."""
    parts = [("Stunt", -dare), ("Overthrust", -craft.has(OVERTHRUST)), ("Modifier", modifier)]
    return CraftSkillRoll(scene, who, craft, scene.craft_sheet(craft).piloting_skills[0], parts)


def save_or_tumble(scene: BaseFight, craft: Combatant) -> None:
    """Roll the craft's Reflexes after a failed stunt. If that fails too, it tumbles."""
    if not scene.roll_save(craft, Save.REFLEXES, "to recover"):
        scene.spend(craft, "tumbling", 1)
        scene.say_openly(craft, f"{craft} tumbles out of control.")


def righting_move(scene: BaseFight, who: Combatant, craft: Combatant) -> Move:
    """Return the move by which a pilot rights a tumbling craft."""
    roll = piloting_roll(scene, who, craft)

    def do() -> None:
        who.mark(FLOWN)
        if roll.make():
            craft_criticals.mend(scene, craft, "tumbling")
            scene.say_openly(craft, f"{craft} is under control again.")

    return Move("stunt", "Right the craft", do, outlook=roll.outlook, urgent=True, on_turn=True)


def overthrust_moves(scene: BaseFight, craft: Combatant) -> list[Move]:
    """Return the pilot's move that lights Overthrust or cuts it, if the craft can do either."""
    if craft.has(OVERTHRUST):
        cut = partial(_cut_overthrust, scene, craft)
        return [Move("cut-overthrust", "Cut Overthrust", cut, on_turn=True)]
    is_fitted = scene.craft_sheet(craft).goods.picks("overthrust")
    if not (is_fitted and is_free_to_fly(scene, craft)) or any(map(craft.has, CONCEALED)):
        return []

    def light() -> None:
        scene.add_condition(craft, OVERTHRUST)
        now = f"Speed {speed_name(scene, craft)}, at -1 to piloting and Reflexes"
        scene.say_openly(craft, f"{craft} lights its Overthrust: {now}.")

    return [Move("overthrust", "Overthrust", light, on_turn=True)]


def cut_stalled_overthrust(scene: BaseFight, craft: Combatant) -> None:
    """End its Overthrust if its engines have stopped."""
    is_running = (
        craft_criticals.has_power(scene, craft) and scene.craft_sheet(craft).speed_step.value
    )
    if craft.has(OVERTHRUST) and not (is_running or scene.fate(craft)):
        _cut_overthrust(scene, craft)


def _cut_overthrust(scene: BaseFight, craft: Combatant) -> None:
    scene.remove_conditions(craft, OVERTHRUST)
    scene.say_openly(craft, f"{craft}’s Overthrust is off.")
