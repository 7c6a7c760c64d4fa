"""Showing the result of a roll."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string

from campaign.core.pages import LogEntry
from rules.roll_card import RollCard


def rolled(request: HttpRequest, result: str | LogEntry, to: Any) -> HttpResponse:
    """Redirect, and show a roll's result in a neutral colour, since it may have failed."""
    messages.info(request, result if isinstance(result, str) else result.text)
    return redirect(to)


def show_card(request: HttpRequest, card: RollCard, to: Any, change_url: str = "") -> HttpResponse:
    """Redirect, and show a roll card there. It links to any page that can still change the roll."""
    html = render_to_string("components/roll_card.html", {"card": card, "change_url": change_url})
    messages.info(request, html, extra_tags="roll")
    return redirect(to)
