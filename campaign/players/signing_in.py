"""allauth's pages, with a status that tells a refusal from a form."""

from typing import Any

from allauth.account import views as allauth
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import Form
from django.http import HttpRequest, HttpResponse


class SignIn(allauth.LoginView):  # type: ignore[misc]
    def form_invalid(self, form: Form) -> HttpResponse:
        response: HttpResponse = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response.status_code = 429
        return response


class ResetFromKey(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response: HttpResponse = super().dispatch(request, **kwargs)
        if getattr(self, "reset_user", True) is None:
            response.status_code = 404
        return response
