"""A character as it is stored: its Qualities, and everything bought since, in order."""

from typing import Annotated, Literal

from pydantic import Field

from rules.nameless.options import Terms
from rules.parsing import AnyCase, Document, Key, Line, Whole

Allotment = Annotated[dict[Key, Annotated[Whole, Field(ge=1, le=999)]], Field(max_length=7)]


class Pick(Document):
    """One purchase, hose or change, for the character or for something of theirs."""

    key: Key
    points: Annotated[Whole, Field(ge=-100, le=100)] = 1
    """Negative to buy a hose off, and 0 to change only the tier."""
    tier: Key = ""
    subject: Line = ""
    on: Line = ""
    """The companion, shape or vehicle that it is for."""
    object: Line = ""
    qualities: Allotment = {}
    """Of a new companion or shape."""
    free: bool = False
    """The GM's gift: no DP change hands."""
    since: Whole = 0
    """The DP earned when a Regimen was taken up. The server fills it in."""


Batch = Annotated[list[Pick], Field(max_length=100)]


class Build(Document):
    """A character's choices, at creation and since."""

    version: Literal[1] = 1
    qualities: Allotment = {}
    state: Annotated[Literal["solid", "liquid", "gas"], AnyCase] = "solid"
    hobby: Line = ""
    """Taken at 3, in place of adding Intellect to the first DP."""
    picks: Batch = []
    """What was taken at creation."""
    advances: Annotated[list[Batch], Field(max_length=500)] = []
    """What has been taken since: one list for each sitting."""

    terms: Terms = Terms()
    """The server fills this in and ignores what it is sent."""
