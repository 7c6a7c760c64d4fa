"""Rolling a fight's checks, and changing their dice with Yin, Yang or a Second Chance (N5)."""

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
from rules.nameless.combat.combatants import BaseFight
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


class FightCheck(Document):
    """A check whose dice can still be changed, with what happens to its target if it lands."""

    roller: int
    target: int
    result: str
    attempt: Attempt
    is_save: bool = False
    """The target rolls it, and suffers if it fails."""

    @classmethod
    def save(cls, who: Combatant, result: str, attempt: Attempt) -> Self:
        """Return a check that `who` must pass, or else suffer the result."""
        return cls(roller=who.id, target=who.id, result=result, attempt=attempt, is_save=True)

    @property
    def lands(self) -> bool:
        """Whether the target suffers the result: the attack succeeded, or the save failed."""
        return self.attempt.outcome.is_success != self.is_save


def roll_checks(scene: BaseFight, blows: list[FightCheck]) -> None:
    """Roll and apply these checks. They replace the last step's as those that can be changed."""
    if not scene.has_rolled:
        scene.has_rolled = True
        scene.state.notes[ON_THE_TABLE] = []
    for blow in blows:
        roller = scene[blow.roller]
        checks = [check.rolled(scene.dice(roller, check.name)) for check in blow.attempt.checks]
        scene.state.notes[ON_THE_TABLE].append(None)
        _store_and_apply(scene, -1, blow, checks)
        if not blow.is_save:
            target = scene[blow.target]
            scene.remind(target, scene.trait_reminders(target, WHEN_ATTACKED))


def karma_moves(scene: BaseFight, who: Combatant | None) -> Iterator[Move]:
    """Yield the moves that spend Yin, Yang or a Second Chance on anyone's last checks.

    With nobody, the GM's own people pay.
    """
    seen = [(at, b) for at, b in enumerate(_open_checks(scene)) if _is_in_sight(scene, b)]
    is_early = (
        who
        and who.character
        and EARLY_KARMA.key in scene.roster.people[who.character].situation.house_rules
    )
    if (not who or karma_of(scene, who)) and not is_early:
        open_ = [
            Option(str(at), _describe(scene, b), at) for at, b in seen if not b.attempt.is_settled
        ]
        way = Choice(
            "sign", "To", [Option("help", "Help it", 1), Option("hinder", "Hinder it", -1)]
        )
        asks = [Choice("at", "Check", open_), way, Number("points", "Points", 1, 99, initial=1)]
        yield Move("karma", "Spend Yin or Yang", partial(_shift, scene, who), asks)
    if not who or (who.character and scene.roster.people[who.character].balances.get(CHANCES)):
        dice = [
            Option(
                f"{at}-{number}-{die}", f"The {face} in {_describe(scene, blow)}", (at, number, die)
            )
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


def karma_of(scene: BaseFight, who: Combatant) -> int:
    """Return how much Yin and Yang it has in all."""
    balances = scene.roster.people[who.character].balances if who.character else {}
    return balances.get(YIN, 0) + balances.get(YANG, 0)


def pay_karma(scene: BaseFight, who: Combatant | None, points: int) -> None:
    """Take so much Yin or Yang from a character, or raise `Conflict`. Others pay nothing."""
    if who and who.character and points:
        has = {YIN: 0, YANG: 0} | scene.roster.people[who.character].balances
        try:
            changes = karma.payment(has, points, scene.sheet(who).has("jekyll-and-hyde"))
        except Invalid as why:
            raise Conflict(f"{who} is short. {why}") from None
        for key, change in changes.items():
            scene.roster.apply(Change("balance", who.character, key, change))


def _store_and_apply(scene: BaseFight, at: int, before: FightCheck, checks: list[Check]) -> None:
    """Store the check with these dice, and apply or take back its result to match."""
    roller = scene[before.roller]
    target = scene[before.target]
    was_thrown = bool(before.attempt.checks[0].faces)
    blow = before.model_copy(update={"attempt": Attempt(checks=checks)})
    scene.state.notes[ON_THE_TABLE][at] = blow.as_json()
    scene.say(f"{_describe(scene, blow)}.", roller, target, passed=blow.attempt.outcome.is_success)
    if blow.lands != (was_thrown and before.lands):
        alike = (b for b in _open_checks(scene) if (b.target, b.result) == (target.id, blow.result))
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


def _open_checks(scene: BaseFight) -> list[FightCheck]:
    """Return the checks whose dice can still be changed."""
    return [FightCheck.model_validate(each) for each in scene.state.notes.get(ON_THE_TABLE, [])]


def _is_in_sight(scene: BaseFight, blow: FightCheck) -> bool:
    """Return whether this seat can see both the roller and the target."""
    return all((c := scene.get(pk)) and scene.sees(c) for pk in (blow.roller, blow.target))


def _describe(scene: BaseFight, blow: FightCheck) -> str:
    """Return the check and its dice as a line of the log."""
    check = blow.attempt.checks[-1]
    gate = blow.attempt.reached[-1]
    against = "" if blow.is_save else f" on {scene.get(blow.target)}"
    first = "" if gate is check else f"{gate.name} first, "
    return f"{scene.get(blow.roller)}’s {check.name}{against}: {first}{blow.attempt.story}"


def _shift(scene: BaseFight, who: Combatant | None, at: int, sign: int, points: int) -> None:
    """Spend Yin or Yang to move an open check's target number."""
    pay_karma(scene, who, points)
    blow = _open_checks(scene)[at]
    payer = who or "The GM"
    scene.say(f"{payer} spends Yin or Yang, for {sign * points:+}.", scene[blow.roller])
    _store_and_apply(
        scene,
        at,
        blow,
        [each.shifted("Yin or Yang", sign * points) for each in blow.attempt.checks],
    )


def _reroll(scene: BaseFight, who: Combatant | None, die: tuple[int, int, int]) -> None:
    """Spend a Second Chance to reroll one die of an open check."""
    at, number, place = die
    if who and who.character:
        scene.roster.apply(Change("balance", who.character, CHANCES, -1))
    blow = _open_checks(scene)[at]
    checks = [*blow.attempt.checks]
    checks[number] = checks[number].rerolled(place, rolling_for("a Second Chance", scene.seat.roll))
    scene.say(f"{who or 'The GM'} spends a Second Chance.", scene[blow.roller])
    _store_and_apply(scene, at, blow, checks)
