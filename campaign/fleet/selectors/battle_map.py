"""Where everything goes on a battle's SVG map."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import Truncator

from campaign.fleet.selectors.board import BattleBoard
from rules.fights.moves import Choice
from rules.fleet.battle.hex_map import Zone, column_and_row
from rules.fleet.tables import TERRAINS

WIDTH = 120
HEIGHT = 104
"""The size of a hexagon."""
COLUMN_STEP = 90
MOST_GLYPHS = 5
MOST_NAMES = 3


class Token(NamedTuple):
    """A ship or a squadron, drawn in a zone."""

    name: str
    tone: int
    size: int = 0
    """Its hull. A squadron has none."""
    is_up: bool = False
    is_hulk: bool = False


@dataclass
class Cell:
    """One hexagon, with what is in it."""

    name: str
    zone: Zone
    tokens: list[Token]
    url: str
    """The address of the move that goes there, if it is on offer."""

    def __post_init__(self) -> None:
        column, row = column_and_row(self.name)
        self.x = WIDTH // 2 + COLUMN_STEP * column
        self.y = HEIGHT // 2 * (1 + column % 2) + HEIGHT * row
        self.terrain = TERRAINS[self.zone.terrain]

    @property
    def glyphs(self) -> Iterator[tuple[Token, str]]:
        """The tokens to draw, each with the SVG transform that puts it in their row."""
        shown = self.tokens[:MOST_GLYPHS]
        gap = min(36, 92 // len(shown)) if shown else 0
        for at, token in enumerate(shown):
            scale = min(gap / 26, 0.75 + token.size / 9) if token.size else 0.6
            x = gap * (2 * at + 1 - len(shown)) // 2
            y = -4 - 4 * min(len(shown), MOST_NAMES)
            yield token, f"translate({x} {y}) scale({scale:.2f})"

    @property
    def names(self) -> Iterator[tuple[Token, str, int]]:
        """The captions under the glyphs: each one's token, its text and its y."""
        count = min(len(self.tokens), MOST_NAMES)
        for at, token in enumerate(self.tokens[:count]):
            more = len(self.tokens) - at
            text = f"{more} more" if at == count - 1 and more > 1 else token.name
            yield token, Truncator(text).chars(12 - at), 28 - 4 * count + 14 * at


@dataclass
class BattleMap:
    board: BattleBoard

    def __post_init__(self) -> None:
        chart = self.board.chart
        self.width = WIDTH + COLUMN_STEP * (chart.columns - 1)
        self.height = HEIGHT * chart.rows + HEIGHT // 2
        self.narrowest = self.width * 2 // 3
        self.cells = [
            Cell(zone, chart[zone], [*self._tokens(zone)], self._move_url(zone))
            for zone in chart.zones
        ]

    @property
    def features(self) -> list[Cell]:
        """The zones that are not plain open space."""
        return [cell for cell in self.cells if cell.zone != Zone()]

    def _tokens(self, zone: str) -> Iterator[Token]:
        """Yield the ships in a zone, and then its squadrons."""
        for card in self.board.cards:
            if card.zone == zone and card.is_on_map:
                yield Token(card.name, card.tone, card.size, card.is_up, bool(card.fate))
        for card in self.board.cards:
            yield from (Token(name, card.tone) for name, at in card.squadrons.items() if at == zone)

    def _move_url(self, zone: str) -> str:
        """Return the address that moves the waiting ship to a zone, or "" if it cannot go."""
        for button in self.board.orders:
            to = button.move.asks[0] if button.move.key == "move" else None
            if isinstance(to, Choice) and any(option.key == zone for option in to.options):
                return f"{button.url}?zone={zone}"
        return ""
