"""Hanging on below 1 hit point, and what it costs those who live."""

from collections import Counter

from rules.fights.state import Combatant
from rules.machinations.combat import taking_damage
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import ACTIONS_A_TURN
from rules.machinations.content.conditions import INJURY_TABLE
from rules.machinations.content.stats import Save
from rules.wording import counted

LAST_SAVE_ROUND = "held on"
"""One more than the round of its last save."""


def roll_to_stay_alive(scene: BaseFight, who: Combatant) -> None:
    """Roll a dying character's Toughness: it becomes stable, or loses 1 hit point (M20)."""
    who.marks |= {LAST_SAVE_ROUND: scene.state.round + 1, taking_damage.FELL: 1}
    who.actions = 0
    if scene.roll_save(who, Save.TOUGHNESS, "to stay alive"):
        scene.inflict(who, "stable")
    else:
        scene.set_life(who, scene.life(who).current - 1)
        ending = ", and is dead" if scene.fate(who) else ""
        scene.say_openly(who, f"{who} slips to {scene.life(who).current}{ending}.")


def medical_skill(scene: BaseFight, who: Combatant) -> str:
    """Return the key of the better of its First Aid and Medicine, or "" if it has neither."""
    ranks = scene.profile(who).ranks
    best = max("first-aid", "medicine", key=ranks.__getitem__)
    return best if ranks[best] else ""


class AfterFightCare:
    """The turns after a fight, in which the dying save and their medics try to stabilise them."""

    def __init__(self, scene: BaseFight) -> None:
        self.scene = scene
        self.attempts: Counter[tuple[int, int]] = Counter()
        """How many each medic has made in each turn, by its id and the turn's number."""

    def stabilise(self, who: Combatant) -> None:
        """Play out turns until it is stable or dead, then roll a survivor's injury.

        Each turn allows one attempt at first aid and one save (M20).
        """
        scene = self.scene
        turn = 0
        while scene.is_dying(who):
            who.marks[taking_damage.FELL] = 1
            if self._try_first_aid(who, turn):
                scene.inflict(who, "stable")
            else:
                roll_to_stay_alive(scene, who)
            turn += 1
        _roll_permanent_injury(scene, who)

    def _try_first_aid(self, who: Combatant, turn: int) -> bool:
        """Have the best medic who is free this turn roll. Return whether that worked."""
        scene = self.scene
        free = [
            each
            for each in scene
            if (each.hostile, each.aboard) == (who.hostile, who.aboard)
            and scene.can_act(each)
            and medical_skill(scene, each)
            and self.attempts[each.id, turn] < ACTIONS_A_TURN
        ]
        if not free or scene.profile(who).traits["dead-flesh"]:
            return False
        medic = max(free, key=lambda each: scene.skill_check(each, medical_skill(scene, each)).odds)
        self.attempts[medic.id, turn] += 1
        return scene.roll_skill(medic, medical_skill(scene, medic))


def _roll_permanent_injury(scene: BaseFight, who: Combatant) -> None:
    """Give a permanent injury to one who was dying in this fight and has lived."""
    if who.marked(taking_damage.FELL) and not scene.fate(who):
        injury = INJURY_TABLE.roll(scene.dice(who, "permanent injury"))
        scene.afflict(who, injury)
        if injury.key == "fatal-injury":
            dice = scene.dice(who, "hours to live")
            scene.say_openly(who, f"{who} has {dice(12) + dice(12)} hours to reach a hospital.")
        if scene.is_down(who) and injury.key != "comatose":
            hours = scene.dice(who, "hours unconscious")(6)
            scene.say_openly(who, f"{who} wakes in {counted(hours, 'hour')}.")
