"""Writing the journal. Public notes are a wiki; secrets are the GM's alone."""

from copy import copy
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaign.core import names
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.journal import hooks, markdown
from campaign.journal.models import LONGEST_TITLE, MOST_ALIASES, MOST_NOTES, Note, Revision, Subject
from campaign.journal.selectors import history
from campaign.journal.services import pictures, revisions, stored_links
from campaign.sessions.models import Session
from rules.errors import Conflict, Fault, Invalid, refuse

MOST_SCENES = 5_000
LOCKED = "This note is locked, so only {gm} can change it."
HOW_TO_MERGE = " To merge the two, press Reveal on the secret one’s page."


class Stale(Conflict):
    """The note was changed after it was opened for editing."""


def write(*, by: Member, **contents: Any) -> Note:
    """Add a note to the journal."""
    with locked(by.campaign) as campaign:
        return _save(Note(campaign=campaign, author=by), contents, by)


def edit(*, note: Note, by: Member, version: str | None = None, **contents: Any) -> Note:
    """Change a note's given fields. With a `version`, refuse if it has changed since that."""
    with locked(by.campaign, note):
        require_editable(note, by)
        if version not in (None, note.version_for(by)):
            raise Stale("This note was changed after you opened it, so nothing was saved.")
        return _save(note, contents, by)


def restore(*, note: Note, key: str, by: Member, version: str | None = None) -> Note:
    """Save an earlier revision again. Secrecy stays as it is, as does a title that is now taken."""
    with locked(by.campaign, note):
        require_editable(note, by)
        if not (old := history.find(note, key, by)):
            raise Conflict("That version is gone.")
        contents = {field: getattr(old, field) for field in Revision.PUBLIC}
        if by.is_gm:
            contents["gm_part"] = old.gm_part
        if markdown.key(old.title) in _titles_beside(note):
            del contents["title"]
        return edit(note=note, by=by, version=version, **contents)


def reveal(*, note: Note, by: Member) -> Note:
    """Make a secret note public. Its secret part stays secret."""
    by.require_gm()
    if note.is_scene:
        raise Conflict("A scene is always secret.")
    return edit(note=note, secret=False, by=by)


def delete(*, note: Note, by: Member) -> None:
    """Move a note to the bin, from which a GM can restore it."""
    with locked(by.campaign, note):
        require_editable(note, by)
        if not note.is_deletable_by(by):
            raise PermissionDenied(f"Only its author or {by.campaign.rules.gm} can delete a note.")
        if note.campaign.notes.in_bin().filter(secret=note.secret).count() >= MOST_NOTES:
            raise Conflict(f"The bin is full, until {by.campaign.rules.gm} empties it.")
        hooks.details_of(note).before_deleting(note, by)
        note.deleted_at = timezone.now()
        note.save()


def undelete(*, note: Note, by: Member) -> Note:
    """Take a note out of the bin. If its title has been taken since, it gets a number."""
    by.require_gm()
    with locked(by.campaign, note):
        if not note.deleted_at:
            return note
        note.deleted_at = None
        title = markdown.free_name(note.title, _titles_beside(note), LONGEST_TITLE)
        _save(note, {"title": title}, by)
        _require_room(note)
        stored_links.tie_links_to(note.title, note.campaign)
        return note


def erase(*, ids: list[int], by: Member) -> None:
    """Erase for good those of these notes that are in the bin, with their history and pictures."""
    by.require_gm()
    with locked(by.campaign) as campaign:
        doomed = campaign.notes.in_bin().filter(pk__in=ids)
        if not (held := list(doomed.values_list("picture_uses__picture", flat=True))):
            raise Conflict("That is not in the bin, so nothing was erased.")
        doomed.delete()
        pictures.delete_if_unused(held)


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


def require_editable(note: Note, by: Member) -> None:
    """Refuse a player a locked note, and one that was made secret as if it had been deleted."""
    if not note.is_seen_by(by):
        raise Conflict("That is gone: someone got there first.")
    if not note.is_editable_by(by):
        raise PermissionDenied(LOCKED.format(gm=by.campaign.rules.gm))


def _save(note: Note, contents: dict[str, Any], by: Member) -> Note:
    """Set a note's fields, check them, save it, and bring its history and links up to date."""
    before = copy(note)
    _set_fields(note, contents, by)
    is_refiled = (note.title, note.secret) != (before.title, before.secret)
    if is_refiled:
        _require_free_title(note, is_revealing=before.secret and not note.secret)
    if not note.pk or note.secret != before.secret:
        _require_room(note)
    pictures.require_seen(note, before, by)
    if note.shared != before.shared:
        note.editor = by
        note.edited_at = timezone.now()
    note.save()
    revisions.record(note, before, by)
    for field in ("body", "gm_part"):
        if getattr(note, field) != getattr(before, field):
            stored_links.record(note, field)
    if is_refiled and not note.is_scene:
        stored_links.tie_links_to(note.title, note.campaign)
    stored_links.follow_aliases(note, before.aliases)
    hooks.details_of(note).after_saving(note, by)
    return note


def _set_fields(note: Note, contents: dict[str, Any], by: Member) -> None:
    """Set the fields that this member may set, and clear those that the note's kind lacks."""
    kind = contents.get("kind", note.kind)
    if kind == Subject.SCENE:
        contents = contents | {"secret": True}
    if contents.get("secret") or contents.get("is_locked") or "gm_part" in contents:
        by.require_gm()
    if note.pk and kind != note.kind:
        if Subject.SCENE in (kind, note.kind):
            raise Invalid(Fault("kind", "A scene cannot become a note, or a note a scene."))
        hooks.details_of(note).before_deleting(note, by)
    for field, value in contents.items():
        setattr(note, field, value)
    note.title = " ".join(note.title.split())
    if "aliases" in contents:
        note.aliases = _checked_aliases(note.aliases)
    if note.kind != Subject.JOB:
        note.done = False
    if note.kind not in (Subject.SESSION, Subject.SCENE):
        note.session = None


def _checked_aliases(typed: list[str]) -> list[str]:
    """Return other names with no blanks or repeats, or refuse them."""
    aliases = list(dict.fromkeys(" ".join(each.split()) for each in typed if each.strip()))
    if len(aliases) > MOST_ALIASES or any(len(each) > LONGEST_TITLE for each in aliases):
        limit = f"A note can have {MOST_ALIASES} other names, of {LONGEST_TITLE} characters each."
        raise Invalid(Fault("aliases", limit))
    refuse(Fault("aliases", fault) for fault in map(names.fault_in, aliases) if fault)
    return aliases


def _titles_beside(note: Note) -> dict[str, str]:
    """Return, by key, the titles that a note cannot have. A scene can have any."""
    if note.is_scene:
        return {}
    others = note.campaign.notes.kept().without_scenes().filter(secret=note.secret)
    titles = others.exclude(pk=note.pk).values_list("title", flat=True)
    return {markdown.key(title): title for title in titles}


def _require_free_title(note: Note, is_revealing: bool) -> None:
    """Refuse a title that is taken. Public and secret ones are compared apart, to tell nothing."""
    if twin := _titles_beside(note).get(markdown.key(note.title)):
        way_out = HOW_TO_MERGE if is_revealing else ""
        raise Invalid(Fault("title", f"There is already a note called “{twin}”.{way_out}"))


def _require_room(note: Note) -> None:
    """Refuse one note too many. Public and secret ones are counted apart, to tell nothing."""
    others = note.campaign.notes.kept().exclude(pk=note.pk)
    if note.is_scene:
        if others.filter(kind=Subject.SCENE).count() >= MOST_SCENES:
            raise Conflict(f"A campaign holds at most {MOST_SCENES:,} scenes.")
    elif others.without_scenes().filter(secret=note.secret).count() >= MOST_NOTES:
        sort = "secret" if note.secret else "public"
        raise Conflict(f"A journal holds at most {MOST_NOTES:,} {sort} notes.")
