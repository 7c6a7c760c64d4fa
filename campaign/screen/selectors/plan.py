"""A session's plan: its notes that hold secrets and then its scenes, with what each links to."""

from typing import Any, NamedTuple

from django.db.models import QuerySet, prefetch_related_objects

from campaign.crews.models import Member
from campaign.journal import markdown
from campaign.journal.models import Note
from campaign.journal.selectors.link_targets import Directory
from campaign.screen.models import Scene
from campaign.sessions.models import Session, State

WITH_BUTTONS = ("note", "world", "fight", "battle", "enemy", "owntable")
"""The kinds of link target that have a template in `screen/cues/`."""


class Cue(NamedTuple):
    """Something that a plan links to, and that the screen has buttons for."""

    kind: str
    thing: Any


class Part(NamedTuple):
    """A scene or, with no `scene`, a note on the whole session. Its texts are HTML."""

    note: Note
    scene: Scene | None
    number: int
    """A scene's, counting from 1."""
    body: str
    gm_part: str
    cues: list[Cue]


def plan_of(session: Session, gm: Member) -> list[Part]:
    """Return the parts of a session's plan, in the order to read them."""
    notes = list(session.notes.kept().without_scenes().exclude(secret=False, gm_part=""))
    scenes = {each.note: each for each in scenes_of(session)}
    numbers = {note: number for number, note in enumerate(scenes, 1)}
    notes += scenes
    if not notes:
        return []
    prefetch_related_objects(notes, "links")
    directory = Directory.of(gm)
    linked = directory.targets_in(notes)
    return [
        Part(
            note,
            scenes.get(note),
            numbers.get(note, 0),
            *directory.show_both_parts(note),
            _cues(note, linked[note]),
        )
        for note in notes
    ]


def scenes_of(session: Session) -> QuerySet[Scene]:
    """Return a session's scenes in order."""
    return Scene.objects.kept().filter(note__session=session)


def left_over(session: Session) -> QuerySet[Scene]:
    """Return the scenes not played in sessions that have ended or were cancelled, for this one."""
    unplayed = session.campaign.scenes.kept().filter(is_played=False)
    still_wanted = unplayed.filter(note__session__state__in=[State.PLANNED, State.OPEN])
    return unplayed.exclude(pk__in=still_wanted).exclude(note__session=session)


def _cues(note: Note, linked: list[Any]) -> list[Cue]:
    """Return a cue for each of a note's pictures, and for what it links to that has buttons."""
    names = sorted(markdown.pictures(note.body) | markdown.pictures(note.gm_part))
    pictures = [Cue("picture", name.removesuffix(".webp")) for name in names]
    cues = [Cue(type(thing).__name__.lower(), thing) for thing in linked]
    return pictures + [cue for cue in cues if cue.kind in WITH_BUTTONS]
