"""The registry of what an app adds to another's pages, such as a card in the briefing.

A page marks the place with `{% slot "name" %}`.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from django.template import Context


class Piece(NamedTuple):
    """A template that is drawn in a slot, with the page's own context."""

    position: int
    """Pieces with lower positions come first."""
    template: str
    context: Callable[[Context], dict[str, Any]] = lambda page: {}
    """Returns what it needs besides that context. In a campaign, that has `me` and `campaign`."""
    game: str = ""
    """The key of the only game whose campaigns show it, if there is one."""


_pieces: dict[str, list[Piece]] = defaultdict(list)


def add_to_slot(slot: str, piece: Piece) -> None:
    """Have the piece drawn wherever a page has this slot. Call it from `AppConfig.ready()`."""
    _pieces[slot].append(piece)
    _pieces[slot].sort(key=lambda each: each.position)


def render_slot(slot: str, page: Context) -> str:
    """Return the HTML of every piece that belongs in a slot of this page."""
    assert page.template
    drawn = []
    for piece in _pieces[slot]:
        if not piece.game or piece.game == page["campaign"].game:
            with page.push(piece.context(page)):
                drawn.append(page.template.engine.get_template(piece.template).render(page))
    return "".join(drawn).strip()
