from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.urls import reverse

from campaign.players.models import LONGEST_PASSWORD, Player


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "too_many_login_attempts": "Too many wrong passwords. Try again in five minutes."
    }

    def clean_password(self, password: str, user: Player | None = None) -> str:
        MaxLengthValidator(LONGEST_PASSWORD)(password)
        return str(super().clean_password(password, user))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth counts failures per Host header too, which the caller gets to choose.
        return str(credentials.get("username", "")).lower()
