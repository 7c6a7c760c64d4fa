"""The things that can be tied together, and the lines between them, as one member sees them."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, get_args

from django.db.models import Q, QuerySet
from django.templatetags.static import static

from campaign.characters.models import Character
from campaign.core.long_lists import MOST_ON_A_CARD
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
        "character": campaign.characters.kept().defer("rolls"),
        "world": campaign.worlds.seen_by(reader),
        "job": campaign.jobs.seen_by(reader).defer("note__body", "note__gm_part"),
    }


def find(key: str, reader: Member) -> Tieable | None:
    """Return what a key such as "contact/3" names, if the reader may see it."""
    kind, _, pk = key.strip().lower().partition("/")
    rows = tieable(reader).get(kind)
    is_id = pk.isascii() and pk.isdecimal() and len(pk) < 19
    return rows.filter(pk=pk).first() if rows is not None and is_id else None


def lines_of(subject: Tieable, reader: Member, *, only_latest: bool = False) -> list[Line]:
    """Return the ties that the reader sees at one thing, newest first.

    `only_latest` gives one more than a card holds, to show whether there are more.
    """
    return _as_lines(_stored(_ties_at(subject, reader, only_latest)), reader, subject)


def all_lines(reader: Member) -> list[Line]:
    """Return every tie that the reader sees, and then every implied one."""
    ties = reader.campaign.ties.seen_by(reader)
    return _as_lines([*_stored(ties), *_implied(reader)], reader)


class _Ends(NamedTuple):
    """A `Line` with only the keys of its ends."""

    source: str
    label: str
    target: str
    tie: Tie | None = None


def _stored(ties: Iterable[Tie]) -> list[_Ends]:
    return [_Ends(tie.source.key, tie.label, tie.target.key, tie) for tie in ties]


@prepared
def _ties_at(subject: Tieable, reader: Member, only_latest: bool) -> QuerySet[Tie]:
    field = subject._meta.model_name
    at_either_end = Q((f"source__{field}", subject)) | Q((f"target__{field}", subject))
    ties = reader.campaign.ties.seen_by(reader).filter(at_either_end)
    return ties.reverse()[: MOST_ON_A_CARD + 1 if only_latest else None]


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


def _as_lines(found: list[_Ends], reader: Member, *at_hand: Tieable) -> list[Line]:
    """Look up the ends that are not `at_hand`, in one query for each kind."""
    keys = {key for each in found for key in (each.source, each.target)}
    keys -= {key_of(row) for row in at_hand}
    rows = [*at_hand]
    for model in get_args(Tieable):
        prefix = f"{model._meta.model_name}/"
        if ids := [int(key.removeprefix(prefix)) for key in keys if key.startswith(prefix)]:
            rows += _with_ids(model, ids, reader)
    things = {key_of(row): _thing(row) for row in rows}
    return [
        Line(things[source], label, things[target], tie)
        for source, label, target, tie in found
        if source in things and target in things  # One may have been hidden in the meantime.
    ]


@prepared
def _with_ids(model: type[Tieable], ids: list[int], reader: Member) -> QuerySet[Any]:
    return tieable(reader)[str(model._meta.model_name)].filter(pk__in=ids)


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
