"""The page of clocks, and what a GM does to one."""

from typing import Any

from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, track_changes
from campaign.core.pages import bind_form, form_view, previous_page, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.plot.forms.clocks import ClockForm, owner_key
from campaign.plot.models import Clock
from campaign.plot.services import clocks


@member_view
def index(request: Request, me: Member) -> HttpResponse:
    seen = list(me.campaign.clocks.seen_by(me).order_by("-id"))
    context = {
        "ticking": [clock for clock in seen if not clock.is_full],
        "full": [clock for clock in seen if clock.is_full],
    }
    return render(request, "plot/clocks/index.html", context)


@gm_view
def add(request: Request, me: Member) -> HttpResponse:
    owner = request.GET.get("owner", "")
    form = bind_form(request, ClockForm, me=me, initial={"owner": owner})

    def act(**entered: Any) -> str:
        return f"Started the clock “{clocks.add(by=me, **form.as_fields(entered))}”."

    back = form.notes.get(owner) or form.characters.get(owner) or _index_of(me)
    return form_view(request, form, act, "A new clock", "Start it", back)


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    clock = _get_clock(me, pk)
    initial = model_to_dict(clock) | {"owner": owner_key(clock)}
    form = track_changes(bind_form(request, ClockForm, me=me, initial=initial))

    def act(**entered: Any) -> str:
        return f"Saved “{clocks.edit(clock=clock, by=me, **form.as_fields(changed_values(form)))}”."

    return form_view(request, form, act, "Change the clock", "Save", _index_of(me))


@require_POST
@gm_view
def advance(request: Request, me: Member, pk: int, steps: int) -> HttpResponse:
    clocks.advance(clock=_get_clock(me, pk), steps=steps, by=me)
    return redirect(previous_page(request))


@require_POST
@gm_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    clock = _get_clock(me, pk)
    clocks.delete(clock=clock, by=me)
    return success_redirect(request, f"Deleted “{clock}”.", _index_of(me))


def _get_clock(me: Member, pk: int) -> Clock:
    return get_object_or_404(me.campaign.clocks.kept(), pk=pk)


def _index_of(me: Member) -> str:
    return reverse("clocks", args=[me.campaign_id])
