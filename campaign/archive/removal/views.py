from django import forms
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.archive.removal import accounts, campaigns
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.forms import refusals
from campaign.pages import Request, bound, done
from campaign.players.forms import PasswordForm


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


def delete_account(request: Request) -> HttpResponse:
    form = bound(request, PasswordForm, player=request.user)
    if form.is_valid():
        with refusals(form):
            accounts.delete(player=request.user)
            logout(request)
            return done(request, "Your account is deleted. Safe travels.", "account_login")
    context = {"form": form, "departure": accounts.Departure.of(request.user)}
    return render(request, "removal/account.html", context)
