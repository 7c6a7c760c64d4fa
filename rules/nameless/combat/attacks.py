"""Attacks and blasts: what can be used, and the checks that it comes to (N14, N15)."""

from collections.abc import Iterator, Sequence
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
from rules.nameless import attempts
from rules.nameless.attempts import ATTACKS, Circumstances, Tool
from rules.nameless.checks import Attempt
from rules.nameless.combat import blows, riding
from rules.nameless.combat.blows import AFFECTED, WHEN_ATTACKED, Blow
from rules.nameless.combat.cast import Cast
from rules.nameless.goods import Goods
from rules.parsing import parse

RESULTS = {
    "knocked out": "Knock them out",
    "hurt": "Hurt them",
    "dead": "Kill them",
    AFFECTED: "Do something else, such as control, move or blind them",
}
SAVES = {"power": "Power", "grit": "Power or Focus", "will": "Focus"}


def attack(scene: Cast, who: Combatant) -> Move:
    figure = scene.figure(who)
    targets = scene.targets(who)
    asks = asks_among(
        Choice("means", "With", [*_means(scene, who)], sticky=True),
        Several(
            "targets",
            "Targets",
            options_for(targets),
            initial=[str(each.id) for each in targets[:1]],
            required=True,
            help="With more than one, the Rating is split evenly.",
        ),
        Choice("result", "Meaning to", options_from(RESULTS), sticky=True),
        ask_modifier(help="−1, −2 or −5 for cover, darkness or distance."),
        figure.being.points("ambidexterity") and Tick("both_hands", "With both hands"),
        scene.seat.is_gm and Tick("resisted", "They can resist", initial=True),
        blows.karma_of(scene, who) and Number("spent", "Yin or Yang to spend", 0, 99, rare=True),
    )

    def outlook(**answers: Any) -> Outlook:
        (_, first), *more = _plan(scene, who, **answers)
        notes = [f"That is for the first of {1 + len(more)} checks."] * bool(more)
        notes += scene.readable_reminders(
            {c.id: scene.specials(c, WHEN_ATTACKED) for c in answers["targets"]}
        )
        return Outlook(
            first.success, [(f"{c.name}: at or under", c.target) for c in first.checks], notes
        )

    def do(result: str, **answers: Any) -> None:
        planned = _plan(scene, who, result=result, **answers)
        blows.pay(scene, who, answers.get("spent", 0))
        blows.throw(
            scene, [Blow(roller=who.id, target=c.id, result=result, attempt=a) for c, a in planned]
        )
        faints = attempts.backlash(scene.sheet(who), figure, answers["means"][0]) * len(planned)
        blows.throw(
            scene, [Blow.save(who, "knocked out", each) for each in faints if not scene.fate(who)]
        )

    return Move("attack", "Attack", do, asks, cost=1, outlook=outlook, urgent=True)


def blast(scene: Cast, who: Combatant | None) -> Move:
    """An area weapon or, from the GM, any hazard: pass Power or suffer."""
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
            figure = scene.figure(each)
            armor = Tool("Armor", (figure.armor.value + riding.armor_of(scene, each)) * is_blast)
            ref = {"grit": figure.grit, "will": figure.will}.get(save, save)
            how = Circumstances(armor, modifier, impact=impact or None)
            saves.append(
                Blow.save(each, result, *attempts.plan(scene.sheet(each), figure, ref, how))
            )
        blows.throw(scene, saves)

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


def _means(scene: Cast, who: Combatant) -> Iterator[Option]:
    sheet = scene.sheet(who)
    figure = scene.figure(who)
    found = []
    for ref, rating in figure.ratings.items():
        weapons = [each for each in attempts.tools(sheet, figure, ref) if each.is_weapon]
        if ref == "martial-arts" and (ride := riding.of(scene, who)):
            guns = attempts.guns_of(ride.vehicle)
            weapons = [each for each in weapons if each != guns] + [guns] * ride.can_fire
        is_power = rating.entry.key in scene.content.abilities
        if (rating.total.value or (weapons and who.character)) and rating.entry.defences:
            for at, tool in enumerate(weapons or [None] * (is_power or ref in ATTACKS)):
                label = f"{rating.name} {rating.total.value}"
                label += f": {tool.name} ({tool.modifier:+})" if tool else ""
                strength = rating.total.value + (tool.modifier if tool else 0)
                found.append((strength, Option(f"{ref}/{at}" if at else ref, label, (ref, tool))))
    return (option for _, option in sorted(found, key=lambda each: -each[0]))


def _plan(
    scene: Cast,
    who: Combatant,
    means: tuple[str, Tool | None],
    targets: Sequence[Combatant],
    result: str,
    modifier: int,
    both_hands: bool = False,
    resisted: bool = True,
    spent: int = 0,
) -> list[tuple[Combatant, Attempt]]:
    """A second weapon takes a second target before any Rating is split."""
    (ref, tool), sheet, figure = means, scene.sheet(who), scene.figure(who)
    hands = figure.being.points("ambidexterity") * (both_hands and ref in attempts.WEAPONS)
    ways = max(1, len(targets) - hands)
    is_harmless = result == AFFECTED and ref.partition(":")[0] in scene.content.abilities

    def against(target: Combatant) -> list[Attempt]:
        theirs = scene.figure(target)
        can_resist = resisted and not (target.has("unaware") or target.has("asleep"))
        defence = theirs.defence.value + riding.armor_of(scene, target)
        how = Circumstances(
            tool,
            modifier,
            resistance=_resistance(scene, target, ref) * can_resist,
            skeptic=bool(theirs.being.points("skeptic")),
            defence=theirs.being.points("sixth-sense") if is_harmless else defence,
            both_hands=both_hands,
            ways=ways,
            karma=spent,
        )
        try:
            return attempts.plan(sheet, figure, ref, how)
        except Invalid as why:
            raise Invalid(Fault("targets", str(why))) from None

    order = [*targets, *[targets[-1]] * (ways + hands - len(targets))]
    return [(each, against(each)[at]) for at, each in enumerate(order)]


def _resistance(scene: Cast, target: Combatant, ref: str) -> int:
    """Only someone with a weapon can resist Brawl with Melee Weapons. A driver can swerve."""
    figure = scene.figure(target)
    keys = scene.content.ratings[ref.partition(":")[0]].defences
    is_armed = attempts.tools(scene.sheet(target), figure, "melee-weapons")[1:]
    keys = keys[:1] if ref == "brawl" and not is_armed else keys
    ride = riding.of(scene, target)
    return max(map(figure.value, (*keys, "manage-vehicles") if ride and ride.is_driving else keys))
