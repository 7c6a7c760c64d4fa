"""Showing long text with its links, and the notes that link to something. Every page has these."""

from django import template
from django.template import Context
from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html

from campaign.journal.selectors import link_targets
from campaign.journal.selectors.link_targets import Directory

register = template.Library()
register.filter(link_targets.mentions)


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
