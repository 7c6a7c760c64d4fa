"""Keeping each version of a note."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.journal.models import Note, Revision
from campaign.journal.selectors import history
from campaign.journal.services import pictures
from rules.errors import Conflict

MOST_EACH = 200
"""Of one note, by one person: nobody can push out another's text by saving again and again.

Those that players see are counted apart, so that secret edits never shorten their list.
"""


def record(note: Note, before: Note, by: Member) -> None:
    """Keep a note as it has just been saved, if that changed it. Call inside locked()."""
    kept = {field: getattr(note, field) for field in Revision.KEPT}
    if not before.pk:
        keep_first(note)
    elif any(getattr(before, field) != value for field, value in kept.items()):
        keep_first(before)
        last_public = note.revisions.filter(is_public=True).values(*Revision.PUBLIC).first()
        is_public = not note.secret and last_public != {
            each: kept[each] for each in Revision.PUBLIC
        }
        note.revisions.create(editor=by, is_public=is_public, **kept)
        alike = note.revisions.filter(editor=by, is_public=is_public)
        alike.filter(pk__in=list(alike.values_list("pk", flat=True)[MOST_EACH:])).delete()
    else:
        return
    pictures.record_uses(note)


def keep_first(note: Note) -> None:
    """Keep a note as it stands, if it has no revision yet. Call inside locked()."""
    if not note.revisions.exists():
        Revision.first_of(note).save()


def erase(*, note: Note, key: str, by: Member) -> None:
    """Erase an earlier version for good, such as one that gave a secret away."""
    by.require_gm()
    with locked(by.campaign, note):
        if key in {history.present_key(note, for_gm=each) for each in (True, False)}:
            raise Conflict("That version has the text as it stands. Edit the note first.")
        note.revisions.filter(key=key).delete()
        pictures.record_uses(note)
