"""Archiving and deleting a campaign, undoing each, and deleting an account."""

from collections.abc import Callable

from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.archive.forms import NameForm
from campaign.archive.services import account_removal, campaign_removal
from campaign.core.forms import showing_refusals
from campaign.core.pages import ErrorRedirect, bind_form, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.players.forms import PasswordForm
from campaign.players.request import Request
from rules.errors import Conflict


@require_POST
@gm_view
def archive(request: Request, me: Member) -> HttpResponse:
    return success_redirect(request, campaign_removal.archive(by=me), me.campaign)


@require_POST
@gm_view
def bring_back(request: Request, me: Member) -> HttpResponse:
    """Take a campaign out of the archive."""
    return success_redirect(request, campaign_removal.unarchive(by=me), me.campaign)


@gm_view
def delete_campaign(request: Request, me: Member) -> HttpResponse:
    me.require_head_gm(to="delete the campaign")
    form = bind_form(request, NameForm)
    if form.is_valid():
        with showing_refusals(form):
            campaign_removal.delete(by=me, **form.cleaned_data)
            undo = f"You can undo that here for {me.campaign.UNDO_DAYS} days."
            return success_redirect(request, f"{me.campaign} is deleted. {undo}", "home")
    return render(request, "archive/removal/campaign.html", {"form": form})


@require_POST
def undelete(request: Request, pk: int) -> HttpResponse:
    return _act_on_deleted(request, pk, lambda gm: campaign_removal.undelete(by=gm).text)


@require_POST
def erase(request: Request, pk: int) -> HttpResponse:
    """Erase a deleted campaign for good, now."""

    def erase_now(gm: Member) -> str:
        campaign_removal.erase_now(by=gm)
        return f"{gm.campaign} is erased for good."

    return _act_on_deleted(request, pk, erase_now)


def _act_on_deleted(request: Request, pk: int, act: Callable[[Member], str]) -> HttpResponse:
    """Call `act` with the visitor's seat in their deleted campaign, and show what it returns."""
    if not (gm := campaign_removal.deleted_by(request.user).filter(campaign=pk).first()):
        return ErrorRedirect(request, "That campaign is no longer among your deleted ones.")
    try:
        return success_redirect(request, act(gm), "home")
    except Conflict as refusal:
        return ErrorRedirect(request, str(refusal))


def delete_account(request: Request) -> HttpResponse:
    form = bind_form(request, PasswordForm, player=request.user)
    if form.is_valid():
        with showing_refusals(form):
            account_removal.delete(player=request.user)
            logout(request)
            return success_redirect(
                request, "Your account is deleted. Safe travels.", "account_login"
            )
    context = {"form": form, "departure": account_removal.Departure.of(request.user)}
    return render(request, "archive/removal/account.html", context)
