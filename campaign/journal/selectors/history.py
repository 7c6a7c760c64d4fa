"""A note's versions as one member may read them, and what each one changed."""

from typing import NamedTuple

from django.db.models import QuerySet

from campaign.crews.models import Member
from campaign.journal.differences import Run, differences
from campaign.journal.models import Note, Revision


class Change(NamedTuple):
    """What one revision did, compared with the last before it that the reader may see."""

    revision: Revision
    remarks: list[str]
    body: list[Run]
    gm_part: list[Run]


def versions(note: Note, reader: Member) -> QuerySet[Revision] | list[Revision]:
    """Return the revisions that a reader of the note may see, newest first."""
    if not note.revisions.exists():
        return [Revision.first_of(note)]
    kept = note.revisions.select_related("editor")
    return kept if reader.is_gm else kept.filter(is_public=True)


def find(note: Note, key: str, reader: Member) -> Revision | None:
    """Return the revision with this key, if the reader may see it."""
    return next(iter(_with_keys(versions(note, reader), [key])), None)


def present_key(note: Note, *, for_gm: bool) -> str:
    """Return the key of the revision that is the note as it stands, for a GM or for players."""
    keys = note.revisions.filter(strand="").values_list("key", flat=True)
    return (keys if for_gm or note.secret else keys.filter(is_public=True)).first() or "first"


def changes(shown: list[Revision], note: Note, reader: Member) -> list[Change]:
    """Return what each of these revisions changed."""
    seen = versions(note, reader)
    earlier_key: dict[str, str] = {}
    latest_in_strand: dict[str, str] = {}
    if isinstance(seen, QuerySet):
        for key, strand in seen.reverse().values_list("key", "strand"):
            earlier_key[key] = latest_in_strand.get(strand, "")
            latest_in_strand[strand] = key
    wanted = [earlier_key.get(each.key, "") for each in shown]
    earlier = {each.key: each for each in _with_keys(seen, wanted)}
    return [_change(new, earlier.get(key), reader) for new, key in zip(shown, wanted, strict=True)]


def _with_keys(seen: QuerySet[Revision] | list[Revision], keys: list[str]) -> list[Revision]:
    if isinstance(seen, list):
        return [each for each in seen if each.key in keys]
    return list(seen.filter(key__in=keys))


def _change(new: Revision, old: Revision | None, reader: Member) -> Change:
    """Compare a revision with the one before it, or the first with an empty note."""
    remarks = [] if old else ["The earliest version."]
    old = old or Revision(title=new.title, secret=new.secret)
    if new.title != old.title:
        remarks.append(f"Renamed from “{old.title}” to “{new.title}”.")
    if new.aliases != old.aliases:
        remarks.append(f"Other names: {', '.join(new.aliases) or 'none'}.")
    if new.portrait_id != old.portrait_id:
        remarks.append("A new portrait." if new.portrait_id else "Removed the portrait.")
    if new.secret != old.secret:
        remarks.append("Made it secret." if new.secret else "Revealed it.")
    gm_part = differences(old.gm_part, new.gm_part) if reader.is_gm else []
    return Change(new, remarks, differences(old.body, new.body), gm_part)
