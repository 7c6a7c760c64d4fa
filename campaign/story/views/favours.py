"""Recording a favour or a debt, calling it in, and answering the call."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.core.pages import bind_form, form_view, previous_page, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.story.forms.contacts import CallForm, FavourForm
from campaign.story.models import Favour
from campaign.story.services import favours
from campaign.story.views.contacts import get_contact


def _get_favour(me: Member, pk: int) -> Favour:
    return get_object_or_404(me.campaign.favours.seen_by(me), pk=pk)


@gm_view
def add(request: Request, me: Member, pk: int) -> HttpResponse:
    contact = get_contact(me, pk)

    def act(**entered: Any) -> str:
        return f"{favours.add(contact=contact, by=me, **entered).headline}."

    form = bind_form(request, FavourForm, contact=contact)
    return form_view(request, form, act, "A favour or a debt", "Record it", contact)


@member_view
def call_in(request: Request, me: Member, pk: int) -> HttpResponse:
    favour = _get_favour(me, pk)
    act = partial(favours.call_in, favour=favour, by=me)
    told = "the crew" if me.is_gm and favour.crew_owes else me.campaign.rules.gm
    lead = f"{favour.headline}: {favour}. This tells {told}."
    form = bind_form(request, CallForm)
    return form_view(request, form, act, "Call it in", "Call it in", favour.contact, lead)


@require_POST
@member_view
def answer(request: Request, me: Member, pk: int, service: Callable[..., str]) -> HttpResponse:
    """Settle, refuse, reopen or delete a favour, and go back to the page that showed it."""
    said = service(favour=_get_favour(me, pk), by=me)
    return success_redirect(request, said, previous_page(request))
