"""Running silent, cloaking, and sweeping the sensors for those who do (M56).

An undetected enemy is also `hidden`, so the tracker keeps it from the players. What they are
offered and told is the same whether or not one is there.
"""

from collections.abc import Iterator
from functools import partial
from math import prod

from rules.fights import joining
from rules.fights.moves import Move, Outlook, ask_modifier
from rules.fights.state import Combatant
from rules.machinations.combat import chases, craft_criticals
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.conditions import (
    CLOAKED,
    CONCEALED,
    OVERTHRUST,
    SILENT,
    TRACTORED,
    USED_PREFIX,
)
from rules.machinations.combat.piloting import FLOWN, CraftSkillRoll, is_free_to_fly
from rules.machinations.content.stats import Save

SWEPT = "swept"
"""The mark of a craft with nobody aboard that has used its sensors this turn."""


def modifiers(scene: BaseFight, craft: Combatant) -> list[tuple[str, int]]:
    """Return what the craft's sensors add to a roll, and what damage to them takes off."""
    return [
        ("Improved Sensors", scene.craft_sheet(craft).goods.picks("improved-sensors")),
        ("Sensors hit", -scene.spent(craft, "sensors-hit")),
    ]


def hides_from_players(scene: BaseFight, craft: Combatant) -> bool:
    """Return whether it is an enemy craft, which players do not see while it is undetected."""
    return bool(craft.hostile and craft.can_be_hidden and scene.profile(craft).craft)


def hiding_moves(scene: BaseFight, who: Combatant, craft: Combatant) -> Iterator[Move]:
    """Yield the pilot's moves that make the craft vanish, or show it again."""
    if any(map(craft.has, CONCEALED)):
        show = partial(give_away, scene, craft, "shows itself")
        yield Move("show", "Decloak" if craft.has(CLOAKED) else "Stop running silent", show)
    elif _can_vanish(scene, craft):
        fitted = scene.craft_sheet(craft).goods.picks
        if fitted("cloaking-device"):
            cloak = partial(_vanish, scene, craft, CLOAKED, "cloaks")
            yield Move("cloak", "Cloak", cloak, on_turn=True)
        is_chased = any(not scene.is_hidden(each) for each in chases.pursuers_of(scene, craft))
        can_move = is_free_to_fly(scene, craft) and not who.marked(FLOWN)
        if fitted("stealth") and can_move and not is_chased:
            yield _run_silent_move(scene, who, craft)


def sweep_move(scene: BaseFight, who: Combatant, craft: Combatant) -> Move:
    """Return the move that searches for undetected craft. Its odds are only the searcher's."""

    def roll(modifier: int) -> CraftSkillRoll:
        parts = [*modifiers(scene, craft), ("Modifier", modifier)]
        return CraftSkillRoll(scene, who, craft, "search", parts)

    def do(modifier: int) -> None:
        if who is craft:
            craft.mark(SWEPT)
        if not roll(modifier).make():
            return
        others = [each for each in scene if each.hostile != craft.hostile and not scene.fate(each)]
        silent = [each for each in others if each.has(SILENT) and not each.has(CLOAKED)]
        found = [each for each in silent if not scene.roll_skill(each, "stealth")]
        for each in found:
            give_away(scene, each, "is found by a sweep of the sensors")
        if not found:
            scene.say("The sweep finds nothing new.", craft)
        for each in others:
            if each.hidden and scene.profile(each).craft and not any(map(each.has, CONCEALED)):
                scene.tell_gm(f"You have hidden {each}. Reveal it, if it is within sensor range.")

    note = "If it passes, any craft that is running silent rolls Stealth or is found."
    return Move(
        "sweep",
        "Sweep the sensors",
        do,
        [ask_modifier(rare=True)],
        cost=0 if who is craft else 1,
        on_turn=True,
        outlook=lambda modifier: roll(modifier).outlook(note, "No sensor finds a cloaked craft."),
    )


def give_away(scene: BaseFight, craft: Combatant, how: str) -> None:
    """Bring an undetected craft into sight, and tell everyone `how`. Any other is left alone."""
    if any(map(craft.has, CONCEALED)):
        scene.remove_conditions(craft, *CONCEALED)
        if hides_from_players(scene, craft):
            craft.hidden = False
            joining.number_the_revealed(scene)
        scene.say_openly(craft, f"{craft} {how}.")


def end_impossible_concealment(scene: BaseFight, craft: Combatant) -> None:
    """Drop a cloak that has no power, and the concealment of an enemy that the GM has revealed."""
    if hides_from_players(scene, craft) and not craft.hidden:
        scene.remove_conditions(craft, *CONCEALED)
    elif craft.has(CLOAKED) and not (craft.out or craft_criticals.has_power(scene, craft)):
        give_away(scene, craft, "has no power for its cloak")


def _can_vanish(scene: BaseFight, craft: Combatant) -> bool:
    """Return whether nothing gives it away: a shot this turn, its thrust, a beam or a boarder."""
    has_fired = any(key.startswith(USED_PREFIX) for key in craft.marks)
    is_boarded = any(each.aboard == craft.id and each.hostile != craft.hostile for each in scene)
    is_obvious = has_fired or is_boarded or craft.has(OVERTHRUST) or craft.has(TRACTORED)
    return craft_criticals.has_power(scene, craft) and not is_obvious


def _vanish(scene: BaseFight, craft: Combatant, condition: str, how: str) -> None:
    """Make the craft undetected. That is logged first, while players still see it."""
    scene.say_openly(craft, f"{craft} {how}, and vanishes from the sensors.")
    scene.add_condition(craft, condition)


def _lookouts(scene: BaseFight, craft: Combatant) -> list[tuple[Combatant, int]]:
    """Return who could notice it, each with the modifier for their sensors.

    That is the sharpest aboard each craft of the other side, and the sharpest on foot.
    """
    by_post: dict[int | None, list[tuple[Combatant, int]]] = {}
    for each in scene:
        is_craft = scene.profile(each).craft
        is_watching = scene.can_act(each) and not (is_craft and scene.crew(each))
        if each.hostile != craft.hostile and is_watching and not scene.is_hidden(each):
            post = each if is_craft else scene.get(each.aboard)
            bonus = sum(amount for _, amount in modifiers(scene, post)) if post else 0
            by_post.setdefault(post.id if post else None, []).append((each, bonus))
    return [
        max(watch, key=lambda each: scene.save_odds(each[0], Save.LOGIC))
        for watch in by_post.values()
    ]


def _run_silent_move(scene: BaseFight, who: Combatant, craft: Combatant) -> Move:
    """Return the move that rolls the craft's Stealth and, if that fails, the lookouts' Logic."""

    def roll(modifier: int) -> CraftSkillRoll:
        return CraftSkillRoll(scene, craft, craft, "stealth", [("Modifier", modifier)])

    def do(modifier: int) -> None:
        who.mark(FLOWN)
        if roll(modifier).make() or not any(
            scene.roll_save(each, Save.LOGIC, "to keep track of it", bonus)
            for each, bonus in _lookouts(scene, craft)
        ):
            _vanish(scene, craft, SILENT, "runs silent")
        else:
            scene.say_openly(craft, f"{craft} tries to run silent, and is spotted.")

    def outlook(modifier: int) -> Outlook:
        stealth = roll(modifier)
        watch = _lookouts(scene, craft)
        missed = prod(1 - scene.save_odds(each, Save.LOGIC, bonus) for each, bonus in watch)
        note = "If Stealth fails, it still vanishes unless a lookout passes a Logic save."
        odds = stealth.check.odds
        return stealth.outlook(note)._replace(odds=odds + (1 - odds) * missed)

    return Move(
        "run-silent",
        "Run silent",
        do,
        [ask_modifier(rare=True)],
        outlook=outlook,
        help="Nobody can attack or chase it until a sweep finds it, or it fires.",
        on_turn=True,
    )
