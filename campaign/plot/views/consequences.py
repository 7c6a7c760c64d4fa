"""The buttons on a proposed consequence, a thread and a piece of news."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, track_changes
from campaign.core.pages import bind_form, form_view, previous_page, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.plot.forms.consequences import WordsForm
from campaign.plot.models import Consequence
from campaign.plot.services import consequences, threads


@require_POST
@gm_view
def accept(request: Request, me: Member, pk: int) -> HttpResponse:
    accepted = consequences.accept(consequence=_get(me, pk), by=me)
    return success_redirect(request, f"Accepted “{accepted}”.", _inbox(me))


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    consequence = _get(me, pk)
    form = track_changes(bind_form(request, WordsForm, initial=consequence.words._asdict()))

    def act(**entered: str) -> str:
        edited = consequences.edit(consequence=consequence, by=me, **changed_values(form))
        return f"Saved “{edited}”."

    lead = consequence.thread.cause
    return form_view(request, form, act, "Edit the consequence", "Save", _inbox(me), lead)


@require_POST
@gm_view
def reroll(request: Request, me: Member, pk: int) -> HttpResponse:
    consequences.reroll(consequence=_get(me, pk), by=me)
    return redirect(_inbox(me))


@require_POST
@gm_view
def drop(request: Request, me: Member, pk: int) -> HttpResponse:
    consequence = _get(me, pk)
    consequences.drop(consequence=consequence, by=me)
    return success_redirect(request, f"Dropped “{consequence}”.", _inbox(me))


@require_POST
@gm_view
def end_thread(request: Request, me: Member, pk: int) -> HttpResponse:
    threads.end(thread=get_object_or_404(me.campaign.threads, pk=pk), by=me)
    return success_redirect(request, "That thread is over.", _inbox(me))


@require_POST
@gm_view
def delete_headline(request: Request, me: Member, pk: int) -> HttpResponse:
    consequences.delete_headline(headline=get_object_or_404(me.campaign.headlines, pk=pk), by=me)
    return success_redirect(request, "Deleted that piece of news.", previous_page(request))


def _get(me: Member, pk: int) -> Consequence:
    return get_object_or_404(me.campaign.consequences.in_full(), pk=pk)


def _inbox(me: Member) -> str:
    return reverse("inbox", args=[me.campaign_id])
