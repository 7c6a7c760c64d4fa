"""Showing the result of a roll."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.core.pages import LogEntry


def rolled(request: HttpRequest, result: str | LogEntry, to: Any) -> HttpResponse:
    """Redirect, and show a roll's result in a neutral colour, since it may have failed."""
    messages.info(request, result if isinstance(result, str) else result.text)
    return redirect(to)
