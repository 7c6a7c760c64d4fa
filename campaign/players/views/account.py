from allauth.core import ratelimit
from django.conf import settings
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from campaign.core.error_pages import error_response
from campaign.core.forms import refusals
from campaign.core.pages import ErrorRedirect, bound, done
from campaign.notifications.models import MailOutage
from campaign.notifications.services import account_mail, calendar, mail
from campaign.players import tokens
from campaign.players.forms import AddressForm, ProfileForm, ResetForm, SignUpForm, TokenForm
from campaign.players.models import Player
from campaign.players.request import Request
from campaign.players.services import accounts, addresses
from campaign.players.views.signing_in import sign_in_repeat
from rules.errors import Conflict


@login_not_required
def setup(request: HttpRequest, code: str) -> HttpResponse:
    expected = accounts.setup_code()
    is_right = expected and constant_time_compare(code, expected)
    form = bound(request, SignUpForm)
    if is_right and form.is_valid():
        with refusals(form):
            login(request, accounts.register(**form.cleaned_data, owner=True))
            return redirect("home")
    if not accounts.setup_code() and sign_in_repeat(request, "password"):
        return redirect("home")
    if not is_right:
        return render(request, "players/setup_over.html", status=404)
    return render(request, "players/setup.html", {"form": form})


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        return render(request, "players/ask_the_owner.html")
    form = bound(request, ResetForm)
    if not form.is_valid():
        return render(request, "account/password_reset.html", {"form": form})
    address = form.cleaned_data["email"]
    if not ratelimit.consume(request, action="reset_password", key=address):
        return error_response(request, 429, "Too many links were asked for. Try again in a minute.")
    account_mail.ask_for_reset(address)
    return redirect("account_reset_password_done")


def account(request: Request) -> HttpResponse:
    form = bound(request, ProfileForm, instance=Player.objects.get(pk=request.user.pk))
    if form.is_valid():
        Player.objects.filter(pk=request.user.pk).update(**form.cleaned_data)
        return done(request, "Saved.", "account")
    context = {
        "form": form,
        "feed": request.build_absolute_uri(calendar.feed_of(request.user).get_absolute_url()),
        "sends_mail": settings.MAIL_IS_SET_UP,
        "mail_failure": mail.failure_for(request.user),
        "mail_outage": request.user.is_superuser and MailOutage.objects.first(),
    }
    return render(request, "players/account.html", context)


@login_not_required
def change_address(request: Request) -> HttpResponse:
    if not (request.user.is_authenticated or sign_in_repeat(request, "password")):
        return redirect_to_login(request.path)
    player = request.user
    form = bound(request, AddressForm, player=player, initial={"email": player.email})
    if form.is_valid():
        with refusals(form):
            if not ratelimit.consume(request, action="change_password"):
                raise Conflict("That is too many changes at once. Try again in a minute.")
            addresses.change(player=player, **form.cleaned_data)
            update_session_auth_hash(request, player)
            return done(request, "Saved.", "account")
    return render(request, "players/address.html", {"form": form})


def confirm_address(request: Request, code: str) -> HttpResponse:
    """Needs a sign-in, or a stranger at a mistyped address could confirm it and reset by it."""
    if not addresses.confirm(player=request.user, code=code):
        why = (
            "That link has expired, or is for another account or an earlier address. "
            f"You are signed in as {request.user}."
        )
        return ErrorRedirect(request, why, reverse("account"))
    return done(request, f"{request.user.email} is confirmed.", "account")


@require_POST
def resend_confirmation(request: Request) -> HttpResponse:
    if request.user.email_is_confirmed or not request.user.email:
        return ErrorRedirect(
            request, "You have no address waiting to be confirmed.", reverse("account")
        )
    account_mail.ask_for_confirmation(request.user)
    return done(request, f"A new link is on its way to {request.user.email}.", "account")


def api_tokens(request: Request) -> HttpResponse:
    form = bound(request, TokenForm)
    key = None
    if form.is_valid():
        with refusals(form):
            key = tokens.issue(player=request.user, **form.cleaned_data)
            form = TokenForm()
    return render(request, "players/tokens.html", {"form": form, "key": key})


@require_POST
def revoke_token(request: Request, pk: int) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=pk).delete()
    return done(request, "That token no longer works.", "tokens")


def people(request: Request, pk: int | None = None) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site owner can see everyone.")
    context: dict[str, object] = {"people": Player.objects.order_by("username")}
    if pk is not None:
        person = get_object_or_404(Player, pk=pk)
        context |= {
            "person": person,
            "link": request.build_absolute_uri(accounts.reset_path(person)),
        }
    return render(request, "players/people.html", context)
