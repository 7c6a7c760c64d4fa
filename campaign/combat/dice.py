"""Rolls that go to the table's log."""

from collections.abc import Iterable
from random import Random

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaign.combat.models import Line
from campaign.crews.lock import locked
from campaign.crews.models import Member
from rules.dice import RealDice, Roller, roller
from rules.notation import read


def roll(*, expression: str, by: Member, label: str = "", secret: bool = False) -> Line:
    """Roll typed dice into the log. Words after the dice are added to the label."""
    found = read(expression)
    total, story = found.roll(by.roll)
    labels = ", ".join(filter(None, [label, found.label]))
    what = f"{found.dice} for {labels}" if labels else found.dice
    return _write(f"{by} rolled {what}: {story} = {total:,}", by, secret, total)


def record(text: str, by: Member, secret: bool = False) -> str:
    """Log a roll that a game has made, and hand the sentence back to show."""
    return _write(text, by, secret).text


def record_step(lines: Iterable[tuple[str, str]], by: Member, **links: object) -> list[Line]:
    """Log what one move did: for each line, what the GM reads and what players do."""
    common = {"campaign": by.campaign, "by": by, "at": timezone.now(), **links}
    return Line.objects.bulk_create(
        Line(text=text, told=told, is_typed=by.has_typed and not at, **common)
        for at, (text, told) in enumerate(lines)
    )


def house(me: Member, scene: str, lines: QuerySet[Line]) -> Roller | None:
    """Each further real die runs the step again, and the other dice must fall as they did."""
    if not isinstance(me.roll, RealDice):
        return None
    last = lines.values_list("pk", flat=True).first()
    return roller(Random(salted_hmac("fights", f"{scene}/{last}").digest()))


def prefer(*, real_dice: bool, by: Member) -> str:
    with locked(by.campaign):
        by.real_dice = real_dice
        by.save(update_fields=["real_dice"])
    return "You will be asked for each die." if real_dice else "The app rolls for you."


def _write(text: str, by: Member, secret: bool, total: int | None = None) -> Line:
    if secret:
        by.require_gm()
    with locked(by.campaign) as campaign:
        told = "" if secret else text
        return campaign.lines.create(
            by=by, text=text, told=told, total=total, is_typed=by.has_typed
        )
