"""The registry of what an app adds to another's pages, such as a card in the briefing.

A page marks the place with `{% slot "name" %}`.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.template import Context

from campaign.core.any_rows import has_any


class Piece(NamedTuple):
    """A template that is drawn in a slot, with the page's own context."""

    position: int
    """Pieces with lower positions come first."""
    template: str
    context: Callable[[Context], dict[str, Any]] = lambda page: {}
    """Returns what it needs besides that context. In a campaign, that has `me` and `campaign`."""
    game: str = ""
    """The key of the only game whose campaigns show it, if there is one."""
    needs: Sequence[QuerySet[Any]] = ()
    """The rows that it shows. In a campaign that has none of them, it is left out.

    One query asks that for the whole slot. It saves time, and never decides who sees what.
    """
    has_gm_buttons: bool = False
    """A GM gets it even without the rows that it `needs`."""


_pieces: dict[str, list[Piece]] = defaultdict(list)


def add_to_slot(slot: str, piece: Piece) -> None:
    """Have the piece drawn wherever a page has this slot. Call it from `AppConfig.ready()`."""
    _pieces[slot].append(piece)
    _pieces[slot].sort(key=lambda each: each.position)


def render_slot(slot: str, page: Context) -> str:
    """Return the HTML of every piece that belongs in a slot of this page."""
    assert page.template
    drawn = []
    for piece in _worth_drawing(slot, page):
        with page.push(piece.context(page)):
            drawn.append(page.template.engine.get_template(piece.template).render(page))
    return "".join(drawn).strip()


def _worth_drawing(slot: str, page: Context) -> list[Piece]:
    """Return the slot's pieces that are for the campaign's game, and may have something to show."""
    pieces = [each for each in _pieces[slot] if not each.game or each.game == page["campaign"].game]
    needs = [() if each.has_gm_buttons and page["me"].is_gm else each.needs for each in pieces]
    kinds = [rows for each in needs for rows in each]
    if len(kinds) < 2:  # Asking would save nothing.
        return pieces
    present = set(compress(kinds, has_any(page["campaign"], *kinds)))
    return [
        piece
        for piece, wanted in zip(pieces, needs, strict=True)
        if not wanted or present.intersection(wanted)
    ]
