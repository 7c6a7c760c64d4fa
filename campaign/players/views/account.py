"""The account page, and changing and confirming a mail address."""

from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaign.core.forms import showing_refusals
from campaign.core.pages import ErrorRedirect, bind_form, success_redirect
from campaign.players.forms import AddressForm, ProfileForm
from campaign.players.models import Player
from campaign.players.request import Request
from campaign.players.services import addresses
from campaign.players.views.signing_in import sign_in_if_resent
from rules.errors import Conflict


def account(request: Request) -> HttpResponse:
    """Show the signed-in person's account, and save their time zone and choice of mail."""
    form = bind_form(request, ProfileForm, instance=Player.objects.get(pk=request.user.pk))
    if form.is_valid():
        Player.objects.filter(pk=request.user.pk).update(**form.cleaned_data)
        return success_redirect(request, "Saved.", "account")
    context = {"form": form, "sends_mail": settings.MAIL_IS_SET_UP}
    return render(request, "players/account.html", context)


@login_not_required
def change_address(request: Request) -> HttpResponse:
    """Change the person's mail address, once they have typed their password again."""
    if not (request.user.is_authenticated or sign_in_if_resent(request, "password")):
        return redirect_to_login(request.path)
    player = request.user
    form = bind_form(request, AddressForm, player=player, initial={"email": player.email})
    if form.is_valid():
        with showing_refusals(form):
            if not ratelimit.consume(request, action="change_password"):
                raise Conflict("That is too many changes at once. Try again in a minute.")
            addresses.change(player=player, **form.cleaned_data)
            update_session_auth_hash(request, player)
            return success_redirect(request, "Saved.", "account")
    return render(request, "players/address.html", {"form": form})


def confirm_address(request: Request, code: str) -> HttpResponse:
    """Confirm the signed-in person's address from a mailed link.

    It needs a sign-in, or a stranger at a mistyped address could confirm it and reset by it.
    """
    if not addresses.confirm(player=request.user, code=code):
        why = (
            "That link has expired, or is for another account or an earlier address. "
            f"You are signed in as {request.user}."
        )
        return ErrorRedirect(request, why, reverse("account"))
    return success_redirect(request, f"{request.user.email} is confirmed.", "account")
