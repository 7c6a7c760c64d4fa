"""What every homebrew entry that a build can pick has in common."""

from typing import Annotated

from pydantic import Field

from rules.game import Situation
from rules.homebrew.definitions import Definition, Effects
from rules.parsing import Json, Line

ONCE_IN_USE = "It cannot change once anyone has it."
Asks = Annotated[
    Line,
    Field(
        title="What the player names",
        description="Such as “Pastime”. It can then be taken again for another. Usually empty.",
    ),
]
EachPoint = Annotated[Effects, Field(title="Effects of each point")]


class OwnPick(Definition):
    """Something that is bought with DP.

    A sheet replays its picks for their prices, so every field that a price follows from is `fixed`.
    """

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        gift = {"key": key, "subject": "Something", "free": True}
        return build | {"advances": [*build.get("advances", []), [gift]]}, situation
