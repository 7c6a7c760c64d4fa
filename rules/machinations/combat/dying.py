"""Hanging on below 1 hit point, and what it costs those who live."""

from collections import Counter

from rules.fights.state import Combatant
from rules.machinations.combat import harm
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.states import ACTIONS_A_TURN
from rules.machinations.content.conditions import INJURY_TABLE
from rules.machinations.content.stats import Save
from rules.wording import counted

HELD_ON = "held on"
"""One more than the round of its last save."""


def hold_on(scene: Arena, who: Combatant) -> None:
    """M20."""
    who.marks |= {HELD_ON: scene.state.round + 1, harm.FELL: 1}
    who.actions = 0
    if scene.saves(who, Save.TOUGHNESS, "to stay alive"):
        scene.becomes(who, "stable")
    else:
        scene.set_life(who, scene.life(who).current - 1)
        scene.say_openly(
            who,
            f"{who} slips to {scene.life(who).current}{', and is dead' * bool(scene.fate(who))}.",
        )


def medical_skill(scene: Arena, who: Combatant) -> str:
    """The better of its First Aid and its Medicine, or nothing if it has neither."""
    ranks = scene.profile(who).ranks
    best = max("first-aid", "medicine", key=ranks.__getitem__)
    return best if ranks[best] else ""


class Ward:
    """The turns after a fight, in which the dying save and their medics try to stabilise them."""

    def __init__(self, scene: Arena) -> None:
        self.scene = scene
        self.attempts: Counter[tuple[int, int]] = Counter()
        """How many each medic has made in each turn, by its id and the turn's number."""

    def bring_round(self, who: Combatant) -> None:
        """M20: each turn allows one attempt at first aid and one save. The survivor is injured."""
        scene = self.scene
        turn = 0
        while scene.is_dying(who):
            who.marks[harm.FELL] = 1
            if self._is_saved_by_a_medic(who, turn):
                scene.becomes(who, "stable")
            else:
                hold_on(scene, who)
            turn += 1
        _injure(scene, who)

    def _is_saved_by_a_medic(self, who: Combatant, turn: int) -> bool:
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
        return scene.manages(medic, medical_skill(scene, medic))


def _injure(scene: Arena, who: Combatant) -> None:
    if who.marked(harm.FELL) and not scene.fate(who):
        injury = INJURY_TABLE.roll(scene.dice(who, "permanent injury"))
        scene.afflict(who, injury)
        if injury.key == "fatal-injury":
            dice = scene.dice(who, "hours to live")
            scene.say_openly(who, f"{who} has {dice(12) + dice(12)} hours to reach a hospital.")
        if scene.is_down(who) and injury.key != "comatose":
            hours = scene.dice(who, "hours unconscious")(6)
            scene.say_openly(who, f"{who} wakes in {counted(hours, 'hour')}.")
