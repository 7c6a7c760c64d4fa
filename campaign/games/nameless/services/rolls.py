"""Rolling success checks, and changing them after the dice are down."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import QuerySet

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.combat.services.rolls import record
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.games.nameless.models import Roll
from campaign.games.nameless.services import karma
from rules.dice import rolling_for
from rules.errors import Conflict, Fault, Invalid
from rules.nameless.checks import Attempt, Check
from rules.nameless.rulings import EARLY_KARMA


def seen_by(me: Member) -> QuerySet[Roll]:
    return me.campaign.checks.all() if me.is_gm else me.campaign.checks.filter(is_secret=False)


def make(
    *,
    character: Character,
    attempts: Sequence[Attempt],
    by: Member,
    who: str = "",
    spent: int = 0,
    secret: bool = False,
) -> Roll:
    """`who` is a companion or a shape. The Yin or Yang `spent` is already in the targets."""
    with locked(by.campaign, character) as campaign:
        character.require_control(by)
        character.require_active()
        health.require_able(character, by)
        label = f"{character}{f' ({who})' * bool(who)} tried {attempts[0].checks[-1].name}"[:250]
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
        record(f"{made.story}.", by, secret)
        return made


def shift(*, roll: Roll, attempt: int, amount: int, payer: Character | None, by: Member) -> str:
    """Move a target with Yin or Yang. With no payer, it is one of the GM's own people."""
    with _changing(roll, attempt, payer, by) as checks:
        if EARLY_KARMA.key in by.campaign.house_rules:
            raise Conflict("In this campaign, Yin and Yang are spent before the roll.")
        if (before := Attempt(checks=checks)).is_settled:
            raise Conflict(f"Yin and Yang cannot undo that ({before.outcome}).")
        paid = karma.pay(payer, abs(amount), roll.label, by) if payer else "Yin or Yang"
        checks[:] = [each.shifted(f"Yin or Yang of {payer or 'the GM'}", amount) for each in checks]
    return record(f"{payer or 'The GM'} spent {paid} for {amount:+}. {roll}.", by, roll.is_secret)


def reroll(
    *, roll: Roll, attempt: int, check: int, die: int, payer: Character | None, by: Member
) -> str:
    """Spend a Second Chance on one die."""
    with _changing(roll, attempt, payer, by) as checks:
        reached = Attempt(checks=checks).reached
        if not (check < len(reached) and die < len(reached[check].shown)):
            raise Conflict("That die is no longer on the table.")
        if payer:
            karma.use_chance(payer, f"Rerolled a die: {roll.label}", by)
        was = checks[check].faces[die]
        checks[check] = checks[check].rerolled(die, by.roll)
    turned = f"turned a {was} into a {checks[check].faces[die]}"
    return record(
        f"{payer or 'The GM'} spent a Second Chance, and {turned}. {roll}.", by, roll.is_secret
    )


@contextmanager
def _changing(
    roll: Roll, attempt: int, payer: Character | None, by: Member
) -> Iterator[list[Check]]:
    if not payer:
        by.require_gm()
    with locked(by.campaign, roll, payer) as campaign:
        if roll.era != campaign.era:
            raise Conflict("A session has opened or ended since that was rolled, so it stands.")
        if attempt >= len(roll.stored):
            raise Invalid(Fault("attempt", "There is no such check."))
        yield (checks := [*roll.attempts[attempt].checks])
        roll.stored[attempt] = Attempt(checks=checks).as_json()
        roll.save()
