"""A pack as a file: chosen content, to take to another campaign or site."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from campaign.core.export.sections import FORMAT
from campaign.homebrew.files import EntriesInFile
from campaign.homebrew.models import Pack
from rules.parsing import PRINTABLE, Document, Json, Key, Line, Whole

Name = Annotated[str, StringConstraints(min_length=1, max_length=120, pattern=PRINTABLE)]


class Contents(Document):
    entries: EntriesInFile = []
    things: dict[Key, Annotated[dict[Name, Json], Field(max_length=1_000)]] = {}
    """By the key of a `Packable`, and then by name."""


class Label(Document):
    id: Annotated[str, StringConstraints(pattern="^[0-9a-f]{32}$")]
    name: Annotated[Line, Field(min_length=1)]
    version: Annotated[Whole, Field(ge=1, le=1_000_000)]


class PackFile(Contents):
    format: Literal[1]
    game: Key
    pack: Label


def file_of(pack: Pack) -> Json:
    label = {"id": pack.uid, "name": pack.name, "version": pack.version}
    return {"format": FORMAT, "game": pack.campaign.game, "pack": label, **pack.contents}
