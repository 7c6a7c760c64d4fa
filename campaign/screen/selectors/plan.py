"""A session's plan: its notes that hold secrets and then its scenes, with what each links to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.core.prepared import prefetch, prepared
from campaign.crews.models import Campaign, Member
from campaign.journal import markdown
from campaign.journal.models import Note
from campaign.journal.selectors.link_targets import Directory
from campaign.screen.models import Scene
from campaign.sessions.models import Session, State

WITH_BUTTONS = ("note", "world", "fight", "battle", "enemy", "owntable")
"""The kinds of link target that have a template in `screen/cues/`."""
IN_ORDER = ("scene__position", "scene__id", "id")
"""How a session's notes are sorted."""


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
    cues: Sequence[Cue] = ()


class Coming(NamedTuple):
    """The sessions that a GM has to think of. Each may be None."""

    under_way: Session | None
    in_play: Session | None
    upcoming: Session | None


def coming(campaign: Campaign) -> Coming:
    """Return the session that is under way, which may be in play, and the next that is planned."""
    return coming_among(_unsettled(campaign))


def coming_among(sessions: list[Session]) -> Coming:
    """Do what `coming` does, given the sessions that are not settled, soonest first."""
    under_way = next((each for each in sessions if each.state != State.PLANNED), None)
    planned = (each for each in sessions if each.state == State.PLANNED and not each.is_missed)
    in_play = under_way if under_way and under_way.state == State.OPEN else None
    return Coming(under_way, in_play, next(planned, None))


@prepared
def _unsettled(campaign: Campaign) -> QuerySet[Session]:
    return campaign.sessions.exclude(state=State.SETTLED).soonest_first()


def plan_of(session: Session, gm: Member) -> list[Part]:
    """Return the parts of a session's plan with their cues, in the order to read them."""
    if not (parts := parts_of(_with_secrets(session), gm)):
        return []
    linked = Directory.of(gm).targets_in([each.note for each in parts], "contact", "job")
    return [each._replace(cues=_cues(each.note, linked[each.note])) for each in parts]


def parts_of(notes: list[Note], gm: Member) -> list[Part]:
    """Return a session's notes, which are `IN_ORDER`, as parts without cues. Scenes come last."""
    scenes = {each: each.scene for each in notes if hasattr(each, "scene")}
    numbers = {note: number for number, note in enumerate(scenes, 1)}
    prefetch(notes, "links")
    show = Directory.of(gm).show_both_parts
    return [
        Part(note, scenes.get(note), numbers.get(note, 0), *show(note))
        for note in [*(each for each in notes if not each.is_scene), *scenes]
    ]


@prepared
def _with_secrets(session: Session) -> QuerySet[Note]:
    """Return a session's notes that hold a secret. Its scenes are among them, in their order."""
    notes = session.notes.kept().exclude(secret=False, gm_part="").select_related("scene")
    return notes.order_by(*IN_ORDER)


def scenes_of(session: Session) -> QuerySet[Scene]:
    """Return a session's scenes in order."""
    return Scene.objects.kept().filter(note__session=session)


def left_over(session: Session) -> list[Scene]:
    """Return the scenes not played in sessions that have ended or were cancelled, for this one."""
    return _left_over(session.campaign, session)


@prepared
def _left_over(campaign: Campaign, session: Session) -> QuerySet[Scene]:
    unplayed = campaign.scenes.kept().filter(is_played=False)
    still_wanted = unplayed.filter(note__session__state__in=[State.PLANNED, State.OPEN])
    return unplayed.exclude(pk__in=still_wanted).exclude(note__session=session)


def _cues(note: Note, linked: list[Any]) -> list[Cue]:
    """Return a cue for each of a note's pictures, and for what it links to that has buttons."""
    names = sorted(markdown.pictures(note.body) | markdown.pictures(note.gm_part))
    pictures = [Cue("picture", name.removesuffix(".webp")) for name in names]
    cues = [Cue(type(thing).__name__.lower(), thing) for thing in linked]
    return pictures + [cue for cue in cues if cue.kind in WITH_BUTTONS]
