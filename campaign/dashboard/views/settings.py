"""The campaign's settings page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, showing_refusals, track_changes
from campaign.core.pages import bind_form, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.hooks import OPTIONS_FORMS
from campaign.crews.models import Member
from campaign.dashboard.forms import SettingsForm
from campaign.dashboard.services import campaign_setup
from campaign.players.request import Request


@gm_view
def settings(request: Request, me: Member) -> HttpResponse:
    """Change a campaign's name, options and house rules. Through htmx it only previews."""
    form = track_changes(bind_form(request, SettingsForm, campaign=me.campaign))
    options_form = OPTIONS_FORMS[me.campaign.game]
    options = track_changes(
        bind_form(request, options_form, game=me.campaign.rules, initial=me.campaign.options)
    )
    if form.is_valid() and options.is_valid() and not request.htmx:
        with showing_refusals(options):
            refused = campaign_setup.configure(
                by=me, options=changed_values(options), **form.settings
            )
            for character, why in refused.items():
                messages.error(request, f"{character} keeps the old terms. {why}")
            return success_redirect(request, "Saved.", me.campaign)
    wanted = form["house_rules"].value() or []
    context = {
        "form": form,
        "options": options,
        "switched_on": wanted,
        "is_changed": set(wanted) != set(me.campaign.house_rules),
        "impact": campaign_setup.impact_of(me.campaign, wanted) if form.is_bound else [],
    }
    return render(request, "dashboard/settings.html" + ("#impact" if request.htmx else ""), context)


@require_POST
@gm_view
def switch_downtime_on(request: Request, me: Member) -> HttpResponse:
    campaign_setup.configure(by=me, has_downtime=True)
    return success_redirect(request, "Play between sessions is on.", me.campaign)


@require_POST
@gm_view
def decline_downtime(request: Request, me: Member) -> HttpResponse:
    campaign_setup.decline_downtime(by=me)
    return success_redirect(request, "You will not be asked again. It is in Settings.", me.campaign)
