"""Rolling success checks, and changing them after the dice are down."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.combat.models import Line
from campaign.combat.services.rolls import log_roll
from campaign.core.forms import max_length_of
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.games.nameless.models import Roll
from campaign.games.nameless.services import karma
from rules.dice import rolling_for
from rules.errors import Conflict, Fault, Invalid
from rules.nameless.checks import Attempt, Check
from rules.nameless.rulings import EARLY_KARMA


def roll_checks(
    *,
    character: Character,
    attempts: Sequence[Attempt],
    by: Member,
    who: str = "",
    spent: int = 0,
    secret: bool = False,
) -> Roll:
    """Roll the planned checks, and keep them so that they can still be changed.

    `who` is a companion or a shape. The Yin or Yang `spent` is already in the targets.
    """
    with locked(by.campaign, character) as campaign:
        character.require_control(by)
        character.require_active()
        health.require_able(character, by)
        roller = f"{character} ({who})" if who else character.name
        label = f"{roller} tried {attempts[0].checks[-1].name}"[: max_length_of(Roll, "label")]
        if spent:
            karma.pay(character, spent, "A check" if secret else label, by)
        thrown = [
            Attempt(
                checks=[check.rolled(rolling_for(check.name, by.roll)) for check in each.checks]
            )
            for each in attempts
        ]
        made = campaign.checks.create(
            character=character,
            label=label,
            era=campaign.era,
            is_secret=secret,
            stored=[each.as_json() for each in thrown],
        )
        log_roll(f"{made.story}.", by, secret, passed=thrown[0].outcome.is_success)
        return made


def shift_target(
    *, roll: Roll, attempt: int, amount: int, payer: Character | None, by: Member
) -> Line:
    """Move a rolled check's target with Yin or Yang. With no payer, the GM's people pay."""
    with _changing(roll, attempt, payer, by) as checks:
        if EARLY_KARMA.key in by.campaign.house_rules:
            raise Conflict("In this campaign, Yin and Yang are spent before the roll.")
        before = Attempt(checks=checks)
        if before.is_settled:
            raise Conflict(f"Yin and Yang cannot undo that ({before.outcome}).")
        paid = "Yin or Yang"
        if payer:
            paid = karma.payment_in_words(karma.pay(payer, abs(amount), roll.label, by))
        checks[:] = [each.shifted(f"Yin or Yang of {payer or 'the GM'}", amount) for each in checks]
    return log_roll(f"{payer or 'The GM'} spent {paid} for {amount:+}. {roll}.", by, roll.is_secret)


def reroll(
    *, roll: Roll, attempt: int, check: int, die: int, payer: Character | None, by: Member
) -> Line:
    """Spend a Second Chance to reroll one die."""
    with _changing(roll, attempt, payer, by) as checks:
        reached = Attempt(checks=checks).reached
        if not (check < len(reached) and die < len(reached[check].shown)):
            raise Conflict("That die is no longer on the table.")
        if payer:
            karma.use_chance(payer, f"Rerolled a die: {roll.label}", by)
        was = checks[check].faces[die]
        checks[check] = checks[check].rerolled(die, by.roll)
    turned = f"turned a {was} into a {checks[check].faces[die]}"
    return log_roll(
        f"{payer or 'The GM'} spent a Second Chance, and {turned}. {roll}.", by, roll.is_secret
    )


@contextmanager
def _changing(
    roll: Roll, attempt: int, payer: Character | None, by: Member
) -> Iterator[list[Check]]:
    """Hold the lock on one attempt's list of checks, and save the list afterwards."""
    if not payer:
        by.require_gm()
    with locked(by.campaign, roll, payer) as campaign:
        if roll.era != campaign.era:
            raise Conflict("A session has opened or ended since that was rolled, so it stands.")
        if attempt >= len(roll.stored):
            raise Invalid(Fault("attempt", "There is no such check."))
        checks = list(roll.attempts[attempt].checks)
        yield checks
        roll.stored[attempt] = Attempt(checks=checks).as_json()
        roll.save()
