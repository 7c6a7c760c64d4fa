"""Template filters for the table's log."""

from collections.abc import Iterable
from itertools import groupby

from django import template

from campaign.combat.models import Line

register = template.Library()


@register.filter
def in_reading_order(lines: Iterable[Line]) -> list[Line]:
    """Return the lines with the newest step first, and each step's lines as they happened."""
    steps = groupby(lines, lambda line: line.at)
    return [line for _, step in steps for line in reversed([*step])]
