"""The buttons on a sheet."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.characters.views import get_character, get_controlled_character
from campaign.combat.views.results import rolled
from campaign.core.forms import valid
from campaign.core.pages import came_from, done
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.mother.services import gear, wounds
from campaign.players.request import Request
from rules.mother.weapons_and_equipment import DAMAGE_TYPES


class WoundForm(forms.Form):
    amount = forms.IntegerField(label="Damage", min_value=1, max_value=9999)
    kind = forms.ChoiceField(choices=[(key, key) for key in DAMAGE_TYPES])
    bypass = forms.BooleanField(required=False)
    item = forms.IntegerField(required=False)


class RecoveryForm(forms.Form):
    sides = forms.TypedChoiceField(choices=[(n, n) for n in (6, 8, 10, 12, 20)], coerce=int)


@require_POST
@member_view
def hurt(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    return rolled(
        request,
        wounds.hurt(character=character, by=me, **valid(WoundForm(request.POST))),
        character,
    )


@require_POST
@member_view
def recover(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    return done(
        request,
        wounds.recover(character=character, by=me, **valid(RecoveryForm(request.POST))),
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
    character = get_character(me, patient)
    return rolled(
        request,
        wounds.tend(character=character, helper=get_controlled_character(me, pk), by=me),
        character,
    )


@require_POST
@member_view
def work(request: Request, me: Member, pk: int, action: str) -> HttpResponse:
    item = get_object_or_404(me.campaign.items, pk=pk)
    return rolled(request, gear.work(item=item, action=action, by=me), came_from(request))
