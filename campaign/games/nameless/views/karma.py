"""Yin, Yang, Second Chances, and requests to the GM."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.characters.services import health
from campaign.characters.views import get_controlled_character
from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import bind_form, form_view, previous_page, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.games.nameless.forms.karma import AwardForm, DeedForm, ExchangeForm
from campaign.games.nameless.services import growth, karma
from campaign.players.request import Request

SENT_TO_THE_GM = "That is with the GM now."


@gm_view
def award(request: Request, me: Member) -> HttpResponse:
    """Let a GM award Yin, Yang or Second Chances, from its own page or a quick button."""
    form = bind_form(request, AwardForm, me=me, initial={"character": request.GET.get("for")})
    if "quick" in request.POST:
        return success_redirect(
            request, karma.award(by=me, **cleaned_or_refuse(form)), previous_page(request)
        )
    lead = "It counts at once. Yin and Yang cancel each other first."
    return form_view(
        request, form, partial(karma.award, by=me), "Yin and Yang", "Award it", me.campaign, lead
    )


@require_POST
@member_view
def exchange(request: Request, me: Member, pk: int) -> HttpResponse:
    """Trade Yin or Yang for a Development Point or a Second Chance."""
    character = get_controlled_character(me, pk)
    return success_redirect(
        request,
        karma.exchange(character=character, by=me, **cleaned_or_refuse(ExchangeForm(request.POST))),
        character,
    )


@member_view
def second_chance(request: Request, me: Member, pk: int) -> HttpResponse:
    """Spend a Second Chance to take a deed back."""
    character = get_controlled_character(me, pk)
    act = partial(karma.undo_a_deed, character=character, by=me)
    lead = "This takes back one deed. To reroll a die instead, press it on the page of its check."
    if health.is_dead(character):
        lead = f"This takes back the deed that killed {character}."
    return form_view(
        request,
        bind_form(request, DeedForm),
        act,
        "Spend a Second Chance",
        "Spend it",
        character,
        lead,
    )


@require_POST
@member_view
def ask_for_ware(request: Request, me: Member, pk: int, ware: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    found = get_object_or_404(me.campaign.homebrew, pk=ware)
    growth.ask_for_ware(character=character, goods=found.goods, by=me)
    return success_redirect(request, SENT_TO_THE_GM, "shop", me.campaign_id)


@require_POST
@member_view
def answer_request(request: Request, me: Member, pk: int, yes: bool) -> HttpResponse:
    """Grant a player's request, or decline or withdraw it."""
    found = get_object_or_404(me.campaign.player_requests, pk=pk)
    act = growth.grant if yes else growth.decline
    return success_redirect(request, act(player_request=found, by=me), me.campaign)
