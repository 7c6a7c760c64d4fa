"""The buttons that arrange a session's scenes."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import previous_page
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.screen.forms import SceneForm
from campaign.screen.models import Scene
from campaign.screen.services import scenes
from campaign.sessions.views.session import get_session


@require_POST
@gm_view
def add(request: Request, me: Member, pk: int) -> HttpResponse:
    """Add a scene that has only a title to a session, and go on to writing it."""
    session = get_session(me, pk)
    scene = scenes.add(session=session, by=me, **cleaned_or_refuse(SceneForm(request.POST)))
    return redirect("edit-note", me.campaign_id, scene.note_id)


@require_POST
@gm_view
def mark(request: Request, me: Member, scene: int, is_played: bool) -> HttpResponse:
    scenes.mark(scene=_get_scene(me, scene), is_played=is_played, by=me)
    return redirect(previous_page(request))


@require_POST
@gm_view
def place(
    request: Request, me: Member, pk: int, scene: int, position: int | None = None
) -> HttpResponse:
    """Move a scene to this place in a session, or to its end."""
    scenes.place(scene=_get_scene(me, scene), session=get_session(me, pk), number=position, by=me)
    return redirect(previous_page(request))


def _get_scene(me: Member, pk: int) -> Scene:
    return get_object_or_404(me.campaign.scenes.kept(), pk=pk)
