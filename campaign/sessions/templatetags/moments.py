"""The tag that sorts a member's news into digests, comic panels and plain lines."""

from collections.abc import Sequence
from typing import NamedTuple

from django import template

from campaign.crews.models import Campaign, Notice
from campaign.sessions.models import MomentKind
from campaign.sessions.selectors.panels import Panel, in_panels

register = template.Library()


class News(NamedTuple):
    """The notices of one digest, or those of none."""

    digest: str
    panels: list[Panel]
    lines: list[Notice]


@register.simple_tag
def sort_news(notices: Sequence[Notice], campaign: Campaign) -> list[News]:
    """Return the notices by digest, newest first, with those that are moments as panels.

    A payout turns the panels of earlier sessions into lines, so that they do not pile up.
    """
    unread = [each.moment for each in reversed(notices) if hasattr(each, "moment")]
    last_paid = max((e.session_number for e in unread if e.kind == MomentKind.PAYOUT), default=0)
    moments = [each for each in unread if each.session_number >= last_paid]
    for character in filter(None, (each.character for each in moments)):
        character.campaign = campaign  # Or each would fetch its own to draw its face.
    drawn = {each.notice_id for each in moments}
    found = []
    for digest in dict.fromkeys(each.digest for each in notices):
        own = {each.pk: each for each in notices if each.digest == digest}
        lines = [each for each in own.values() if each.pk not in drawn]
        panels = in_panels(each for each in moments if each.notice_id in own)
        found.append(News(digest, panels, lines[::-1] if digest else lines))
    return found
