"""A campaign's own tables to roll on, which every game can have."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import Field

from rules.catalogue import Catalogue, Entry
from rules.dice import Roller
from rules.errors import Fault, Invalid
from rules.homebrew.changes import Changes
from rules.homebrew.definitions import Definition, PlainLineEnds, lines_of_text
from rules.homebrew.pasted_lists import Row, Throw, read_rows
from rules.roll_card import RollCard, WatchedDice

ROLL_TABLES = "roll-tables"
"""The key of their catalogue."""
DICE_IN_A_RESULT = re.compile(
    r"\b(?P<count>[1-9]|10)?d(?P<sides>2|3|4|6|8|10|12|20|100)\b(?P<plus>[+-]\d{1,3}\b)?"
)
MOST_THROWS_IN_A_RESULT = 5
LONGEST_VERDICT = 40


@dataclass(frozen=True)
class OwnTable(Entry):
    throw: Throw
    rows: Sequence[Row]

    @property
    def facts(self) -> list[str]:
        return [str(self.throw), f"{len(self.rows)} rows"]

    def roll(self, roll: Roller, who: str) -> tuple[int, RollCard]:
        """Roll on it, and return the total and its card. Dice in a result are rolled too."""
        dice = WatchedDice(roll)
        total = self.throw.roll(dice)
        row = next(each for each in self.rows if each.first <= total <= each.last)

        def rolled(found: re.Match[str]) -> str:
            faces = (dice(int(found["sides"])) for _ in range(int(found["count"] or 1)))
            return f"{found[0]} ({sum(faces) + int(found['plus'] or 0)})"

        result = DICE_IN_A_RESULT.sub(rolled, row.text, count=MOST_THROWS_IN_A_RESULT)
        is_short = len(result) <= LONGEST_VERDICT
        return total, RollCard(
            title=self.name,
            verdict=result if is_short else str(total),
            summary="" if is_short else result,
            text=f"{who} rolled {total} on {self.name}: {result}",
            dice=dice.fallen,
        )


class OwnRollTable(Definition):
    kind = "table"
    label = "Roll table"
    catalogues = (ROLL_TABLES,)

    rows: Annotated[
        str,
        lines_of_text(60_000),
        PlainLineEnds,
        Field(
            title="Rows",
            description="One result to a line, typed or pasted from a spreadsheet. Number them, as "
            "in “1-3 Nothing”, to make some likelier. Dice in a result are rolled too.",
        ),
    ] = ""

    def entry(self, key: str, content: Any) -> OwnTable:
        return OwnTable(key, self.name, self.summary, *self._read())

    def tidied(self, content: Any) -> Self:
        _, rows = self._read()
        return self.model_copy(update={"rows": "\n".join(map(str, rows))})

    def _read(self) -> tuple[Throw, list[Row]]:
        try:
            return read_rows(self.rows, title=self.name)
        except ValueError as error:
            raise Invalid(Fault("rows", str(error))) from None


def catalogue_in(changes: Changes) -> dict[str, Catalogue[Entry]]:
    """Return the campaign's tables under their key, for a game to add to its catalogues."""
    return {ROLL_TABLES: changes.applied_to(ROLL_TABLES, Catalogue[Entry]("Roll tables"), None)}
