"""Showing long text with its links, and lists of notes. Every page has these."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html

from campaign.journal.selectors import link_targets
from campaign.journal.selectors.link_targets import Directory

register = template.Library()
register.filter(link_targets.mentions)

MOST_LISTED = 20


class Shortened(NamedTuple):
    rows: Sequence[Any]
    left_out: int


@register.simple_tag(takes_context=True)
def shorten(context: Context, rows: Sequence[Any], most: int = MOST_LISTED) -> Shortened:
    """Keep the start of a list that grows with the campaign, unless `?whole-lists` was asked for.

    `journal/show_all.html` links to that.
    """
    rows = list(rows)
    shown = rows if "whole-lists" in context["request"].GET else rows[:most]
    return Shortened(shown, len(rows) - len(shown))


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
