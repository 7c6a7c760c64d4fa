"""Showing long text with its links, and lists of notes. Every page has these."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.template import Context
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html

from campaign.core.long_lists import (
    MOST_LISTED,
    MOST_ON_A_CARD,
    Shortened,
    shortened,
    wants_whole_lists,
)
from campaign.journal.models import Target
from campaign.journal.selectors.link_targets import Directory, mentions

register = template.Library()


@register.simple_tag(takes_context=True)
def shorten(context: Context, rows: Sequence[Any], most: int = MOST_LISTED) -> Shortened:
    """Keep the start of a list that grows with the campaign. `show_all.html` links to the rest."""
    return shortened(context["request"], rows, most)


@register.simple_tag(takes_context=True)
def mentions_of(context: Context, subject: Target) -> Shortened:
    """Return the latest notes in which the visitor finds a link to the subject."""
    request = context["request"]
    notes = mentions(subject, context["me"], only_latest=not wants_whole_lists(request))
    return shortened(request, notes, MOST_ON_A_CARD)


@register.simple_tag(takes_context=True)
def linked(context: Context, text: str, secret: bool = False) -> str:
    """Draw any long text as Markdown, with the `[[links]]` that the visitor can follow.

    Say that it is `secret` if players cannot read it, so that a note begun from it is secret too.
    """
    html = Directory.of(context["me"]).show_text(text, is_secret=secret)
    return format_html('<div class="markdown">{}</div>', html)


@register.simple_tag(takes_context=True)
def linked_line(context: Context, text: str, secret: bool = False) -> str:
    """Draw a short text with its `[[links]]`, and otherwise as it was typed."""
    if "[[" not in text:
        return linebreaksbr(text)
    html = Directory.of(context["me"]).show_links(text, is_secret=secret)
    return format_html('<span class="markdown">{}</span>', html)
