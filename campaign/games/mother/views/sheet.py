"""The buttons on a sheet."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.characters.views import get_character, get_controlled_character
from campaign.combat.views.results import rolled
from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import previous_page, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.mother.forms.sheet import RecoveryForm, WoundForm
from campaign.games.mother.services import gear, wounds
from campaign.players.request import Request


@require_POST
@member_view
def hurt(request: Request, me: Member, pk: int) -> HttpResponse:
    """Deal the typed damage to a character, or to one of its machines."""
    character = get_controlled_character(me, pk)
    return rolled(
        request,
        wounds.hurt(character=character, by=me, **cleaned_or_refuse(WoundForm(request.POST))),
        character,
    )


@require_POST
@member_view
def recover(request: Request, me: Member, pk: int) -> HttpResponse:
    """Roll for the endurance that a character regains."""
    character = get_controlled_character(me, pk)
    return success_redirect(
        request,
        wounds.recover(character=character, by=me, **cleaned_or_refuse(RecoveryForm(request.POST))),
        character,
    )


@require_POST
@member_view
def stabilize(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    return rolled(request, wounds.stabilize(character=character, by=me), character)


@require_POST
@member_view
def tend(request: Request, me: Member, pk: int, patient: int) -> HttpResponse:
    """Have one character give First-Aid or Triage to the `patient`."""
    character = get_character(me, patient)
    return rolled(
        request,
        wounds.tend(character=character, helper=get_controlled_character(me, pk), by=me),
        character,
    )


@require_POST
@member_view
def use_item(request: Request, me: Member, pk: int, action: str) -> HttpResponse:
    """Reload an item, spend a use of it, or fire it."""
    item = get_object_or_404(me.campaign.items, pk=pk)
    return rolled(request, gear.use_item(item=item, action=action, by=me), previous_page(request))
