"""Attacks and blasts: what can be used, and the checks that it comes to (N14, N15)."""

from collections.abc import Iterator, Sequence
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
from rules.fights.state import Combatant
from rules.nameless import check_planning
from rules.nameless.check_planning import ATTACKS, Circumstances, Tool
from rules.nameless.checks import Attempt
from rules.nameless.combat import riding, rolled_checks
from rules.nameless.combat.combatants import BaseFight
from rules.nameless.combat.rolled_checks import AFFECTED, WHEN_ATTACKED, FightCheck
from rules.nameless.goods import Goods
from rules.parsing import parse

RESULTS = {
    "knocked out": "Knock them out",
    "hurt": "Hurt them",
    "dead": "Kill them",
    AFFECTED: "Do something else, such as control, move or blind them",
}
SAVES = {"power": "Power", "grit": "Power or Focus", "will": "Focus"}


def attack_move(scene: BaseFight, who: Combatant) -> Move:
    """Return the Attack move, which rolls one check for each target or part of the Rating."""
    profile = scene.profile(who)
    targets = scene.targets(who)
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
        ask_modifier(help="−1, −2 or −5 for cover, darkness or distance."),
        profile.creature.points("ambidexterity") and Tick("both_hands", "With both hands"),
        scene.seat.is_gm and Tick("resisted", "They can resist", initial=True),
        rolled_checks.karma_of(scene, who)
        and Number("spent", "Yin or Yang to spend", 0, 99, rare=True),
    )

    def outlook(**answers: Any) -> Outlook:
        (_, first), *more = _plan_checks(scene, who, **answers)
        notes = [f"That is for the first of {1 + len(more)} checks."] if more else []
        notes += scene.readable_reminders(
            {c.id: scene.trait_reminders(c, WHEN_ATTACKED) for c in answers["targets"]}
        )
        return Outlook(
            first.success, [(f"{c.name}: at or under", c.target) for c in first.checks], notes
        )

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


def blast_move(scene: BaseFight, who: Combatant | None) -> Move:
    """Return the move for an area weapon or, with nobody, for any hazard of the GM's.

    Everyone who is caught makes a check, usually of Power, or suffers the result.
    """
    held = scene.sheet(who).situation.items if who else ()
    wares = [(each, parse(Goods, each.goods)) for each in held if each.goods]
    bombs = [Option(str(e.id), f"{e.name} ({g.feet:,} ft)", g.blast) for e, g in wares if g.feet]

    def do(
        modifier: int,
        targets: list[Combatant],
        armored: bool = True,
        result: str = "dead",
        impact: int = 0,
        save: str = "power",
    ) -> None:
        if impact and save != "power":
            raise Invalid(Fault("save", "A fall or a crash is a Power check."))
        saves = []
        is_blast = armored and save == "power" and not impact
        for each in targets:
            profile = scene.profile(each)
            points = profile.armor.value + riding.armor_of(scene, each)
            armor = Tool("Armor", points if is_blast else 0)
            ref = {"grit": profile.grit, "will": profile.will}.get(save, save)
            how = Circumstances(armor, modifier, impact=impact or None)
            saves.append(
                FightCheck.save(
                    each,
                    result,
                    *check_planning.plan_attempts(scene.sheet(each), profile, ref, how),
                )
            )
        rolled_checks.roll_checks(scene, saves)

    caught = scene.ask_for_targets("Who is caught")
    if who:
        return Move(
            "blast", "Use an area weapon", do, [Choice("modifier", "Weapon", bombs), caught], cost=1
        )
    fates = options_from(
        {each: each.capitalize() for each in ("dead", "hurt", "knocked out", AFFECTED)}
    )
    asks = [
        Choice(
            "save",
            "They roll",
            options_from(SAVES),
            help="Either one for Killer Looks, Midas Complex or a Weakness. Focus for Scary.",
        ),
        ask_modifier(help="To their check."),
        Choice("result", "Whoever fails is", fates),
        Tick("armored", "Armor adds to Power", initial=True),
        Number(
            "impact",
            "Feet fallen, or mph of a crash",
            0,
            10**9,
            help="Padding counts, and Armor does not.",
        ),
        caught,
    ]
    return Move("hazard", "A blast or a hazard", do, asks)


def _attack_options(scene: BaseFight, who: Combatant) -> Iterator[Option]:
    """Return each Rating and weapon that it can attack with, strongest first."""
    sheet = scene.sheet(who)
    profile = scene.profile(who)
    found = []
    for ref, rating in profile.ratings.items():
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
        if not weapons and (ref in ATTACKS or rating.entry.key in scene.content.abilities):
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
        theirs = scene.profile(target)
        can_resist = resisted and not (target.has("unaware") or target.has("asleep"))
        defence = theirs.defence.value + riding.armor_of(scene, target)
        how = Circumstances(
            tool,
            modifier,
            resistance=_resistance(scene, target, ref) if can_resist else 0,
            skeptic=bool(theirs.creature.points("skeptic")),
            defence=theirs.creature.points("sixth-sense") if is_harmless else defence,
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
