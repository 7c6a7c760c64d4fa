"""The pages for businesses, retainers and lifestyles."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.characters.views import get_controlled_character
from campaign.core.forms import changed_values, cleaned_or_refuse, track_changes
from campaign.core.pages import bind_form, form_view, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Activity, Member
from campaign.games.machinations.forms.holdings import (
    BusinessForm,
    DaysForm,
    HireForm,
    LifestyleForm,
    SetBusinessForm,
    WageForm,
    priced_choices,
)
from campaign.games.machinations.models import Business
from campaign.games.machinations.selectors.holdings import has_lifestyles, lifestyle_of
from campaign.games.machinations.services import businesses, lifestyles, retainers
from campaign.market.services.shop import Shop
from campaign.players.request import Request
from campaign.sessions.models import State
from rules.machinations.equipment.holdings import INVESTMENTS, LIFESTYLES


def _holdings_url(me: Member) -> str:
    return reverse("machinations:holdings", args=[me.campaign_id])


@member_view
def holdings(request: Request, me: Member) -> HttpResponse:
    """Show the crew's businesses, retainers and lifestyles."""
    campaign = me.campaign
    crew = campaign.characters.active() if has_lifestyles(campaign) else []
    context = {
        "businesses": campaign.businesses.select_related("founder"),
        "retainers": campaign.retainers.select_related("hired_by"),
        "lifestyles": [lifestyle_of(character) for character in crew],
        "lifestyle_choices": priced_choices(LIFESTYLES),
        "market": Shop(campaign).market,
        "on_leave": campaign.sessions.filter(state=State.SHORE_LEAVE).exists(),
    }
    return render(request, "games/machinations/holdings.html", context)


@member_view
def hire(request: Request, me: Member) -> HttpResponse:
    """Hire a retainer."""
    form = bind_form(request, HireForm, me=me, initial={"employer": me.characters.active().first()})
    lead = "Wages fall due when the GM says how many days have passed."
    return form_view(
        request, form, partial(retainers.hire, by=me), "Hire", "Hire", _holdings_url(me), lead
    )


@gm_view
def wage(request: Request, me: Member, pk: int) -> HttpResponse:
    """Let a GM change a retainer's daily wage."""
    retainer = get_object_or_404(me.campaign.retainers, pk=pk)
    form = bind_form(request, WageForm, initial={"wage": retainer.wage})
    act = partial(retainers.set_wage, retainer=retainer, by=me)
    return form_view(request, form, act, f"Wage of {retainer}", "Save", _holdings_url(me))


@gm_view
def payday(request: Request, me: Member) -> HttpResponse:
    """Ask the GM how many days have passed, and pay the wages for them."""
    lead = "Each retainer is paid from their employer's purse. What it cannot cover stays owed."
    form = bind_form(request, DaysForm)
    act = partial(retainers.charge_wages, by=me)
    return form_view(request, form, act, "Pay day", "Pay the wages", _holdings_url(me), lead)


@member_view
def start_business(request: Request, me: Member) -> HttpResponse:
    first = INVESTMENTS["level-1"]
    lead = f"The stake is {first.cost}, and a failed Logic save loses it. {first.features[1]}."
    form = bind_form(request, BusinessForm, me=me)
    act = partial(businesses.start, by=me)
    return form_view(
        request, form, act, "Start a business", "Stake it and roll", _holdings_url(me), lead
    )


@gm_view
def set_business(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Let the GM enter a business as it stands, or correct one."""
    business = Business(level=1) if pk is None else get_object_or_404(me.campaign.businesses, pk=pk)
    initial = {
        "name": business.name,
        "level": business.level,
        "owner": business.owner if pk else None,
    }
    form = track_changes(bind_form(request, SetBusinessForm, me=me, initial=initial))

    def save(**shown: Any) -> Activity:
        untouched: dict[str, Any] = {name: value for name, value in initial.items() if value}
        return businesses.set_by_hand(
            business=business, by=me, **shown | untouched | changed_values(form)
        )

    lead = "No stake, and no roll."
    return form_view(
        request,
        form,
        save,
        "Edit a business" if pk else "Add a business for free",
        "Save",
        _holdings_url(me),
        lead,
    )


@require_POST
@member_view
def lifestyle(request: Request, me: Member, pk: int) -> HttpResponse:
    """Choose a character's lifestyle, and pay for it ahead if that button was pressed."""
    character = get_controlled_character(me, pk)
    said = lifestyles.choose(
        character=character, by=me, **cleaned_or_refuse(LifestyleForm(request.POST))
    )
    if "ahead" in request.POST:
        said = lifestyles.pay_ahead(character=character, by=me)
    return success_redirect(request, said, _holdings_url(me))
