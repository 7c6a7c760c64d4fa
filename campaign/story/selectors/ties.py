"""The things that can be tied together, and the lines between them, as one member sees them."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.templatetags.static import static

from campaign.characters.models import Character
from campaign.core.prepared import prepared
from campaign.crews.models import Member
from campaign.galaxy.models import World
from campaign.galaxy.picture import WorldPicture
from campaign.pictures.faces import face_of
from campaign.story.models import Job, JobState, Tie
from campaign.story.models.ties import Tieable, key_of


class Thing(NamedTuple):
    """One end of a tie, ready to be shown."""

    key: str
    name: str
    kind: str
    """One of "person", "faction", "character", "world" and "job"."""
    url: str
    picture: str
    is_secret: bool
    standing: int = 0


class Line(NamedTuple):
    """A tie, or one that is implied by a contact's faction or a job's patron."""

    source: Thing
    label: str
    target: Thing
    tie: Tie | None = None

    @property
    def is_secret(self) -> bool:
        """Whether players cannot see it, for its own sake or for that of an end."""
        is_kept_back = self.tie and self.tie.is_secret
        return bool(is_kept_back or self.source.is_secret or self.target.is_secret)


def tieable(reader: Member) -> dict[str, QuerySet[Any]]:
    """Return all that the reader may see of what can be tied, by the first part of its key."""
    campaign = reader.campaign
    return {
        "contact": campaign.contacts.seen_by(reader).defer("note__body", "note__gm_part"),
        "character": campaign.characters.kept(),
        "world": campaign.worlds.seen_by(reader),
        "job": campaign.jobs.seen_by(reader).defer("note__body", "note__gm_part"),
    }


def find(key: str, reader: Member) -> Tieable | None:
    """Return what a key such as "contact/3" names, if the reader may see it."""
    kind, _, pk = key.strip().lower().partition("/")
    rows = tieable(reader).get(kind)
    is_id = pk.isascii() and pk.isdecimal() and len(pk) < 19
    return rows.filter(pk=pk).first() if rows is not None and is_id else None


def lines_of(subject: Tieable, reader: Member) -> list[Line]:
    """Return the ties that the reader sees at one thing."""
    return _as_lines([*_stored(reader, subject)], reader)


def all_lines(reader: Member) -> list[Line]:
    """Return every tie that the reader sees, and then every implied one."""
    return _as_lines([*_stored(reader), *_implied(reader)], reader)


class _Ends(NamedTuple):
    """A `Line` with only the keys of its ends."""

    source: str
    label: str
    target: str
    tie: Tie | None = None


def _stored(reader: Member, at: Tieable | None = None) -> Iterator[_Ends]:
    """Yield the ties that people have made, of those that the reader may see."""
    for tie in _ties(reader, at):
        yield _Ends(tie.source.key, tie.label, tie.target.key, tie)


@prepared
def _ties(reader: Member, at: Tieable | None) -> QuerySet[Tie]:
    """Return the ties that the reader may see: all of them, or those with an end at one thing."""
    ties = reader.campaign.ties.select_related("source", "target")
    if at:
        field = at._meta.model_name
        ties = ties.filter(Q((f"source__{field}", at)) | Q((f"target__{field}", at)))
    return ties if reader.is_gm else ties.filter(is_secret=False)


def _implied(reader: Member) -> Iterator[_Ends]:
    """Yield a line from each member to its faction, and from each patron to their open job."""
    contacts = reader.campaign.contacts.seen_by(reader)
    members = contacts.filter(faction__in=contacts.factions())
    for member, faction in members.values_list("pk", "faction"):
        yield _Ends(f"contact/{member}", "belongs to", f"contact/{faction}")
    jobs = reader.campaign.jobs.seen_by(reader).filter(patron__in=contacts)
    open_jobs = jobs.filter(state__in=[JobState.OFFERED, JobState.TAKEN])
    for job, patron in open_jobs.values_list("pk", "patron"):
        yield _Ends(f"contact/{patron}", "offers", f"job/{job}")


def _as_lines(found: list[_Ends], reader: Member) -> list[Line]:
    """Look up the ends, and leave out each line that has one which the reader may not see."""
    if not found:
        return []
    things = _things({key for each in found for key in (each.source, each.target)}, reader)
    return [
        Line(things[source], label, things[target], tie)
        for source, label, target, tie in found
        if source in things and target in things
    ]


def _things(keys: Collection[str], reader: Member) -> dict[str, Thing]:
    """Return the things with these keys, in one query for each kind."""
    things: dict[str, Thing] = {}
    for kind, rows in tieable(reader).items():
        ids = [key.partition("/")[2] for key in keys if key.startswith(f"{kind}/")]
        things |= {key_of(row): _thing(row) for row in rows.filter(pk__in=ids)}
    return things


def _thing(row: Tieable) -> Thing:
    """Return a character, world, job or contact as the relationship map draws it."""
    key = key_of(row)
    url = row.get_absolute_url()
    match row:
        case Character():
            return Thing(key, row.name, "character", url, face_of(row).url, False)
        case World():
            planet = WorldPicture.of(row).url
            return Thing(key, row.name, "world", url, planet, not row.is_revealed)
        case Job():
            dish = static("emblems/radar-dish.svg")
            return Thing(key, str(row), "job", url, dish, row.note.secret)
    note = row.note
    return Thing(key, note.title, note.kind, url, face_of(row).url, note.secret, row.standing)
