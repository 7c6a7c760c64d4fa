"""Writing the journal. Public notes are a wiki; secrets are the GM's alone."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.journal import hooks, markdown
from campaign.journal.models import LONGEST_TITLE, Note, Subject
from campaign.journal.services import stored_links
from campaign.sessions.models import Session
from rules.errors import Conflict, Fault, Invalid

MOST_NOTES = 1_000
MOST_SCENES = 5_000


class Stale(Conflict):
    """The note was changed after it was opened for editing."""

    pass


def write(*, by: Member, **contents: Any) -> Note:
    """Add a note to the journal."""
    with locked(by.campaign) as campaign:
        return _save(Note(campaign=campaign, author=by), contents, by)


def edit(*, note: Note, by: Member, version: str | None = None, **contents: Any) -> Note:
    """Change a note's given fields. With a `version`, refuse if it has changed since that."""
    with locked(by.campaign, note):
        _require_visible(note, by)
        if version not in (None, note.version_for(by)):
            raise Stale("This note was changed after you opened it, so nothing was saved.")
        return _save(note, contents, by)


def reveal(*, note: Note, by: Member) -> Note:
    """Make a secret note public. Its secret part stays secret."""
    by.require_gm()
    if note.is_scene:
        raise Conflict("A scene is always secret.")
    return edit(note=note, secret=False, by=by)


def delete(*, note: Note, by: Member) -> None:
    """Delete a note. If a player deletes one with a secret part, it becomes secret instead."""
    with locked(by.campaign, note):
        _require_visible(note, by)
        if not note.is_deletable_by(by):
            raise PermissionDenied(f"Only its author or {by.campaign.rules.gm} can delete a note.")
        hooks.details_of(note).before_deleting(note, by)
        if note.gm_part and not by.is_gm:
            note.secret = True
            note.save()
        else:
            note.delete()


def title_for_write_up(wanted: str, session: Session, by: Member) -> str:
    """Return the title if it is free, or else the title with the session's number after it."""
    taken = set(map(markdown.key, by.campaign.notes.seen_by(by).values_list("title", flat=True)))
    title = wanted
    part = 0
    while markdown.key(title) in taken:
        part += 1
        which_part = f", part {part}" if part > 1 else ""
        ending = f" (session {session.number}{which_part})"
        title = wanted[: LONGEST_TITLE - len(ending)] + ending
    return title


def _require_visible(note: Note, by: Member) -> None:
    """Refuse a player a note that has been made secret, as if it had been deleted."""
    if not note.is_seen_by(by):
        raise Conflict("That is gone: someone got there first.")


def _save(note: Note, contents: dict[str, Any], by: Member) -> Note:
    """Set a note's fields, check its title, save it, and bring its links up to date."""
    kind = contents.get("kind", note.kind)
    if kind == Subject.SCENE:
        contents = contents | {"secret": True}
    if contents.get("secret") or "gm_part" in contents:
        by.require_gm()
    if note.pk and kind != note.kind:
        if Subject.SCENE in (kind, note.kind):
            raise Invalid(Fault("kind", "A scene cannot become a note, or a note a scene."))
        hooks.details_of(note).before_deleting(note, by)
    shared = note.shared
    filed = (note.title, note.secret)
    texts = {"body": note.body, "gm_part": note.gm_part}
    for field, value in contents.items():
        setattr(note, field, value)
    note.title = " ".join(note.title.split())
    if note.kind != Subject.JOB:
        note.done = False
    if note.kind not in (Subject.SESSION, Subject.SCENE):
        note.session = None
    if (note.title, note.secret) != filed:
        _require_room(note)
    if note.shared != shared:
        note.editor = by
        note.edited_at = timezone.now()
    note.save()
    for field, text in texts.items():
        if getattr(note, field) != text:
            stored_links.record(note, field)
    if (note.title, note.secret) != filed:
        stored_links.tie_links_to(note.title, note.campaign)
    hooks.details_of(note).after_saving(note, by)
    return note


def _require_room(note: Note) -> None:
    """Refuse a title that is taken, or one note too many.

    Public and secret notes are compared and counted apart, so a refusal gives nothing away.
    """
    others = note.campaign.notes.kept().filter(secret=note.secret).exclude(pk=note.pk)
    if note.is_scene:
        if others.filter(kind=Subject.SCENE).count() >= MOST_SCENES:
            raise Conflict(f"A campaign holds at most {MOST_SCENES:,} scenes.")
        return
    others = others.without_scenes()
    titles = {markdown.key(title): title for title in others.values_list("title", flat=True)}
    if twin := titles.get(markdown.key(note.title)):
        raise Invalid(Fault("title", f"There is already a note called “{twin}”."))
    if len(titles) >= MOST_NOTES:
        sort = "secret" if note.secret else "public"
        raise Conflict(f"A journal holds at most {MOST_NOTES:,} {sort} notes.")
