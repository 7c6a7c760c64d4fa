from collections.abc import Callable

from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.archive.forms import NameForm
from campaign.archive.services import account_removal, campaign_removal
from campaign.core.forms import refusals
from campaign.core.pages import ErrorRedirect, bound, done
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.players.forms import PasswordForm
from campaign.players.request import Request
from rules.errors import Conflict


@require_POST
@gm_view
def archive(request: Request, me: Member) -> HttpResponse:
    return done(request, campaign_removal.archive(by=me), me.campaign)


@require_POST
@gm_view
def bring_back(request: Request, me: Member) -> HttpResponse:
    return done(request, campaign_removal.bring_back(by=me), me.campaign)


@gm_view
def delete_campaign(request: Request, me: Member) -> HttpResponse:
    me.require_head_gm(to="delete the campaign")
    form = bound(request, NameForm)
    if form.is_valid():
        with refusals(form):
            return done(request, campaign_removal.delete(by=me, **form.cleaned_data), "home")
    return render(request, "archive/removal/campaign.html", {"form": form})


@require_POST
def undelete(request: Request, pk: int) -> HttpResponse:
    return _with_deleted(request, pk, campaign_removal.undelete)


@require_POST
def erase(request: Request, pk: int) -> HttpResponse:
    return _with_deleted(request, pk, campaign_removal.erase_now)


def _with_deleted(request: Request, pk: int, act: Callable[..., str]) -> HttpResponse:
    if not (gm := campaign_removal.deleted_by(request.user).filter(campaign=pk).first()):
        return ErrorRedirect(request, "That campaign is no longer among your deleted ones.")
    try:
        return done(request, act(by=gm), "home")
    except Conflict as refusal:
        return ErrorRedirect(request, str(refusal))


def delete_account(request: Request) -> HttpResponse:
    form = bound(request, PasswordForm, player=request.user)
    if form.is_valid():
        with refusals(form):
            account_removal.delete(player=request.user)
            logout(request)
            return done(request, "Your account is deleted. Safe travels.", "account_login")
    context = {"form": form, "departure": account_removal.Departure.of(request.user)}
    return render(request, "archive/removal/account.html", context)
