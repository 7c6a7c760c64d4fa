from collections.abc import Callable

from django import forms
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.archive.removal import accounts, campaigns
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.forms import refusals
from campaign.pages import Bounce, Request, bound, done
from campaign.players.forms import PasswordForm
from rules.errors import Conflict


class NameForm(forms.Form):
    name = forms.CharField(
        label="Type its name", max_length=200, widget=forms.TextInput({"autocomplete": "off"})
    )


@require_POST
@gm_view
def archive(request: Request, me: Member) -> HttpResponse:
    return done(request, campaigns.archive(by=me), me.campaign)


@require_POST
@gm_view
def bring_back(request: Request, me: Member) -> HttpResponse:
    return done(request, campaigns.bring_back(by=me), me.campaign)


@gm_view
def delete_campaign(request: Request, me: Member) -> HttpResponse:
    me.require_head_gm(to="delete the campaign")
    form = bound(request, NameForm)
    if form.is_valid():
        with refusals(form):
            return done(request, campaigns.delete(by=me, **form.cleaned_data), "home")
    return render(request, "removal/campaign.html", {"form": form})


@require_POST
def undelete(request: Request, pk: int) -> HttpResponse:
    return _with_deleted(request, pk, campaigns.undelete)


@require_POST
def erase(request: Request, pk: int) -> HttpResponse:
    return _with_deleted(request, pk, campaigns.erase_now)


def _with_deleted(request: Request, pk: int, act: Callable[..., str]) -> HttpResponse:
    if not (gm := campaigns.deleted_by(request.user).filter(campaign=pk).first()):
        return Bounce(request, "That campaign is no longer among your deleted ones.")
    try:
        return done(request, act(by=gm), "home")
    except Conflict as refusal:
        return Bounce(request, str(refusal))


def delete_account(request: Request) -> HttpResponse:
    form = bound(request, PasswordForm, player=request.user)
    if form.is_valid():
        with refusals(form):
            accounts.delete(player=request.user)
            logout(request)
            return done(request, "Your account is deleted. Safe travels.", "account_login")
    context = {"form": form, "departure": accounts.Departure.of(request.user)}
    return render(request, "removal/account.html", context)
