"""Arranging a session's scenes. Their text is written and deleted as any note's is."""

from django.db.models import Max

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.journal.models import Note, Subject
from campaign.journal.services import notes
from campaign.screen.models import Scene
from campaign.screen.selectors.plan import scenes_of
from campaign.sessions.models import Session


def add(*, session: Session, title: str, body: str = "", by: Member) -> Scene:
    """Write a scene at the end of a session's plan."""
    by.require_gm()
    contents = {"title": title, "body": body, "session": session}
    return notes.write(kind=Subject.SCENE, secret=True, by=by, **contents).scene


def give_a_place(note: Note) -> None:
    """Put a new scene's note after all the others. Call inside locked()."""
    if not Scene.objects.filter(note=note).exists():
        last = note.campaign.scenes.aggregate(last=Max("position", default=0))["last"]
        Scene.objects.create(campaign=note.campaign, note=note, position=last + 1)


def mark(*, scene: Scene, is_played: bool, by: Member) -> None:
    """Say whether a scene has been played."""
    by.require_gm()
    with locked(by.campaign, scene):
        scene.is_played = is_played
        scene.save()


def place(*, scene: Scene, session: Session, number: int | None = None, by: Member) -> None:
    """Make a scene the one with this number in a session, counting from 1, or else the last."""
    by.require_gm()
    with locked(by.campaign, scene, session):
        if scene.note.session_id != session.pk:
            notes.edit(note=scene.note, session=session, by=by)
        order = list(scenes_of(session).exclude(pk=scene.pk))
        order.insert(len(order) if number is None else max(number - 1, 0), scene)
        for position, each in enumerate(order, 1):
            each.position = position
        Scene.objects.bulk_update(order, ["position"])
