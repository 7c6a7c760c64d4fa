"""Attacks: what can be used, and the checks that it comes to (N14)."""

from collections.abc import Collection, Iterator, Sequence
from itertools import repeat
from typing import Any

from rules.errors import Fault, Invalid
from rules.fights.lineup import options_for
from rules.fights.moves import (
    Choice,
    Move,
    Number,
    Option,
    Outlook,
    Several,
    Tick,
    ask_modifier,
    asks_among,
    options_from,
)
from rules.fights.positions import COVER, RANGE, WALLS
from rules.fights.state import Combatant
from rules.nameless import check_planning
from rules.nameless.check_planning import Circumstances, Tool
from rules.nameless.checks import Attempt
from rules.nameless.combat import on_the_map, riding, rolled_checks
from rules.nameless.combat.combatants import BaseFight
from rules.nameless.combat.rolled_checks import AFFECTED, WHEN_ATTACKED, FightCheck
from rules.nameless.ratings import QUALITIES

RESULTS = {
    "knocked out": "Knock them out",
    "hurt": "Hurt them",
    "dead": "Kill them",
    AFFECTED: "Do something else, such as control, move or blind them",
}


def attack_move(scene: BaseFight, who: Combatant) -> Move:
    """Return the Attack move, which rolls one check for each target or part of the Rating."""
    profile = scene.profile(who)
    targets = scene.targets(who)
    unmeasured = "" if scene.ruling_map else "cover, "
    asks = asks_among(
        Choice("means", "With", [*_attack_options(scene, who)], sticky=True),
        Several(
            "targets",
            "Targets",
            options_for(targets),
            initial=[str(each.id) for each in targets[:1]],
            required=True,
            help="With more than one, the Rating is split evenly.",
        ),
        Choice("result", "What it should do", options_from(RESULTS), sticky=True),
        ask_modifier(help=f"−1, −2 or −5 for {unmeasured}darkness or distance."),
        profile.creature.points("ambidexterity") and Tick("both_hands", "With both hands"),
        scene.seat.is_gm and Tick("resisted", "They can resist", initial=True),
        rolled_checks.karma_of(scene, who)
        and Number("spent", "Yin or Yang to spend", 0, 99, rare=True),
        scene.ask_what_to_ignore(RANGE, WALLS, COVER),
    )

    def outlook(**answers: Any) -> Outlook:
        (target, first), *more = _plan_checks(scene, who, **answers)
        notes = [f"That is for the first of {1 + len(more)} checks."] if more else []
        notes += scene.readable_reminders(
            {c.id: scene.trait_reminders(c, WHEN_ATTACKED) for c in answers["targets"]}
        )
        totals = [(f"{each.name}: at or under", each.target) for each in first.checks]
        rating, _ = answers["means"]
        placing = on_the_map.placing(scene, who, rating, target, answers.get("ignored", ()))
        return Outlook(first.success, totals, notes, placing=placing)

    def do(result: str, **answers: Any) -> None:
        planned = _plan_checks(scene, who, result=result, **answers)
        rolled_checks.pay_karma(scene, who, answers.get("spent", 0))
        rolled_checks.roll_checks(
            scene,
            [FightCheck(roller=who.id, target=c.id, result=result, attempt=a) for c, a in planned],
        )
        faints = check_planning.malignant_gift_attempts(
            scene.sheet(who), profile, answers["means"][0]
        ) * len(planned)
        rolled_checks.roll_checks(
            scene,
            [FightCheck.save(who, "knocked out", each) for each in faints if not scene.fate(who)],
        )

    return Move("attack", "Attack", do, asks, cost=1, outlook=outlook, urgent=True)


def _attack_options(scene: BaseFight, who: Combatant) -> Iterator[Option]:
    """Return each Rating and weapon that it can attack with, strongest first."""
    sheet = scene.sheet(who)
    profile = scene.profile(who)
    found = []
    for ref, rating in profile.counted.items():
        weapons = [each for each in check_planning.tools(sheet, profile, ref) if each.is_weapon]
        if ref == "martial-arts" and (ride := riding.ride_of(scene, who)):
            guns = check_planning.guns_of(ride.vehicle)
            weapons = [each for each in weapons if each != guns]
            if ride.can_fire:
                weapons.append(guns)
        is_usable = rating.total.value or (weapons and who.character)
        if not (is_usable and rating.entry.defences):
            continue
        tools: list[Tool | None] = [*weapons]
        if not weapons and ref not in QUALITIES:
            tools = [None]
        for at, tool in enumerate(tools):
            label = f"{rating.name} {rating.total.value}"
            strength = rating.total.value
            if tool:
                label += f": {tool.name} ({tool.modifier:+})"
                strength += tool.modifier
            found.append((strength, Option(f"{ref}/{at}" if at else ref, label, (ref, tool))))
    return (option for _, option in sorted(found, key=lambda each: -each[0]))


def _plan_checks(
    scene: BaseFight,
    who: Combatant,
    means: tuple[str, Tool | None],
    targets: Sequence[Combatant],
    result: str,
    modifier: int,
    both_hands: bool = False,
    resisted: bool = True,
    spent: int = 0,
    ignored: Collection[str] = (),
) -> list[tuple[Combatant, Attempt]]:
    """Return each check of an attack, with its target.

    A second weapon takes a second target before any Rating is split.
    """
    ref, tool = means
    sheet = scene.sheet(who)
    profile = scene.profile(who)
    hands = (
        profile.creature.points("ambidexterity")
        if both_hands and ref in check_planning.WEAPONS
        else 0
    )
    ways = max(1, len(targets) - hands)
    is_harmless = result == AFFECTED and ref.partition(":")[0] in scene.content.abilities

    def against(target: Combatant) -> list[Attempt]:
        """Return the attack's checks as they would be if all were against this target."""
        if problem := scene.reach_problem(who, target, on_the_map.reach_of(scene, ref), ignored):
            raise Invalid(Fault("targets", problem))
        theirs = scene.profile(target)
        can_resist = resisted and not (target.has("unaware") or target.has("asleep"))
        defence = theirs.defence.value + riding.armor_of(scene, target)
        how = Circumstances(
            tool,
            modifier,
            cover=on_the_map.cover_modifier(scene, who, ref, target, ignored),
            resistance=_resistance(scene, target, ref) if can_resist else 0,
            skeptic=bool(theirs.creature.strength("skeptic")),
            defence=theirs.creature.strength("sixth-sense") if is_harmless else defence,
            both_hands=both_hands,
            ways=ways,
            karma=spent,
        )
        try:
            return check_planning.plan_attempts(sheet, profile, ref, how)
        except Invalid as why:
            raise Invalid(Fault("targets", str(why))) from None

    spare_checks = ways + hands - len(targets)
    order = [*targets, *repeat(targets[-1], spare_checks)]
    return [(each, against(each)[at]) for at, each in enumerate(order)]


def _resistance(scene: BaseFight, target: Combatant, ref: str) -> int:
    """Return the best Rating that the target can resist this attack with.

    Only someone with a weapon can resist Brawl with Melee Weapons. A driver can swerve.
    """
    profile = scene.profile(target)
    keys = scene.content.ratings[ref.partition(":")[0]].defences
    is_armed = check_planning.tools(scene.sheet(target), profile, "melee-weapons")[1:]
    if ref == "brawl" and not is_armed:
        keys = ("brawl",)
    ride = riding.ride_of(scene, target)
    if ride and ride.is_driving:
        keys += ("manage-vehicles",)
    return max(profile.value(key) for key in keys)
