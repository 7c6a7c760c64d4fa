"""Starting, changing and ticking clocks."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from campaign.characters.models import Character
from campaign.core.prepared import prepared
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.journal.models import Note, Subject
from campaign.plot.models import Clock
from campaign.sessions.models import Session
from rules.errors import Conflict, Fault, Invalid

MOST_CLOCKS = 500
OWNER_KINDS = (Subject.FACTION, Subject.PERSON, Subject.JOB)


def add(
    *,
    name: str,
    segments: int,
    by: Member,
    note: Note | None = None,
    character: Character | None = None,
    **settings: Any,
) -> Clock:
    """Start a clock, which may be given `filled`, `per_shore_leave` and `is_secret`.

    A player can only start an empty, public project for a character of their own.
    """
    with locked(by.campaign, note, character) as campaign:
        is_own_project = character and character.player_id == by.pk and not any(settings.values())
        if not (by.is_gm or is_own_project):
            raise PermissionDenied(f"Only {campaign.rules.gm} can start that clock.")
        if campaign.clocks.count() >= MOST_CLOCKS:
            raise Conflict(f"A campaign holds at most {MOST_CLOCKS} clocks. Delete a full one.")
        clock = Clock(campaign=campaign, name=name, segments=segments)
        return _save(clock, note=note, character=character, **settings)


def edit(*, clock: Clock, by: Member, **changes: Any) -> Clock:
    """Change any of the fields that `add` takes. A clock that shrinks stays no more than full."""
    by.require_gm()
    with locked(by.campaign, clock, changes.get("note"), changes.get("character")):
        clock.filled = min(clock.filled, changes.get("segments", clock.segments))
        return _save(clock, **changes)


def advance(*, clock: Clock, steps: int = 1, by: Member) -> Clock:
    """Fill this many segments or, with a negative number, clear them. It stops at either end."""
    by.require_gm()
    with locked(by.campaign, clock):
        clock.filled = max(0, min(clock.segments, clock.filled + steps))
        clock.save()
        return clock


def delete(*, clock: Clock, by: Member) -> None:
    by.require_gm()
    with locked(by.campaign, clock):
        clock.delete()


def tick_after(session: Session) -> None:
    """Tick the clocks that fill by themselves, once for each session. Call inside locked().

    The clock of a closed job stands still, as does the project of one who has left the crew.
    """
    number = session.number or 0
    clocks = _due_to_tick(session.campaign, number)
    for clock in clocks:
        clock.ticked_after = number
        is_closed = clock.note and clock.note.done
        has_left = clock.character and not clock.character.is_active
        if not (is_closed or has_left):
            clock.filled = min(clock.segments, clock.filled + clock.per_shore_leave)
    Clock.objects.bulk_update(clocks, ["filled", "ticked_after"])


@prepared
def _due_to_tick(campaign: Campaign, number: int) -> QuerySet[Clock]:
    return campaign.clocks.kept().filter(per_shore_leave__gt=0, ticked_after__lt=number)


def _save(clock: Clock, **changes: Any) -> Clock:
    """Apply the changes to a clock and save it, or refuse them."""
    for name, value in changes.items():
        setattr(clock, name, value)
    if clock.note and clock.character:
        raise Invalid(Fault("character", "A clock has one owner: a note or a character."))
    if changes.get("note") and changes["note"].kind not in OWNER_KINDS:
        raise Invalid(Fault("note", "Choose a faction, a person or a job."))
    if clock.filled > clock.segments:
        raise Invalid(Fault("filled", f"It has only {clock.segments} segments to fill."))
    clock.save()
    return clock
