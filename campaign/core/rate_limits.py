"""Slowing down whoever guesses at a secret. A group shares an address, so only failures count.

The rates are in ACCOUNT_RATE_LIMITS, beside that for wrong passwords.
"""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any

from allauth.core import ratelimit
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from campaign.core.error_pages import error_response

WAIT_SECONDS = 60


def count_failure(request: HttpRequest, action: str, *, dry_run: bool = False) -> bool:
    """Count one wrong guess against the visitor's IP address, and say if it is within the limit."""
    counted = copy(request)
    counted.method = "POST"  # allauth lets every GET through, and a link is guessed with one.
    return bool(ratelimit.consume(counted, action=action, dry_run=dry_run))


def secret_link(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Limit how often a view can be sent a wrong code, to which it must answer 404."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not count_failure(request, "wrong_link", dry_run=True):
            return _too_many(request)
        response = view(request, **kwargs)
        if response.status_code == 404:
            count_failure(request, "wrong_link")
        return response

    return wrapper


def _too_many(request: HttpRequest) -> HttpResponse:
    """Return the 429 response for a visitor who has tried too many wrong links."""
    why = "Too many wrong links were tried from your address. Try again in a minute."
    response = error_response(request, 429, why)
    response["Retry-After"] = WAIT_SECONDS
    return response
