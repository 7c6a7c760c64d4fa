"""Harm that is nobody's attack: the GM's hazards and traps, and whatever hurts turn after turn."""

from collections.abc import Iterator, Mapping
from functools import partial

from rules.dice import roll_total
from rules.explained import Explained
from rules.fights.lineup import options_for
from rules.fights.moves import Choice, Move, Number, Option, Several, Tick, options_from
from rules.fights.state import Combatant
from rules.machinations.combat import taking_damage
from rules.machinations.combat.combatants import BaseFight
from rules.machinations.combat.taking_damage import Hit
from rules.machinations.content.conditions import CONDITIONS, Condition
from rules.machinations.content.stats import Ability, Save, bonus
from rules.machinations.enemies.traps import TRAPS, TrapDesign
from rules.machinations.equipment.options import DAMAGE_TYPES

EXPOSURES = {"in-vacuum": "vacuum", "irradiated": "radiation"}
"""What can cost a hit point for good, for each turn of it."""
BURNS = {
    "ignited": (4, "heat"),
    "on-fire": (6, "heat"),
    "acid": (6, "other"),
    "irradiated": (4, "energy"),
}
SURROUNDINGS = {
    "on-fire": "Fire",
    "acid": "Acid",
    "in-vacuum": "Vacuum, with no warning",
    "braced": "Vacuum, with warning",
    "irradiated": "High radiation",
    "holding-breath": "No air to breathe",
}
UNTREATED = ("bleeding", "ignited", "on-fire", "acid", "drowning")
METRES_A_DIE = 3
MOST_DICE = 20


def gm_moves(scene: BaseFight) -> Iterator[Move]:
    """Yield the GM's moves for hazards, illness, falls, traps and plain damage."""
    catchable = [
        c
        for c in scene.content.conditions
        if c.is_homebrew
        or c.kind in ("Poison", "Disease")
        or c.damage
        or f"{c.key}-bad" in CONDITIONS
    ]
    dangers = [
        *(Option(key, name, key, "Surroundings") for key, name in SURROUNDINGS.items()),
        *(Option(c.key, c.name, c, c.kind) for c in catchable if not c.key.endswith("-bad")),
    ]
    whom = scene.ask_for_targets()
    yield Move(
        "hazard",
        "A hazard",
        partial(_expose_to_hazard, scene),
        [Choice("danger", "Hazard", dangers), whom],
    )
    sick = [each for each in scene.standing if scene.afflictions_of_kind(each, "Disease")]
    patients = Several(
        "targets", "Who", options_for(sick), initial=[str(each.id) for each in sick], required=True
    )
    about = "Each saves Toughness to recover, or else takes the disease’s damage again."
    yield Move(
        "sick-day",
        "A day of illness",
        partial(_pass_a_day_of_illness, scene),
        [patients],
        help=about,
    )
    height = Number("metres", "Metres", 1, 100_000, initial=3, help="A d6 for every 3, up to 20d6.")
    yield Move("fall", "A fall", partial(_deal_falling_damage, scene), [height, whom])
    yield Move("trap", "Spring a trap", partial(spring_trap, scene), [ask_for_trap(scene), whom])
    kinds = options_from({kind: kind.title() for kind in ("other", *DAMAGE_TYPES)})
    asks = [
        Number("amount", "Damage", 1, 9999, initial=1),
        Choice("kind", "Type", kinds),
        Tick("inward", "It ignores Scale, forcefields and armour"),
        whom,
    ]
    yield Move("damage", "Deal damage", partial(_deal_damage, scene), asks)


def ask_for_trap(scene: BaseFight) -> Choice:
    """Return the question that picks one of the GM's traps, or one of the book's."""
    own: Mapping[str, TrapDesign] = scene.roster.library.get("traps", {})
    traps = {**own, **{each.key: each.design for each in TRAPS}}
    return Choice("trap", "Trap", [Option(key, each.name, each) for key, each in traps.items()])


def end_turn(scene: BaseFight, who: Combatant) -> None:
    """Apply bleeding, burns, lack of air, poison and regeneration, while it is in the fight."""
    for step in (_bleed, _burn, _suffocate, _save_against_afflictions, _regenerate):
        if not (scene.fate(who) or who.has("stasis")):
            step(scene, who)


def end_fight(scene: BaseFight, who: Combatant) -> None:
    """End its exposure to vacuum and radiation, and roll until its poisons are over."""
    scene.remove_conditions(who, *EXPOSURES)
    while scene.afflictions_of_kind(who, "Poison") and not (scene.fate(who) or who.has("stasis")):
        _save_against_afflictions(scene, who)


def end_exposure(scene: BaseFight, who: Combatant, state: str) -> None:
    """Roll Toughness after vacuum or radiation. Failure costs a hit point a turn, for good."""
    turns = who.marks.pop(f"turns:{state}", 0)
    against = f"against lasting harm from {EXPOSURES[state]}"
    if (
        turns
        and who.character
        and not (scene.fate(who) or scene.roll_save(who, Save.TOUGHNESS, against))
    ):
        most = scene.life(who).maximum - 1
        scene.afflict(who, CONDITIONS["lost-hit-point"], min(turns, most))


def _deal_damage(
    scene: BaseFight, amount: int, kind: str, inward: bool, targets: list[Combatant]
) -> None:
    """Deal the GM's chosen damage to each target."""
    for each in targets:
        taking_damage.deal(
            scene, each, Hit(Explained.of(("Damage", amount)), (kind,), inward=inward)
        )


def _deal_falling_damage(scene: BaseFight, metres: int, targets: list[Combatant]) -> None:
    """Deal each target a d6 for every 3 metres fallen."""
    for each in targets:
        drop = metres // 2 if scene.profile(each).mark == "now-with" else metres
        drop = max(0, drop - scene.metres_of(each, "slow-fall"))
        scene.remove_conditions(each, "slow-fall")
        dice = f"{min(MOST_DICE, drop // METRES_A_DIE)}d6"
        taking_damage.deal_direct(
            scene, each, f"Fall {dice}", roll_total(dice, scene.dice(each, "fall")), "impact"
        )


def spring_trap(scene: BaseFight, trap: TrapDesign, targets: list[Combatant]) -> None:
    """Apply a trap's effect to each target who fails its save."""
    for each in targets:
        if scene.roll_save(each, trap.save, f"against {trap.name}"):
            continue
        if trap.effect == "alarm":
            scene.say_openly(each, f"{each} sets off the alarm.")
        elif trap.effect == "incapacitation":
            scene.inflict(each, "unconscious")
        elif trap.effect == "death":
            taking_damage.slay(scene, each)
        else:
            rolled = roll_total(f"1{trap.effect}", scene.dice(each, f"damage from {trap.name}"))
            taking_damage.deal(scene, each, Hit(Explained.of((trap.effect, rolled)), area=True))


def _expose_to_hazard(scene: BaseFight, danger: str | Condition, targets: list[Combatant]) -> None:
    """Expose each target to a poison, a disease or dangerous surroundings."""
    for each in targets:
        if scene.profile(each).craft and danger not in ("on-fire", "acid"):
            scene.say_openly(each, f"{each} is a craft, and unharmed.")
        elif isinstance(danger, Condition):
            _roll_to_catch(scene, each, danger)
        elif danger in ("in-vacuum", "braced"):
            depressurise(scene, each, is_warned=danger == "braced")
        elif danger == "holding-breath" and "life-support" in scene.profile(each).worn:
            scene.say_openly(each, f"{each} has air of their own.")
        elif danger == "holding-breath":
            sheet = scene.sheet(each)
            lungs = bonus(sheet.abilities[Ability.CONSTITUTION].value) if sheet else 0
            scene.inflict(each, danger, turns=max(1, 6 + lungs))
        elif not each.has(danger):
            scene.inflict(each, danger)


def depressurise(scene: BaseFight, who: Combatant, is_warned: bool) -> None:
    """Put someone in vacuum, unless they are sealed. Warning or Reflexes buys them a turn."""
    profile = scene.profile(who)
    person = scene.roster.people.get(who.character or 0)
    if person and any(each.goods.get("base") == "space-suit" for each in person.situation.items):
        scene.tell_gm(f"{who} owns a space suit. If it is on, lift the vacuum.")
    if profile.traits["sealed-system"] or "life-support" in profile.worn:
        scene.say_openly(who, f"{who} is sealed against vacuum.")
    elif not who.has("in-vacuum"):
        scene.inflict(who, "in-vacuum")
        if is_warned or scene.roll_save(who, Save.REFLEXES, "to brace for vacuum"):
            scene.add_condition(who, "braced", turns=1)


def _roll_to_resist(scene: BaseFight, who: Combatant, danger: Condition) -> bool:
    """Roll Toughness against an affliction, and return whether it passed."""
    sort = "weather" if danger.key == "exposure" else danger.kind.lower()
    return scene.roll_toughness(who, sort, danger.name)


def _roll_to_catch(scene: BaseFight, who: Combatant, danger: Condition) -> None:
    """Roll its first save against an affliction, and apply the result.

    Hardship hurts even if the save passes, and a drug works in either case.
    """
    passed = not danger.repeats and _roll_to_resist(scene, who, danger)
    if danger.kind == "Drug":
        danger = danger if passed else CONDITIONS[f"{danger.key}-bad"]
        passed = False
    if not passed:
        scene.afflict(who, danger)
    if danger.kind == "Hardship" or not passed:
        deal_affliction_damage(scene, who, danger)


def deal_affliction_damage(scene: BaseFight, who: Combatant, danger: Condition) -> None:
    """Roll and deal an affliction's damage, if it has any."""
    if danger.damage:
        taking_damage.deal_direct(
            scene, who, danger.name, roll_total(danger.damage, scene.dice(who, danger.name))
        )


def _pass_a_day_of_illness(scene: BaseFight, targets: list[Combatant]) -> None:
    """Have each target save once against each of its diseases."""
    for each in targets:
        _save_against_afflictions(scene, each, "Disease")


def _bleed(scene: BaseFight, who: Combatant) -> None:
    """Deal 1 damage for each bleeding cut."""
    if cuts := who.has("bleeding"):
        taking_damage.deal_direct(scene, who, "Bleeding", cuts)


def _burn(scene: BaseFight, who: Combatant) -> None:
    """Deal a turn's damage from fire, acid and radiation.

    Whoever is ignited then saves to stop it.
    """
    if who.has("irradiated"):
        who.mark("turns:irradiated")
    for state, (sides, kind) in BURNS.items():
        if who.has(state) and not scene.fate(who):
            name = scene.condition_name(state)
            taking_damage.deal_direct(
                scene, who, f"{name} d{sides}", scene.dice(who, "burns")(sides), kind
            )
    if (
        who.has("ignited")
        and not scene.fate(who)
        and scene.roll_save(who, Save.REFLEXES, "to beat out the flames")
    ):
        scene.remove_conditions(who, "ignited")


def _suffocate(scene: BaseFight, who: Combatant) -> None:
    """Deal a turn's damage from vacuum or drowning, and start drowning when breath runs out."""
    if who.has("in-vacuum") and not who.has("braced"):
        who.mark("turns:in-vacuum")
        passed = scene.roll_save(who, Save.TOUGHNESS, "against vacuum")
        taking_damage.deal_direct(
            scene, who, "Vacuum", 1 if passed else scene.dice(who, "vacuum damage")(12)
        )
    elif who.has("psi-breath"):
        if "holding-breath" in who.timers:
            who.timers["holding-breath"] += 1
    elif who.has("drowning") and not scene.roll_save(who, Save.TOUGHNESS, "against drowning"):
        taking_damage.deal_direct(scene, who, "Drowning", scene.dice(who, "drowning damage")(12))
    if who.timers.get("holding-breath") == 1:
        scene.inflict(who, "drowning")


def _save_against_afflictions(scene: BaseFight, who: Combatant, kind: str = "Poison") -> None:
    """Roll against each affliction of this kind, to be cured or take its damage."""
    for each in scene.afflictions_of_kind(who, kind):
        if scene.fate(who):
            break
        if _roll_to_resist(scene, who, each):
            scene.cure(who, [each.key])
            scene.say_openly(who, f"{who} is rid of {each.name}.")
        else:
            deal_affliction_damage(scene, who, each)


def _regenerate(scene: BaseFight, who: Combatant) -> None:
    """Give back a turn's hit points from Regeneration or Self Repair."""
    profile = scene.profile(who)
    life = scene.life(who)
    rate = profile.regenerates
    if rate and life.current < life.maximum:
        taking_damage.heal(
            scene, who, Explained.of(("Self Repair" if profile.craft else "Regeneration", rate))
        )
