from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.characters.forms import character_field
from campaign.characters.views import get_controlled_character
from campaign.core.forms import MoneyField, changes, editing, valid
from campaign.core.pages import bound, came_from, done, form_view, page_of
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.games.machinations.models import Business, Verdict
from campaign.games.machinations.services import businesses, carousing, lifestyles, retainers
from campaign.market.forms.spending import PriceShownForm, SpendingForm
from campaign.market.services.shop import Shop
from campaign.players.request import Request
from campaign.sessions.models import State
from rules.machinations.equipment.holdings import INVESTMENTS, LIFESTYLES, RETAINERS

MOST_WAITING_SHOWN = 20


def priced(catalogue: Any) -> list[tuple[str, str]]:
    return [(each.key, f"{each.name}: {each.cost}") for each in catalogue]


class HireForm(SpendingForm):
    key = forms.ChoiceField(label="Retainer", choices=priced(RETAINERS))
    name = forms.CharField(max_length=80, required=False)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["employer"] = character_field(me, "Works for", "The crew", mine=True)


class BusinessForm(SpendingForm):
    name = forms.CharField(label="Name of the business", max_length=80)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["owner"] = forms.ModelChoiceField(
            me.campaign.characters.active().controlled_by(me), empty_label=None
        )


class DecreeForm(BusinessForm):
    level = forms.IntegerField(min_value=0, max_value=len(INVESTMENTS), help_text="0 closes it.")


class WageForm(forms.Form):
    wage = MoneyField(label="A day's wage")


class DaysForm(SpendingForm):
    days = forms.IntegerField(label="Days that have passed", min_value=1, max_value=3650)


class LifestyleForm(forms.Form):
    lifestyle = forms.ChoiceField(choices=priced(LIFESTYLES))


def home(me: Member) -> str:
    return reverse("machinations:holdings", args=[me.campaign_id])


@member_view
def holdings(request: Request, me: Member) -> HttpResponse:
    campaign = me.campaign
    crew = campaign.characters.active() if lifestyles.are_on(campaign) else []
    context = {
        "businesses": campaign.businesses.select_related("founder"),
        "retainers": campaign.retainers.select_related("hired_by"),
        "livings": [lifestyles.living_of(character) for character in crew],
        "lifestyles": priced(LIFESTYLES),
        "market": Shop(campaign).market,
        "on_leave": campaign.sessions.filter(state=State.SHORE_LEAVE).exists(),
    }
    return render(request, "games/machinations/holdings.html", context)


@member_view
def morning(request: Request, me: Member) -> HttpResponse:
    told = me.campaign.nights.exclude(session__closed_at=None)
    waiting = told.filter(verdict=Verdict.WAITING)
    latest = waiting.select_related("character__campaign").prefetch_related("character__items")
    shown = [*latest.reverse()[:MOST_WAITING_SHOWN]][::-1]
    hooks = me.campaign.hooks.select_related("night__character").reverse()
    context = {
        "waiting": [(each, each.outcome.loses and carousing.stolen(each)) for each in shown],
        "earlier": waiting.count() - len(shown),
        "lately": told.filter(verdict=Verdict.ACCEPTED).select_related("character").reverse()[:12],
        "page": page_of(request, hooks, 20),
    }
    return render(request, "games/machinations/morning.html", context)


def button(
    service: Callable[..., str], name: str, rows: str, *, pays: bool = False
) -> Callable[..., HttpResponse]:
    """A view that calls a service, which decides who may, on one of the campaign's rows.

    A service that `pays` is also given the price that the page showed.
    """

    @require_POST
    @member_view
    def view(request: Request, me: Member, pk: int) -> HttpResponse:
        shown = valid(PriceShownForm(request.GET)) if pays else {}
        row = get_object_or_404(getattr(me.campaign, rows), pk=pk)
        said = service(by=me, **{name: row}, **shown)
        return done(request, said, came_from(request))

    return view


@member_view
def hire(request: Request, me: Member) -> HttpResponse:
    form = bound(request, HireForm, me=me, initial={"employer": me.characters.active().first()})
    lead = "Wages fall due when the GM says how many days have passed."
    return form_view(request, form, partial(retainers.hire, by=me), "Hire", "Hire", home(me), lead)


@gm_view
def wage(request: Request, me: Member, pk: int) -> HttpResponse:
    retainer = get_object_or_404(me.campaign.retainers, pk=pk)
    form = bound(request, WageForm, initial={"wage": retainer.wage})
    act = partial(retainers.set_wage, retainer=retainer, by=me)
    return form_view(request, form, act, f"Wage of {retainer}", "Save", home(me))


@gm_view
def payday(request: Request, me: Member) -> HttpResponse:
    lead = "Each retainer is paid from their employer's purse. What it cannot cover stays owed."
    form = bound(request, DaysForm)
    act = partial(retainers.declare_days, by=me)
    return form_view(request, form, act, "Pay day", "Pay the wages", home(me), lead)


@member_view
def found(request: Request, me: Member) -> HttpResponse:
    first = INVESTMENTS["level-1"]
    lead = f"The stake is {first.cost}, and a failed Logic save loses it. {first.features[1]}."
    form = bound(request, BusinessForm, me=me)
    act = partial(businesses.found, by=me)
    return form_view(request, form, act, "Start a business", "Stake it and roll", home(me), lead)


@gm_view
def decree(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    business = Business(level=1) if pk is None else get_object_or_404(me.campaign.businesses, pk=pk)
    initial = {"name": business.name, "level": business.level, "owner": pk and business.owner}
    form = editing(bound(request, DecreeForm, me=me, initial=initial))

    def save(**shown: Any) -> str:
        untouched: dict[str, Any] = {name: value for name, value in initial.items() if value}
        return businesses.decree(business=business, by=me, **shown | untouched | changes(form))

    lead = "No stake, and no roll."
    return form_view(request, form, save, "A business as it stands", "Save", home(me), lead)


@require_POST
@member_view
def lifestyle(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    said = lifestyles.choose(character=character, by=me, **valid(LifestyleForm(request.POST)))
    if "ahead" in request.POST:
        said = lifestyles.pay_ahead(character=character, by=me)
    return done(request, said, home(me))
