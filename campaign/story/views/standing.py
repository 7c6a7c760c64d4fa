"""Moving a contact's standing by hand or by a throw."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.encounters.forms.follow_up_throws import InfluenceForm
from campaign.players.request import Request
from campaign.story.forms.contacts import StandingForm
from campaign.story.models import StandingChange
from campaign.story.services import standing
from campaign.story.views.contacts import get_contact


@gm_view
def move(request: Request, me: Member, pk: int) -> HttpResponse:
    contact = get_contact(me, pk)
    form = bind_form(request, StandingForm, initial={"standing": contact.standing})

    def act(**entered: Any) -> str:
        standing.move_to(contact=contact, by=me, **entered)
        return f"{contact}: {contact.standing_name}."

    return form_view(request, form, act, f"The standing of {contact}", "Move it", contact)


@gm_view
def influence(request: Request, me: Member, pk: int) -> HttpResponse:
    contact = get_contact(me, pk)

    def act(**entered: Any) -> str:
        result = standing.influence(contact=contact, by=me, **entered)
        return f"{result.name}. {result.text}"

    form = bind_form(request, InfluenceForm)
    return form_view(request, form, act, f"Influence {contact}", "Try to win them over", contact)


@require_POST
@gm_view
def take_back(request: Request, me: Member, pk: int) -> HttpResponse:
    change = get_object_or_404(StandingChange, contact__campaign=me.campaign, pk=pk)
    standing.take_back(change=change, by=me)
    contact = change.contact
    return success_redirect(request, f"Taken back. {contact}: {contact.standing_name}.", contact)
