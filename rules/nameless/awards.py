"""What a session is worth (N17)."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules import money
from rules.explained import Explained
from rules.game import Attendee, Award
from rules.parsing import Document, Json, Line, Money, Whole, parse, parse_kind
from rules.rewards import Bonus

LEAST = 5
CROWNS = money.Currency("Galactic Crowns", "GC", divisible=True)


class Loot(Document):
    """Money that the crew has found, to share."""

    kind: Literal["loot"]
    name: Line = ""
    amount: Annotated[Money, Field(gt=0)]


class Ending(Document):
    """What the GM says at the end of a session."""

    points: Annotated[Whole, Field(ge=LEAST, le=10_000)] = LEAST
    """For everyone who took part."""


KINDS: Mapping[str, type[Bonus | Loot]] = {"xp": Bonus, "loot": Loot}


def read_award(data: Json, party: Sequence[Attendee]) -> Award:
    """Read and check an award of DP or of loot."""
    award = parse_kind(KINDS, data, "An award")
    if isinstance(award, Bonus):
        award.check(party)
        return Award(award.as_json(), award.label("DP", party))
    loot = f"{CROWNS.show(award.amount)} of loot"
    label = f"{award.name}: {loot}" if award.name else loot
    return Award(award.as_json(), label, award.amount)


def earnings(awards: Sequence[Json], ending: Ending, party: Sequence[Attendee]) -> list[Explained]:
    """Return each attendee's DP: those for taking part, and any bonuses."""
    bonuses = [parse(Bonus, each) for each in awards if each["kind"] == "xp"]
    return [
        Explained.merged(
            [
                ("For taking part", ending.points),
                *(
                    (b.name or "Bonus", b.share(party))
                    for b in bonuses
                    if each in b.recipients(party)
                ),
            ]
        )
        for each in party
    ]
