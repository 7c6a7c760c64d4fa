"""A character's file as an import reads it, and as that is kept until the GM decides."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field, StringConstraints

from campaign.characters.forms import LONGEST_BIOGRAPHY, LONGEST_NOTES
from campaign.characters.services.health import MOST_CONDITIONS
from campaign.homebrew.files import EntriesInFile
from campaign.market.services.inventory import MOST_IN_A_STACK, MOST_STACKS
from campaign.pictures.faces import SEEDS
from rules import money
from rules.parsing import PRINTABLE, Document, Json, Key, Line, Whole

Amount = Annotated[Whole, Field(ge=0, le=money.MOST)]
Counts = Annotated[dict[Line, Annotated[Whole, Field(ge=0, le=1_000_000)]], Field(max_length=999)]
Small = Annotated[Whole, Field(ge=-9_999, le=9_999)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=120, pattern=PRINTABLE)]
Text = Annotated[str, StringConstraints(max_length=LONGEST_NOTES, pattern="^[^\x00]*$")]


class Debt(Document):
    remaining: Amount
    instalment: Amount | None = None
    owed: Amount = 0


class ItemInFile(Document):
    id: Whole
    name: Name
    goods: Json
    quantity: Annotated[Whole, Field(ge=1, le=MOST_IN_A_STACK)]
    value: Amount
    equipped: bool
    listing: Annotated[str, StringConstraints(max_length=170, pattern=PRINTABLE)] = ""
    summary: Text = ""
    modifiers: Annotated[list[tuple[Key, Small]], Field(max_length=99)] = []
    treasure: bool = False
    wrecked: bool = False
    wear: Counts = {}
    pawned_for: Amount = 0
    aboard: Whole | None = None
    debt: Debt | None = None


COPIED = [name for name in ItemInFile.model_fields if name not in ("id", "aboard", "debt")]
"""The fields that an `Item` has just as its file does."""


class ConditionInFile(Document):
    label: Line
    key: Key = ""
    target: Key = ""
    amount: Small = 0


class _Loose(Document):
    """A part of the file that holds more than an import needs."""

    model_config = ConfigDict(extra="ignore")


class CharacterInFile(_Loose):
    """The character as the API shows it."""

    name: Annotated[Line, Field(min_length=1)]
    status: Key = "active"
    purse: Line | None
    xp: Amount
    level: Annotated[Whole, Field(ge=1)] | None
    counters: Counts = {}
    build: Json
    sheet: Json = {}
    biography: Annotated[Text, Field(max_length=LONGEST_BIOGRAPHY)] = ""
    face_seed: Annotated[Whole, Field(ge=0, lt=SEEDS)] | None = None
    pools: dict[Line, Whole] = {}
    conditions: list[Annotated[Name, Field(max_length=250)]] = []
    inventory: Annotated[list[dict[str, Any]], Field(max_length=MOST_STACKS)] = []


class EarlierNotesInFile(_Loose):
    text: Text


class CharacterFile(_Loose):
    """The first release's files have no `spent`, `items` or `conditions` beside `character`."""

    campaign: Line
    house_rules: Annotated[list[Key], Field(max_length=99)] = []
    character: CharacterInFile
    notes: Text = ""
    earlier_notes: Annotated[list[EarlierNotesInFile], Field(max_length=99)] = []
    portrait: Annotated[str, StringConstraints(pattern="^[A-Za-z0-9+/=]*$")] | None = None
    homebrew: EntriesInFile = []
    spent: Counts | None = None
    items: Annotated[list[ItemInFile], Field(max_length=MOST_STACKS)] | None = None
    conditions: Annotated[list[ConditionInFile], Field(max_length=MOST_CONDITIONS)] | None = None
