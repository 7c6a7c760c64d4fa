"""The list of rumours, and what a GM does with one."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, track_changes
from campaign.core.pages import bind_form, form_view, paginate, previous_page, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.plot.forms.rumours import RumourForm
from campaign.plot.services import rumours

LEAD = "Players are never told whether it is true."


@member_view
def index(request: Request, me: Member) -> HttpResponse:
    page = paginate(request, me.campaign.rumours.seen_by(me))
    return render(request, "plot/rumours/index.html", {"page": page})


@gm_view
def add(request: Request, me: Member) -> HttpResponse:
    def keep(**entered: Any) -> str:
        rumours.add(by=me, **entered)
        return "The rumour is kept."

    initial = {"world": request.GET.get("world"), "is_true": True}
    form = bind_form(request, RumourForm, campaign=me.campaign, initial=initial)
    back = reverse("rumours", args=[me.campaign_id])
    return form_view(request, form, keep, "Write a rumour", "Keep it", back, LEAD)


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    rumour = get_object_or_404(me.campaign.rumours, pk=pk)
    initial = vars(rumour) | {"world": rumour.world_id}
    form = track_changes(bind_form(request, RumourForm, campaign=me.campaign, initial=initial))

    def save(**entered: Any) -> str:
        rumours.edit(rumour=rumour, by=me, **changed_values(form))
        return "Saved."

    back = reverse("rumours", args=[me.campaign_id])
    return form_view(request, form, save, "Edit the rumour", "Save", back, LEAD)


@require_POST
@gm_view
def step(request: Request, me: Member, pk: int, act: Callable[..., str]) -> HttpResponse:
    """Tell a rumour to the crew, or delete it."""
    said = act(rumour=get_object_or_404(me.campaign.rumours, pk=pk), by=me)
    return success_redirect(request, said, previous_page(request))
