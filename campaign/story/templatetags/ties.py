"""The card of ties on anything's page, and the parts of the relationship map."""

import textwrap
from typing import Any

from django import template
from django.template import Context

from campaign.characters.models import Character
from campaign.core.long_lists import MOST_ON_A_CARD, shortened, wants_whole_lists
from campaign.story.models.ties import Tieable, key_of
from campaign.story.selectors.ties import lines_of

register = template.Library()


@register.inclusion_tag("story/ties/card.html", takes_context=True)
def ties_of(context: Context, subject: Tieable) -> dict[str, Any]:
    """Draw the ties that the member sees at a contact, a character, a world or a job."""
    me = context["me"]
    request = context["request"]
    if isinstance(subject, Character):  # Every night out can add one, and a sheet must stay quick.
        lines = lines_of(subject, me, only_latest=not wants_whole_lists(request))
        short = shortened(request, lines, MOST_ON_A_CARD)
    else:
        short = shortened(request, lines_of(subject, me))
    return {
        "short": short,
        "url": subject.get_absolute_url(),
        "on": key_of(subject),
        "me": me,
        "can_edit": me.is_gm,
    }


@register.filter
def rows(text: str, width: int) -> list[str]:
    """Break a text into at most three rows of this many characters, since SVG wraps nothing."""
    return textwrap.wrap(text, width, max_lines=3, placeholder="…")
