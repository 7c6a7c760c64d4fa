"""Yin, Yang, Second Chances, and requests to the GM."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.characters.services import health
from campaign.characters.views import get_controlled_character
from campaign.core.forms import name_field, valid
from campaign.core.pages import bound, came_from, done, form_view
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.games.nameless.services import growth, karma
from campaign.players.request import Request
from rules.nameless.karma import CHANCES, YANG, YIN

KINDS = [
    (YANG, "Yang, for a good deed"),
    (YIN, "Yin, for a wicked one"),
    (CHANCES, "Second Chances"),
]


class AwardForm(forms.Form):
    kind = forms.ChoiceField(label="What", choices=KINDS, initial=YANG, widget=forms.RadioSelect)
    amount = forms.IntegerField(
        min_value=-999, max_value=999, initial=1, help_text="Negative to take some away."
    )
    reason = name_field("What for?")

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["character"] = forms.ModelChoiceField(
            me.campaign.characters.active(), label="Who", empty_label=None
        )
        self.order_fields(["character"])


class ExchangeForm(forms.Form):
    wanted = forms.ChoiceField(choices=[(key, key) for key in karma.PRICES])


class DeedForm(forms.Form):
    deed = forms.CharField(label="What never happened?", max_length=200)


@gm_view
def award(request: Request, me: Member) -> HttpResponse:
    form = bound(request, AwardForm, me=me, initial={"character": request.GET.get("for")})
    if "quick" in request.POST:
        return done(request, karma.award(by=me, **valid(form)), came_from(request))
    lead = "It counts at once. Yin and Yang cancel each other first."
    return form_view(
        request, form, partial(karma.award, by=me), "Yin and Yang", "Award it", me.campaign, lead
    )


@require_POST
@member_view
def exchange(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    return done(
        request,
        karma.exchange(character=character, by=me, **valid(ExchangeForm(request.POST))),
        character,
    )


@member_view
def undo(request: Request, me: Member, pk: int) -> HttpResponse:
    act = partial(
        karma.undo_a_deed, character=(character := get_controlled_character(me, pk)), by=me
    )
    lead = "This takes back one deed. To reroll a die instead, press it on the page of its check."
    if health.is_dead(character):
        lead = f"This takes back the deed that killed {character}."
    return form_view(
        request, bound(request, DeedForm), act, "Spend a Second Chance", "Spend it", character, lead
    )


@require_POST
@member_view
def ask_for_ware(request: Request, me: Member, pk: int, ware: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    found = get_object_or_404(me.campaign.homebrew, pk=ware)
    said = growth.ask_for_ware(character=character, goods=found.goods, by=me)
    return done(request, said, "shop", me.campaign_id)


@require_POST
@member_view
def answer(request: Request, me: Member, pk: int, yes: bool) -> HttpResponse:
    act = growth.grant if yes else growth.decline
    return done(
        request, act(petition=get_object_or_404(me.campaign.petitions, pk=pk), by=me), me.campaign
    )
