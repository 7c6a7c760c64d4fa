"""The registry of what an app adds to another's pages, such as a card in the briefing.

A page marks the place with `{% slot "name" %}`.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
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

    One query asks that for all the slots whose names begin with one word. It saves time, and
    never decides who sees what.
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
    pieces = _of_game(slot, page)
    if not any(each.needs for each in pieces):
        return pieces
    family = slot.partition("-")[0]
    whole_page: Any = page.render_context.dicts[0]
    if ("missing", family) not in whole_page:
        whole_page["missing", family] = _missing_rows(family, page)
    missing = whole_page["missing", family]
    return [each for each in pieces if not (each.needs and missing.issuperset(each.needs))]


def _of_game(slot: str, page: Context) -> list[Piece]:
    return [each for each in _pieces[slot] if not each.game or each.game == page["campaign"].game]


def _missing_rows(family: str, page: Context) -> set[QuerySet[Any]]:
    """Return which of their pieces' needs the campaign lacks, for slots such as all `home-…`."""
    slots = [each for each in [*_pieces] if each.partition("-")[0] == family]
    pieces = [piece for slot in slots for piece in _of_game(slot, page)]
    if page["me"].is_gm:
        pieces = [each for each in pieces if not each.has_gm_buttons]
    kinds = [rows for piece in pieces for rows in piece.needs]
    if len(kinds) < 2:  # Asking would save nothing.
        return set()
    answers = zip(kinds, has_any(page["campaign"], *kinds), strict=True)
    return {rows for rows, is_there in answers if not is_there}
