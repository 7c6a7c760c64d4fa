"""Rolls that go to the table's log."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.fights.models import Line
from rules.expressions import roll_expression


def roll(*, expression: str, by: Member, label: str = "", secret: bool = False) -> Line:
    total, story = roll_expression(expression, by.roll)
    text = f"{by} rolled {' '.join(expression.split())}{f' for {label}' * bool(label)}: {story}"
    return _write(f"{text} = {total:,}", by, secret, total)


def record(text: str, by: Member, secret: bool = False) -> str:
    """Log a roll that a game has made, and hand the sentence back to show."""
    return _write(text, by, secret).text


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
