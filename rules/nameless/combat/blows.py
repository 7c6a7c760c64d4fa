"""Checks that decide a fate, and changing their dice with Yin, Yang or a Second Chance (N5)."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from rules.dice import rolling_for
from rules.errors import Conflict, Invalid
from rules.fights.moves import Choice, Move, Number, Option
from rules.fights.roster import Change
from rules.fights.state import Combatant
from rules.nameless import karma
from rules.nameless.checks import Attempt, Check, Outcome
from rules.nameless.combat.cast import Cast
from rules.nameless.karma import CHANCES, YANG, YIN
from rules.nameless.rulings import EARLY_KARMA
from rules.parsing import Document

WHEN_ATTACKED = (
    "midas-complex",
    "imperceptibility",
    "demass",
    "alter-state",
    "regeneration",
    "weakness",
)
ON_THE_TABLE = "on the table"
FELLED = "felled"
AFFECTED = "affected"
"""A result that the table describes, and the tracker only logs."""


class Blow(Document):
    """A check whose dice can still be changed, with what hangs on it."""

    roller: int
    target: int
    result: str
    attempt: Attempt
    is_save: bool = False
    """The target rolls it, and suffers if it fails."""

    @classmethod
    def save(cls, who: Combatant, result: str, attempt: Attempt) -> Self:
        return cls(roller=who.id, target=who.id, result=result, attempt=attempt, is_save=True)

    @property
    def lands(self) -> bool:
        return self.attempt.outcome.is_success != self.is_save


def throw(scene: Cast, blows: list[Blow]) -> None:
    """They take the place of the last step's."""
    if not scene.has_thrown:
        scene.has_thrown = True
        scene.state.notes[ON_THE_TABLE] = []
    for blow in blows:
        roller = scene[blow.roller]
        checks = [check.thrown(scene.dice(roller, check.name)) for check in blow.attempt.checks]
        scene.state.notes[ON_THE_TABLE].append(None)
        _settle(scene, -1, blow, checks)
        if not blow.is_save:
            scene.remind(target := scene[blow.target], scene.specials(target, WHEN_ATTACKED))


def meddling(scene: Cast, who: Combatant | None) -> Iterator[Move]:
    """On the last checks, whoever made them. With nobody, the GM's own people pay."""
    seen = [(at, b) for at, b in enumerate(_on_the_table(scene)) if _is_in_sight(scene, b)]
    is_early = (
        who
        and who.character
        and EARLY_KARMA.key in scene.roster.people[who.character].situation.house_rules
    )
    if (not who or karma_of(scene, who)) and not is_early:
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


def karma_of(scene: Cast, who: Combatant) -> int:
    balances = scene.roster.people[who.character].balances if who.character else {}
    return balances.get(YIN, 0) + balances.get(YANG, 0)


def pay(scene: Cast, who: Combatant | None, points: int) -> None:
    if who and who.character and points:
        has = {YIN: 0, YANG: 0} | scene.roster.people[who.character].balances
        try:
            changes = karma.payment(has, points, scene.sheet(who).has("jekyll-and-hyde"))
        except Invalid as why:
            raise Conflict(f"{who} is short. {why}") from None
        for key, change in changes.items():
            scene.roster.apply(Change("balance", who.character, key, change))


def _settle(scene: Cast, at: int, before: Blow, checks: list[Check]) -> None:
    """Put the blow on the table with these dice, and bring both sides into line with it."""
    roller = scene[before.roller]
    target = scene[before.target]
    was_thrown = bool(before.attempt.checks[0].faces)
    blow = before.model_copy(update={"attempt": Attempt(checks=checks)})
    scene.state.notes[ON_THE_TABLE][at] = blow.as_json()
    scene.say(f"{_told(scene, blow)}.", roller, target)
    if blow.lands != (was_thrown and before.lands):
        alike = (
            b for b in _on_the_table(scene) if (b.target, b.result) == (target.id, blow.result)
        )
        if blow.result == "hurt":
            scene.add_condition(target, "hurt", 1 if blow.lands else -1)
        elif blow.result != AFFECTED:
            scene.put_out(target, blow.result if any(each.lands for each in alike) else "")
            target.marks[FELLED] = scene.state.round
        scene.say_openly(
            target, f"{target} is {blow.result if blow.lands else 'spared after all'}."
        )
    if was_thrown and before.attempt.outcome == Outcome.ASLEEP:
        scene.remove_conditions(roller, "asleep")
    if blow.attempt.outcome == Outcome.ASLEEP:
        roller.conditions["asleep"] = 1
    elif blow.attempt.outcome == Outcome.FUMBLE:
        scene.tell_gm(f"{roller} has fumbled. A jam, an empty gun or the wrong victim would do.")


def _on_the_table(scene: Cast) -> list[Blow]:
    return [Blow.model_validate(each) for each in scene.state.notes.get(ON_THE_TABLE, [])]


def _is_in_sight(scene: Cast, blow: Blow) -> bool:
    return all((c := scene.get(pk)) and scene.sees(c) for pk in (blow.roller, blow.target))


def _told(scene: Cast, blow: Blow) -> str:
    check = blow.attempt.checks[-1]
    gate = blow.attempt.reached[-1]
    against = f" on {scene.get(blow.target)}" * (not blow.is_save)
    first = f"{gate.name} first, " * (gate is not check)
    return f"{scene.get(blow.roller)}’s {check.name}{against}: {first}{blow.attempt.story}"


def _shift(scene: Cast, who: Combatant | None, at: int, sign: int, points: int) -> None:
    pay(scene, who, points)
    blow = _on_the_table(scene)[at]
    payer = who or "The GM"
    scene.say(f"{payer} spends Yin or Yang, for {sign * points:+}.", scene[blow.roller])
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
    scene.say(f"{who or 'The GM'} spends a Second Chance.", scene[blow.roller])
    _settle(scene, at, blow, checks)
