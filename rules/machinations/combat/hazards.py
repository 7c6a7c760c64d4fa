"""Harm that is nobody's attack: the GM's hazards and traps, and whatever hurts turn after turn."""

from collections.abc import Iterator, Mapping
from functools import partial

from rules.dice import throw
from rules.explained import Explained
from rules.fights.lineup import options_for
from rules.fights.moves import Choice, Move, Number, Option, Several, Tick, options_from
from rules.fights.state import Combatant
from rules.machinations.combat import harm
from rules.machinations.combat.arena import Arena
from rules.machinations.combat.harm import Hit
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


def gm_moves(scene: Arena) -> Iterator[Move]:
    catchable = [
        c
        for c in CONDITIONS
        if c.kind in ("Poison", "Disease") or c.damage or f"{c.key}-bad" in CONDITIONS
    ]
    dangers = [
        *(Option(key, name, key, "Surroundings") for key, name in SURROUNDINGS.items()),
        *(Option(c.key, c.name, c, c.kind) for c in catchable if not c.key.endswith("-bad")),
    ]
    whom = scene.ask_for_targets()
    yield Move(
        "hazard", "A hazard", partial(_expose, scene), [Choice("danger", "Hazard", dangers), whom]
    )
    sick = [each for each in scene.standing if scene.ailing(each, "Disease")]
    patients = Several(
        "targets", "Who", options_for(sick), initial=[str(each.id) for each in sick], required=True
    )
    about = "Each saves Toughness to recover, or else takes the disease’s damage again."
    yield Move("sick-day", "A day of illness", partial(_sick_day, scene), [patients], help=about)
    height = Number("metres", "Metres", 1, 100_000, initial=3, help="A d6 for every 3, up to 20d6.")
    yield Move("fall", "A fall", partial(_fall, scene), [height, whom])
    own: Mapping[str, TrapDesign] = scene.roster.library.get("traps", {})
    traps = {**own, **{each.key: each.design for each in TRAPS}}
    trap = Choice("trap", "Trap", [Option(key, each.name, each) for key, each in traps.items()])
    yield Move("trap", "Spring a trap", partial(_spring, scene), [trap, whom])
    kinds = options_from({kind: kind.title() for kind in ("other", *DAMAGE_TYPES)})
    asks = [
        Number("amount", "Damage", 1, 9999, initial=1),
        Choice("kind", "Type", kinds),
        Tick("inward", "It ignores Scale, forcefields and armour"),
        whom,
    ]
    yield Move("damage", "Deal damage", partial(_damage, scene), asks)


def upkeep(scene: Arena, who: Combatant) -> None:
    """At the end of its turn. Each step is skipped once it is past caring."""
    for step in (_bleed, _burn, _suffocate, _sicken, _regenerate):
        if not (scene.fate(who) or who.has("stasis")):
            step(scene, who)


def run_their_course(scene: Arena, who: Combatant) -> None:
    """At the end of the fight."""
    scene.remove_conditions(who, *EXPOSURES)
    while scene.ailing(who, "Poison") and not (scene.fate(who) or who.has("stasis")):
        _sicken(scene, who)


def end_exposure(scene: Arena, who: Combatant, state: str) -> None:
    turns = who.marks.pop(f"turns:{state}", 0)
    against = f"against lasting harm from {EXPOSURES[state]}"
    if (
        turns
        and who.character
        and not (scene.fate(who) or scene.saves(who, Save.TOUGHNESS, against))
    ):
        most = scene.life(who).maximum - 1
        scene.afflict(who, CONDITIONS["lost-hit-point"], min(turns, most))


def _damage(scene: Arena, amount: int, kind: str, inward: bool, targets: list[Combatant]) -> None:
    for each in targets:
        harm.strike(scene, each, Hit(Explained.of(("Damage", amount)), (kind,), inward=inward))


def _fall(scene: Arena, metres: int, targets: list[Combatant]) -> None:
    for each in targets:
        drop = metres // 2 if scene.profile(each).mark == "now-with" else metres
        dice = f"{min(MOST_DICE, drop // METRES_A_DIE)}d6"
        harm.suffer(scene, each, f"Fall {dice}", throw(dice, scene.dice(each, "fall")), "impact")


def _spring(scene: Arena, trap: TrapDesign, targets: list[Combatant]) -> None:
    for each in targets:
        if scene.saves(each, trap.save, f"against {trap.name}"):
            continue
        if trap.effect == "alarm":
            scene.say_openly(each, f"{each} sets off the alarm.")
        elif trap.effect == "incapacitation":
            scene.becomes(each, "unconscious")
        elif trap.effect == "death":
            harm.slay(scene, each)
        else:
            rolled = throw(f"1{trap.effect}", scene.dice(each, f"damage from {trap.name}"))
            harm.strike(scene, each, Hit(Explained.of((trap.effect, rolled)), area=True))


def _expose(scene: Arena, danger: str | Condition, targets: list[Combatant]) -> None:
    for each in targets:
        if scene.profile(each).craft and danger not in ("on-fire", "acid"):
            scene.say_openly(each, f"{each} is a craft, and unharmed.")
        elif isinstance(danger, Condition):
            _catch(scene, each, danger)
        elif danger in ("in-vacuum", "braced"):
            depressurise(scene, each, is_warned=danger == "braced")
        elif danger == "holding-breath" and "life-support" in scene.profile(each).worn:
            scene.say_openly(each, f"{each} has air of their own.")
        elif danger == "holding-breath":
            sheet = scene.sheet(each)
            lungs = bonus(sheet.abilities[Ability.CONSTITUTION].value) if sheet else 0
            scene.becomes(each, danger, turns=max(1, 6 + lungs))
        elif not each.has(danger):
            scene.becomes(each, danger)


def depressurise(scene: Arena, who: Combatant, is_warned: bool) -> None:
    its = scene.profile(who)
    person = scene.roster.people.get(who.character or 0)
    if person and any(each.goods.get("base") == "space-suit" for each in person.situation.items):
        scene.tell_gm(f"{who} owns a space suit. If it is on, lift the vacuum.")
    if its.traits["sealed-system"] or "life-support" in its.worn:
        scene.say_openly(who, f"{who} is sealed against vacuum.")
    elif not who.has("in-vacuum"):
        scene.becomes(who, "in-vacuum")
        if is_warned or scene.saves(who, Save.REFLEXES, "to brace for vacuum"):
            scene.add_condition(who, "braced", turns=1)


def _resists(scene: Arena, who: Combatant, danger: Condition) -> bool:
    sort = "weather" if danger.key == "exposure" else danger.kind.lower()
    return scene.withstands(who, sort, danger.name)


def _catch(scene: Arena, who: Combatant, danger: Condition) -> None:
    """Hardship hurts in any case, and a drug works in any case."""
    passed = not danger.repeats and _resists(scene, who, danger)
    if danger.kind == "Drug":
        danger = danger if passed else CONDITIONS[f"{danger.key}-bad"]
        passed = False
    if not passed:
        scene.afflict(who, danger)
    if danger.kind == "Hardship" or not passed:
        _take_toll(scene, who, danger)


def _take_toll(scene: Arena, who: Combatant, danger: Condition) -> None:
    if danger.damage:
        harm.suffer(scene, who, danger.name, throw(danger.damage, scene.dice(who, danger.name)))


def _sick_day(scene: Arena, targets: list[Combatant]) -> None:
    for each in targets:
        _sicken(scene, each, "Disease")


def _bleed(scene: Arena, who: Combatant) -> None:
    if cuts := who.has("bleeding"):
        harm.suffer(scene, who, "Bleeding", cuts)


def _burn(scene: Arena, who: Combatant) -> None:
    if who.has("irradiated"):
        who.mark("turns:irradiated")
    for state, (sides, kind) in BURNS.items():
        if who.has(state) and not scene.fate(who):
            name = scene.condition_name(state)
            harm.suffer(scene, who, f"{name} d{sides}", scene.dice(who, "burns")(sides), kind)
    if (
        who.has("ignited")
        and not scene.fate(who)
        and scene.saves(who, Save.REFLEXES, "to beat out the flames")
    ):
        scene.remove_conditions(who, "ignited")


def _suffocate(scene: Arena, who: Combatant) -> None:
    if who.has("in-vacuum") and not who.has("braced"):
        who.mark("turns:in-vacuum")
        passed = scene.saves(who, Save.TOUGHNESS, "against vacuum")
        harm.suffer(scene, who, "Vacuum", 1 if passed else scene.dice(who, "vacuum damage")(12))
    elif who.has("psi-breath"):
        if "holding-breath" in who.timers:
            who.timers["holding-breath"] += 1
    elif who.has("drowning") and not scene.saves(who, Save.TOUGHNESS, "against drowning"):
        harm.suffer(scene, who, "Drowning", scene.dice(who, "drowning damage")(12))
    if who.timers.get("holding-breath") == 1:
        scene.becomes(who, "drowning")


def _sicken(scene: Arena, who: Combatant, kind: str = "Poison") -> None:
    for each in scene.ailing(who, kind):
        if scene.fate(who):
            break
        if _resists(scene, who, each):
            scene.cure(who, [each.key])
            scene.say_openly(who, f"{who} is rid of {each.name}.")
        else:
            _take_toll(scene, who, each)


def _regenerate(scene: Arena, who: Combatant) -> None:
    its = scene.profile(who)
    life = scene.life(who)
    rate = its.craft.goods.picks("self-repair") if its.craft else its.regenerates
    if rate and life.current < life.maximum:
        harm.heal(scene, who, Explained.of(("Self Repair" if its.craft else "Regeneration", rate)))
