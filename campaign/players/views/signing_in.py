"""allauth's pages, with a status that tells a refusal from a form, and safe to send twice."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator

from campaign.core.pages import success_redirect
from campaign.players.models import Player

PASSWORD_CHANGED = "Your password is changed."


def authenticate_player(request: HttpRequest, username: str, password: str) -> Player | None:
    """Return the active account with this name and password, or None.

    A wrong password counts towards its lockout.
    """
    try:
        player: Player | None = get_adapter().authenticate(
            request, username=username, password=password
        )
    except ValidationError:  # Locked out
        return None
    return player if player and player.is_active else None


def sign_in_if_resent(request: HttpRequest, password_field: str) -> bool:
    """Sign in the form's sender if its username and password are already right, and say if so.

    A form that sets a password ends the old session. When it is sent twice, the browser drops the
    answer with the new one. This is an ordinary sign-in, and counts towards the lockout.
    """
    username = request.POST.get("username")
    password = request.POST.get(password_field)
    if not (username and password and username.isprintable()):
        return False
    player = authenticate_player(request, username, password)
    if not player:
        return False
    login(request, player)
    return True


class SignIn(allauth.LoginView):  # type: ignore[misc]
    """The sign-in page, which answers 429 to someone who is locked out."""

    def form_invalid(self, form: Form) -> HttpResponse:
        """Show the form again, with a 429 if the visitor is locked out."""
        response: HttpResponse = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response.status_code = 429
        return response


@method_decorator(login_not_required, name="dispatch")  # allauth asks for a sign-in itself.
class ChangePassword(allauth.PasswordChangeView):  # type: ignore[misc]
    """The page that changes a password. Sending it twice succeeds twice."""

    def dispatch(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        """Treat a form that is sent again, after it has worked, as a success."""
        if not request.user.is_authenticated and sign_in_if_resent(request, "password1"):
            return success_redirect(request, PASSWORD_CHANGED, "account")
        response: HttpResponse = super().dispatch(request, **kwargs)
        return response

    def form_invalid(self, form: Form) -> HttpResponse:
        """Treat a form that is sent again, after it has worked, as a success."""
        if form.has_error("oldpassword") and sign_in_if_resent(self.request, "password1"):
            return success_redirect(self.request, PASSWORD_CHANGED, "account")
        response: HttpResponse = super().form_invalid(form)
        return response


class ResetFromKey(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    """The page behind a reset link, which answers 404 to a wrong or used one."""

    def dispatch(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        """Handle a reset link that is wrong or used, unless this very form has just used it."""
        response: HttpResponse = super().dispatch(request, **kwargs)
        if getattr(self, "reset_user", True) is None:
            if sign_in_if_resent(request, "password1"):
                return success_redirect(request, PASSWORD_CHANGED, "account")
            response.status_code = 404
        return response
