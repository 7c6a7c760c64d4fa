"""The buttons that move a job on. Each goes back to the page that it was on."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import bind_form, form_view, previous_page, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.story.forms.jobs import LayerForm, LoadForm
from campaign.story.models import Job, Layer
from campaign.story.services import job_loads, jobs, layers


def _job(me: Member, pk: int) -> Job:
    return get_object_or_404(me.campaign.jobs.seen_by(me), pk=pk)


def _layer(me: Member, pk: int) -> Layer:
    return get_object_or_404(Layer.objects.filter(job__in=me.campaign.jobs.kept()), pk=pk)


def _back(request: Request, said: str) -> HttpResponse:
    return success_redirect(request, said, previous_page(request))


@require_POST
@member_view
def step(request: Request, me: Member, pk: int, act: Callable[..., str]) -> HttpResponse:
    """Take a step that any member can."""
    return _back(request, act(job=_job(me, pk), by=me))


@require_POST
@gm_view
def gm_step(request: Request, me: Member, pk: int, act: Callable[..., str]) -> HttpResponse:
    """Take a step that only a GM can."""
    return _back(request, act(job=_job(me, pk), by=me))


@require_POST
@gm_view
def pay(request: Request, me: Member, pk: int) -> HttpResponse:
    award = jobs.pay(job=_job(me, pk), by=me)
    return _back(request, f"{award}. It is an award in {award.session}.")


@require_POST
@gm_view
def roll_twist(request: Request, me: Member, pk: int) -> HttpResponse:
    job = _job(me, pk)
    twist = jobs.roll_twist(job=job, by=me)
    return _back(request, f"Twist {twist}: {job.twists[twist]}")


@require_POST
@member_view
def load(request: Request, me: Member, pk: int) -> HttpResponse:
    job = _job(me, pk)
    entered = cleaned_or_refuse(LoadForm(me, data=request.POST))
    return _back(request, job_loads.load(job=job, by=me, **entered))


@gm_view
def add_layer(request: Request, me: Member, pk: int) -> HttpResponse:
    job = _job(me, pk)

    def add(text: str) -> str:
        layers.add(job=job, text=text, by=me)
        return "The layer is added, and hidden."

    form = bind_form(request, LayerForm)
    return form_view(request, form, add, f"A layer under “{job}”", "Add the layer", job)


@gm_view
def edit_layer(request: Request, me: Member, pk: int) -> HttpResponse:
    layer = _layer(me, pk)

    def save(text: str) -> str:
        layers.edit(layer=layer, text=text, by=me)
        return "Saved."

    form = bind_form(request, LayerForm, initial={"text": layer.text})
    return form_view(request, form, save, f"A layer under “{layer.job}”", "Save", layer.job)


@require_POST
@gm_view
def layer_step(request: Request, me: Member, pk: int, act: Callable[..., str]) -> HttpResponse:
    """Reveal, hide, move or delete a layer."""
    return _back(request, act(layer=_layer(me, pk), by=me))
