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
    missing = missing_rows(slot.partition("-")[0], page)
    return [each for each in pieces if not (each.needs and missing.issuperset(each.needs))]


def _of_game(slot: str, page: Context) -> list[Piece]:
    return [each for each in _pieces[slot] if not each.game or each.game == page["campaign"].game]


def missing_rows(
    family: str, page: Context, also: Sequence[QuerySet[Any]] = ()
) -> set[QuerySet[Any]]:
    """Return which of their pieces' needs the campaign lacks, for slots such as all `home-…`.

    A page asks only once. Whatever asks first can have more kinds of row `also` looked for.
    """
    whole_page: Any = page.render_context.dicts[0]
    if ("missing", family) not in whole_page:
        kinds = [*also, *_needs_of(family, page)]
        is_worth_asking = also or len(kinds) > 1
        answers = has_any(page["campaign"], *kinds) if is_worth_asking else [True] * len(kinds)
        found = zip(kinds, answers, strict=True)
        whole_page["missing", family] = {rows for rows, is_there in found if not is_there}
    missing: set[QuerySet[Any]] = whole_page["missing", family]
    return missing


def _needs_of(family: str, page: Context) -> list[QuerySet[Any]]:
    slots = [each for each in [*_pieces] if each.partition("-")[0] == family]
    pieces = [piece for slot in slots for piece in _of_game(slot, page)]
    if page["me"].is_gm:
        pieces = [each for each in pieces if not each.has_gm_buttons]
    return [rows for piece in pieces for rows in piece.needs]
