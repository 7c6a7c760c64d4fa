"""Writing in a ship's log."""

from typing import Any

from django.utils.text import Truncator

from campaign.core.forms import max_length_of
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.starships.models import LogLine, Ship
from rules.errors import Conflict

MOST_NOTES = 1_000


def record(ship: Ship, kind: LogLine.Kind, text: str, by: Member | None, **more: Any) -> LogLine:
    """Add a line that the log writes by itself, cut short if need be. Call inside locked()."""
    text = Truncator(text).chars(max_length_of(LogLine, "text"))
    return ship.log.create(kind=kind, text=text, by=by, **more)


def add_note(*, ship: Ship, text: str, by: Member) -> LogLine:
    """Add a member's own line."""
    with locked(by.campaign, ship):
        if ship.log.filter(kind=LogLine.Kind.NOTE).count() >= MOST_NOTES:
            raise Conflict(
                f"A ship’s log holds {MOST_NOTES:,} lines by its crew. Delete one first."
            )
        return record(ship, LogLine.Kind.NOTE, text, by)


def delete_note(*, line: LogLine, by: Member) -> None:
    """Delete a member's own line. Only its writer or a GM can."""
    with locked(by.campaign, line):
        if line.kind != LogLine.Kind.NOTE:
            raise Conflict("The log wrote that line itself, so it stays.")
        if line.by_id != by.pk:
            by.require_gm()
        line.delete()
