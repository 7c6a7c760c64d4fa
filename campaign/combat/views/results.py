"""Showing what a roll came to."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.core.pages import LogEntry


def rolled(request: HttpRequest, result: str | LogEntry, to: Any) -> HttpResponse:
    """Redirect with a message that is not coloured as a success, since the roll may have failed."""
    messages.info(request, result if isinstance(result, str) else result.text)
    return redirect(to)
