"""A character as it is stored: its Qualities, and everything bought since, in order."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.catalogue import Catalogue, Entry
from rules.nameless.endowments import ENDOWMENTS, EXTRAS, OBJECT
from rules.nameless.hoses import HOSES
from rules.nameless.ratings import ABILITIES, QUALITIES, SKILLS, Rated
from rules.nameless.trait import Trait
from rules.nameless.vehicles import PARTS
from rules.parsing import AnyCase, Document, Key, Line, Whole

PICKS: dict[str, Rated | Trait] = {
    **{each.key: each for each in (*QUALITIES, *SKILLS, *ABILITIES)},
    **{each.key: each for each in (*HOSES, *ENDOWMENTS, *EXTRAS, *PARTS)},
}
RULABLE: tuple[Catalogue[Entry], ...] = (HOSES, SKILLS, ABILITIES, ENDOWMENTS)
"""What the GM can ban or require."""


def _rulable(keys: list[str]) -> list[str]:
    for key in keys:
        if not any(key in catalogue for catalogue in RULABLE):
            raise ValueError(f"There is no hose, skill, ability or endowment called “{key}”")
    return sorted({*keys})


Keys = Annotated[list[Key], Field(max_length=100), AfterValidator(_rulable)]
Allotment = Annotated[dict[Key, Annotated[Whole, Field(ge=1, le=999)]], Field(max_length=7)]


class Terms(Document):
    """What a character was made under (N7)."""

    quality_points: Annotated[Whole, Field(ge=6, le=200)] = 17
    development_points: Annotated[Whole, Field(ge=0, le=10_000)] = 20
    required: Keys = []
    required_are_free: bool = False


class Options(Terms):
    banned: Keys = []

    def model_post_init(self, context: object) -> None:
        for key in {*self.banned} & {*self.required}:
            raise ValueError(f"{PICKS[key].name} cannot be both banned and required")
        for key in self.required:
            for barred in {*getattr(PICKS[key], "excludes", ())} & {*self.required}:
                raise ValueError(f"{PICKS[key].name} and {PICKS[barred].name} rule each other out")
        if OBJECT in self.required:
            raise ValueError("An Object is a way of paying, and cannot be required")


class Pick(Document):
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
