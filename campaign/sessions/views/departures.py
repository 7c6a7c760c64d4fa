"""Characters who die, retire or are discarded."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.characters.views import get_character, get_controlled_character
from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, form_page, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.sessions.forms.departures import FarewellForm
from campaign.sessions.services import departures


@member_view
def farewell(request: Request, me: Member, pk: int) -> HttpResponse:
    """Record that a character has died or retired."""
    character = get_controlled_character(me, pk)
    form = bind_form(request, FarewellForm, me=me, character=character)
    if form.is_valid():
        with showing_refusals(form):
            departures.record_departure(character=character, by=me, **form.cleaned_data)
            said = f"{character} will be remembered."
            return success_redirect(request, said, "memorial", me.campaign_id)
    lead = f"The sheet is kept on the memorial page, and {me.campaign.rules.gm} can reverse this."
    if character.pledges.exists():
        lead += " Their pledges to chip-ins are dropped."
    return form_page(request, form, f"Farewell, {character}", "Say farewell", character, lead)


@require_POST
@gm_view
def bring_back(request: Request, me: Member, pk: int) -> HttpResponse:
    """Reverse a character's death or retirement."""
    character = get_character(me, pk)
    return success_redirect(request, departures.bring_back(character=character, by=me), character)


@require_POST
@member_view
def discard(request: Request, me: Member, pk: int) -> HttpResponse:
    """Remove a character who never played."""
    character = get_controlled_character(me, pk)
    departures.discard(character=character, by=me)
    return success_redirect(request, f"{character} was never here.", me.campaign)
