"""Pages that show the odds of a roll, and then make it."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from campaign.characters.views import get_controlled_character
from campaign.combat.views.results import show_card
from campaign.core.forms import cleaned_or_refuse, error_list, showing_refusals
from campaign.core.pages import bind_with_defaults, is_one_tap, is_preview
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.games.mother.forms.rolls import AttackForm, CalculatorForm, TaskForm
from campaign.games.mother.selectors.sheets import sheet_of
from campaign.games.mother.services import actions
from campaign.players.request import Request
from rules.mother import rolls
from rules.mother.attack_rolls import Aim
from rules.parsing import parse
from rules.roll_card import RollCard


def _roll_page(request: Request, form: forms.Form, title: str, **context: Any) -> HttpResponse:
    """Render the page of a roll or, for htmx, only its odds."""
    context |= {"form": form, "title": title, "problems": error_list(form)}
    return render(request, "games/mother/roll.html" + ("#odds" if request.htmx else ""), context)


def _back_for_another(request: Request, form: forms.Form, card: RollCard) -> HttpResponse:
    """Show a result on the same page, which stays set up for another go."""
    kept = {
        name: form.data[name]
        for name in form.fields
        if name != "first_strike" and form.data.get(name)
    }
    return show_card(request, card, f"{request.path}?{urlencode(kept)}")


@member_view
def task(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show the odds of an ability roll, and make it."""
    character = get_controlled_character(me, pk)
    shown = {}
    form = bind_with_defaults(request, TaskForm, me=me, character=character)
    if is_one_tap(request):
        sent = cleaned_or_refuse(form)
        wanted = actions.Task(sent["ability"], sent["threshold"])
        return show_card(
            request, actions.attempt(character=character, task=wanted, by=me), character
        )
    sheet = sheet_of(character)
    if form.is_valid():
        with showing_refusals(form):
            secret = form.cleaned_data.pop("secret", False)
            wanted = actions.Task(**form.cleaned_data)
            attempt = wanted.attempt(sheet)
            points = wanted.points(sheet).plus(("Armor", -attempt.penalty))
            shown = {"odds": attempt.odds, "points": points, "threshold": attempt.threshold}
            if request.method == "POST" and not is_preview(request):
                card = actions.attempt(character=character, task=wanted, secret=secret, by=me)
                return _back_for_another(request, form, card)
    return _roll_page(request, form, "Make a roll", character=character, **shown)


@member_view
def attack(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show the odds of an attack, and make it."""
    character = get_controlled_character(me, pk)
    shown = {}
    sheet = sheet_of(character)
    form = bind_with_defaults(request, AttackForm, me=me, sheet=sheet)
    if form.is_valid():
        with showing_refusals(form):
            secret = form.cleaned_data.pop("secret", False)
            aimed = form.aim(sheet)
            shown = {
                "odds": aimed.odds,
                "points": aimed.points,
                "to_hit": aimed.to_hit,
                "attack": aimed,
            }
            if request.method == "POST" and not is_preview(request):
                card = actions.attack(character=character, aim=form.aim, secret=secret, by=me)
                return _back_for_another(request, form, card)
    return _roll_page(request, form, "Attack", character=character, **shown)


@member_view
def calculator(request: Request, me: Member) -> HttpResponse:
    """Show the number to hit, and the odds, for any shot."""
    form = bind_with_defaults(request, CalculatorForm)
    shown = {}
    if form.is_valid():
        sent = form.cleaned_data
        aim = {key: sent[key] for key in Aim.model_fields}
        if not sent["size"]:
            aim["shot"] = None
        to_hit = parse(Aim, aim).to_hit
        shown = {
            "to_hit": to_hit,
            "odds": rolls.Attempt(to_hit.value, sent["accuracy"], is_attack=True).odds,
        }
    return _roll_page(request, form, "To-hit calculator", **shown)
