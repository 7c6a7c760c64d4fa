from allauth.account import views as allauth
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from campaign.dispatch import calendar
from campaign.forms import refusals
from campaign.pages import Request, bound, done
from campaign.players import services, tokens
from campaign.players.forms import ProfileForm, SignUpForm, TokenForm
from campaign.players.models import Player


@login_not_required
def setup(request: HttpRequest, code: str) -> HttpResponse:
    expected = services.setup_code()
    if not (expected and constant_time_compare(code, expected)):
        return render(request, "players/setup_over.html", status=404)
    form = bound(request, SignUpForm)
    if form.is_valid():
        with refusals(form):
            login(request, services.register(**form.cleaned_data, owner=True))
            return redirect("home")
    return render(request, "players/setup.html", {"form": form})


@login_not_required
def forgot_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_SET_UP:
        return render(request, "players/ask_the_owner.html")
    response: HttpResponse = allauth.password_reset(request)
    return response


def account(request: Request) -> HttpResponse:
    form = bound(request, ProfileForm, instance=Player.objects.get(pk=request.user.pk))
    if form.is_valid():
        form.save()
        return done(request, "Saved.", "account")
    feed = request.build_absolute_uri(calendar.feed_of(request.user).get_absolute_url())
    return render(request, "players/account.html", {"form": form, "feed": feed})


def api_tokens(request: Request) -> HttpResponse:
    form, key = bound(request, TokenForm), None
    if form.is_valid():
        with refusals(form):
            key, form = tokens.issue(player=request.user, **form.cleaned_data), TokenForm()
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
            "link": request.build_absolute_uri(services.reset_path(person)),
        }
    return render(request, "players/people.html", context)
