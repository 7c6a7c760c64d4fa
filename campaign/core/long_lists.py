"""Lists that grow with a campaign. A page shows a part, and links to itself with `?whole-lists`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest

MOST_LISTED = 20
MOST_ON_A_CARD = 5


class Shortened(NamedTuple):
    rows: Sequence[Any]
    has_more: bool


def wants_whole_lists(request: HttpRequest) -> bool:
    return "whole-lists" in request.GET


def shortened(request: HttpRequest, rows: Sequence[Any], most: int = MOST_LISTED) -> Shortened:
    """Keep the start of a list, unless the visitor asked for whole lists."""
    rows = list(rows)
    shown = rows if wants_whole_lists(request) else rows[:most]
    return Shortened(shown, len(rows) > len(shown))
