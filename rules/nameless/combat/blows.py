"""Attacks, and changing their dice afterwards with Yin, Yang or a Second Chance (N5, N14, N15)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from rules.dice import rolling_for
from rules.errors import Conflict, Fault, Invalid
from rules.fights.moves import (
    Choice,
    Move,
    Number,
    Option,
    Outlook,
    Several,
    Tick,
    modifier,
    named,
    only,
)
from rules.fights.roster import Change
from rules.fights.scene import options_for
from rules.fights.state import Combatant
from rules.nameless import attempts, karma
from rules.nameless.attempts import ATTACKS, Circumstances, Tool
from rules.nameless.checks import Attempt, Check, Outcome
from rules.nameless.combat.cast import Cast
from rules.nameless.goods import Goods
from rules.nameless.karma import CHANCES, YANG, YIN
from rules.nameless.ratings import ABILITIES
from rules.nameless.rulings import EARLY_KARMA
from rules.parsing import Document, parse

RESULTS = {"knocked out": "Knock them out", "hurt": "Hurt them", "dead": "Kill them"}
RESISTED_BY = {
    "brawl": ("brawl", "melee-weapons"),
    "melee-weapons": ("brawl", "melee-weapons"),
    "shoot": ("nimbleness",),
    "thrown-weapons": ("nimbleness",),
    "martial-arts": ("nimbleness",),
    "blow-things-up": ("focus", "power", "contempt"),
    "environment-control": ("power", "nimbleness"),
    "mind-control": ("focus", "contempt"),
    "teleport": ("focus", "contempt"),
    "magic": ("focus", "contempt"),
    "psychokinesis": ("power", "nimbleness"),
    "focus": ("focus", "power", "contempt"),
    "contempt": ("focus", "power", "contempt"),
}
"""The target uses its best. Where the book leaves it to the GM, these are the app's choice."""
WHEN_ATTACKED = ("midas-complex", "imperceptibility", "demass", "regeneration", "weakness")
ON_THE_TABLE = "on the table"


class Blow(Document):
    """A check whose dice can still be changed, with what hangs on it."""

    roller: int
    target: int
    result: str
    attempt: Attempt
    is_save: bool = False
    """The target rolls it, and suffers if it fails."""

    @property
    def lands(self) -> bool:
        return self.attempt.outcome.is_success != self.is_save


def attack(scene: Cast, who: Combatant) -> Move:
    figure, targets = scene.figure(who), scene.targets(who)
    asks = only(
        Choice("means", "With", [*_means(scene, who)], sticky=True),
        Several(
            "targets",
            "Targets",
            options_for(targets),
            initial=[str(each.id) for each in targets[:1]],
            required=True,
            help="With more than one, the Rating is split evenly.",
        ),
        Choice("result", "Meaning to", named(RESULTS), sticky=True),
        modifier(help="−1, −2 or −5 for cover, darkness or distance."),
        figure.being.points("ambidexterity") and Tick("both_hands", "With both hands"),
        scene.seat.is_gm and Tick("resisted", "They can resist", initial=True),
        _karma_of(scene, who) and Number("spent", "Yin or Yang to spend", 0, 99, rare=True),
    )

    def outlook(result: str, **answers: Any) -> Outlook:
        (_, first), *more = _plan(scene, who, **answers)
        notes = [f"That is for the first of {1 + len(more)} checks."] * bool(more)
        notes += scene.cautions(
            {c.id: scene.specials(c, WHEN_ATTACKED) for c in answers["targets"]}
        )
        return Outlook(
            first.success, [(f"{c.name}: at or under", c.target) for c in first.checks], notes
        )

    def do(result: str, **answers: Any) -> None:
        planned = _plan(scene, who, **answers)
        _pay(scene, who, answers.get("spent", 0))
        _throw(
            scene, [Blow(roller=who.id, target=c.id, result=result, attempt=a) for c, a in planned]
        )

    return Move("attack", "Attack", do, asks, cost=1, outlook=outlook, urgent=True)


def blast(scene: Cast, who: Combatant | None) -> Move:
    """An area weapon or, from the GM, any hazard: pass Power or suffer."""
    held = scene.sheet(who).situation.items if who else ()
    wares = [(each, parse(Goods, each.goods)) for each in held if each.goods]
    bombs = [Option(str(e.id), f"{e.name} ({g.feet:,} ft)", g.blast) for e, g in wares if g.feet]

    def do(
        modifier: int, targets: list[Combatant], armored: bool = True, result: str = "dead"
    ) -> None:
        blows = []
        for each in targets:
            figure = scene.figure(each)
            how = Circumstances(Tool("Armor", figure.armor.value * armored), modifier)
            [attempt] = attempts.plan(scene.sheet(each), figure, "power", how)
            blows.append(
                Blow(roller=each.id, target=each.id, result=result, attempt=attempt, is_save=True)
            )
        _throw(scene, blows)

    caught = scene.whom("Who is caught")
    if who:
        return Move(
            "blast", "Use an area weapon", do, [Choice("modifier", "Weapon", bombs), caught], cost=1
        )
    fates = named({result: result.capitalize() for result in reversed(RESULTS)})
    asks = [
        modifier(help="To their Power check."),
        Choice("result", "Whoever fails is", fates),
        Tick("armored", "Armor counts", initial=True),
        caught,
    ]
    return Move("hazard", "A blast or a hazard", do, asks)


def meddling(scene: Cast, who: Combatant | None) -> Iterator[Move]:
    """On the last checks, whoever made them. With nobody, the GM's own people pay."""
    seen = [(at, b) for at, b in enumerate(_on_the_table(scene)) if _is_in_sight(scene, b)]
    is_early = (
        who
        and who.character
        and EARLY_KARMA.key in scene.roster.people[who.character].situation.house_rules
    )
    if (not who or _karma_of(scene, who)) and not is_early:
        open_ = [Option(str(at), _told(scene, b), at) for at, b in seen if not b.attempt.is_settled]
        way = Choice(
            "sign", "To", [Option("help", "Help it", 1), Option("hinder", "Hinder it", -1)]
        )
        asks = [Choice("at", "Check", open_), way, Number("points", "Points", 1, 99, initial=1)]
        yield Move("karma", "Spend Yin or Yang", partial(_shift, scene, who), asks)
    if not who or (who.character and scene.roster.people[who.character].balances.get(CHANCES)):
        dice = [
            Option(f"{at}-{number}-{die}", f"The {face} in {_told(scene, blow)}", (at, number, die))
            for at, blow in seen
            for number, check in enumerate(blow.attempt.reached)
            for die, face in enumerate(check.shown)
        ]
        yield Move(
            "second-chance",
            "Spend a Second Chance",
            partial(_reroll, scene, who),
            [Choice("die", "Reroll", dice)],
        )


def _means(scene: Cast, who: Combatant) -> Iterator[Option]:
    sheet, figure, found = scene.sheet(who), scene.figure(who), []
    for ref, rating in figure.ratings.items():
        weapons = [each for each in attempts.tools(sheet, figure, ref) if each.is_weapon]
        is_power = rating.entry.key in ABILITIES and rating.entry.key in RESISTED_BY
        if rating.total.value and rating.entry.key in RESISTED_BY:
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
    modifier: int,
    both_hands: bool = False,
    resisted: bool = True,
    spent: int = 0,
) -> list[tuple[Combatant, Attempt]]:
    """A second weapon takes a second target before any Rating is split."""
    (ref, tool), sheet, figure = means, scene.sheet(who), scene.figure(who)
    hands = figure.being.points("ambidexterity") * (both_hands and ref in attempts.WEAPONS)
    ways = max(1, len(targets) - hands)

    def against(target: Combatant) -> list[Attempt]:
        theirs = scene.figure(target)
        can_resist = resisted and not (target.has("unaware") or target.has("asleep"))
        how = Circumstances(
            tool,
            modifier,
            resistance=_resistance(scene, target, ref) * can_resist,
            skeptic=bool(theirs.being.points("skeptic")),
            defence=theirs.defence.value,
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
    """Only someone with a weapon can resist Brawl with Melee Weapons."""
    figure, keys = scene.figure(target), RESISTED_BY[ref.partition(":")[0]]
    is_armed = attempts.tools(scene.sheet(target), figure, "melee-weapons")[1:]
    return max(map(figure.value, keys[:1] if ref == "brawl" and not is_armed else keys))


def _throw(scene: Cast, blows: list[Blow]) -> None:
    scene.state.notes[ON_THE_TABLE] = []
    for blow in blows:
        roller = scene[blow.roller]
        checks = [check.thrown(scene.dice(roller, check.name)) for check in blow.attempt.checks]
        scene.state.notes[ON_THE_TABLE].append(None)
        _settle(scene, -1, blow, checks)


def _settle(scene: Cast, at: int, blow: Blow, checks: list[Check]) -> None:
    """Put the blow on the table with these dice, and bring its target into line with it."""
    roller, target = scene[blow.roller], scene[blow.target]
    had_landed = bool(blow.attempt.checks[0].faces) and blow.lands
    blow = blow.model_copy(update={"attempt": Attempt(checks=checks)})
    scene.state.notes[ON_THE_TABLE][at] = blow.as_json()
    said = f"{_told(scene, blow)}."
    if blow.lands != had_landed:
        is_held = any(
            b.lands and (b.target, b.result) == (blow.target, blow.result)
            for b in _on_the_table(scene)
        )
        if blow.result == "hurt":
            scene.give(target, "hurt", 1 if blow.lands else -1)
        else:
            target.out = blow.result if is_held else ""
        said += f" {target} is {blow.result if blow.lands else f'not {blow.result} after all'}."
    scene.say(said, roller, target, seen=f"{target} is {blow.result}." * blow.lands)
    if blow.attempt.outcome == Outcome.ASLEEP and not roller.has("asleep"):
        scene.give(roller, "asleep")
    elif blow.attempt.outcome == Outcome.FUMBLE:
        scene.confide(f"{roller} has fumbled. A jam, an empty gun or the wrong victim would do.")


def _on_the_table(scene: Cast) -> list[Blow]:
    return [Blow.model_validate(each) for each in scene.state.notes.get(ON_THE_TABLE, [])]


def _is_in_sight(scene: Cast, blow: Blow) -> bool:
    return all((c := scene.get(pk)) and scene.sees(c) for pk in (blow.roller, blow.target))


def _told(scene: Cast, blow: Blow) -> str:
    check, gate = blow.attempt.checks[-1], blow.attempt.reached[-1]
    against = f" on {scene.get(blow.target)}" * (not blow.is_save)
    first = f"{gate.name} first, " * (gate is not check)
    return f"{scene.get(blow.roller)}’s {check.name}{against}: {first}{blow.attempt.story}"


def _karma_of(scene: Cast, who: Combatant) -> int:
    balances = scene.roster.people[who.character].balances if who.character else {}
    return balances.get(YIN, 0) + balances.get(YANG, 0)


def _pay(scene: Cast, who: Combatant | None, points: int) -> None:
    if who and who.character and points:
        has = {YIN: 0, YANG: 0} | scene.roster.people[who.character].balances
        try:
            changes = karma.payment(has, points, scene.sheet(who).has("jekyll-and-hyde"))
        except Invalid as why:
            raise Conflict(f"{who} is short. {why}") from None
        for key, change in changes.items():
            scene.roster.apply(Change("balance", who.character, key, change))


def _shift(scene: Cast, who: Combatant | None, at: int, sign: int, points: int) -> None:
    _pay(scene, who, points)
    blow, payer = _on_the_table(scene)[at], who or "The GM"
    scene.say(f"{payer} spends Yin or Yang, for {sign * points:+}.")
    _settle(
        scene,
        at,
        blow,
        [each.shifted("Yin or Yang", sign * points) for each in blow.attempt.checks],
    )


def _reroll(scene: Cast, who: Combatant | None, die: tuple[int, int, int]) -> None:
    at, number, place = die
    if who and who.character:
        scene.roster.apply(Change("balance", who.character, CHANCES, -1))
    blow = _on_the_table(scene)[at]
    checks = [*blow.attempt.checks]
    checks[number] = checks[number].rerolled(place, rolling_for("a Second Chance", scene.seat.roll))
    scene.say(f"{who or 'The GM'} spends a Second Chance.")
    _settle(scene, at, blow, checks)
