"""What the files that carry content between campaigns share: packs, and characters."""

import json
from collections.abc import Collection
from typing import Annotated, Any, TypeVar

from pydantic import Field, StringConstraints

from campaign.core.export.sections import FORMAT
from campaign.core.limits import MB
from campaign.crews.models import Campaign
from campaign.homebrew.models import OwnEntry, State, keys_in
from rules.catalogue import HOMEBREW_KEY
from rules.errors import Invalid
from rules.parsing import Document, Json, Key, parse
from rules.registry import GAMES

D = TypeVar("D", bound=Document)

MOST_BYTES = 2 * MB
TOO_LARGE = "A pack or a character can be at most 2 MB."
SORTS = {
    "pack": "a pack. Import it under Homebrew, in Packs",
    "character": "one character. Import it on the Crew page",
    "members": "a whole campaign. Import it from your list of campaigns",
}
"""What a file is, by a key that only files of that sort have."""


class EntryInFile(Document):
    key: Annotated[str, StringConstraints(pattern=f"^{HOMEBREW_KEY.pattern}$")]
    kind: Key
    details: Json
    secret: bool = False
    retired: bool = False


EntriesInFile = Annotated[list[EntryInFile], Field(max_length=1_000)]


def entries_for(campaign: Campaign, data: object, chosen: Collection[str] = ()) -> list[Json]:
    """Return the chosen entries, those that some JSON names, and any that these need in turn."""
    known = {each.key: each for each in campaign.own_entries.accepted()}
    wanted = {*chosen, *keys_in(data)} & known.keys()
    while (
        more := {key for each in wanted for key in known[each].keys_named if key in known} - wanted
    ):
        wanted |= more
    return [as_in_file(each).as_json() for key, each in known.items() if key in wanted]


def as_in_file(own: OwnEntry) -> EntryInFile:
    is_retired = own.state == State.RETIRED
    return EntryInFile(
        key=own.key, kind=own.kind, details=own.details, secret=own.is_secret, retired=is_retired
    )


def read_file(content: bytes, sort: str, shape: type[D], campaign: Campaign) -> D:
    """Return a file of one of the `SORTS` for this campaign's game, or say why it is not one."""
    found = _json_in(content)
    if not isinstance(found, dict) or "format" not in found:
        raise Invalid("That is not a Shore Leave file: it has no format number.")
    _require_storable(found)
    if found["format"] != FORMAT:
        raise Invalid(f"That file's format is not {FORMAT}. It may be from a newer Shore Leave.")
    if sort not in found:
        other = next((what for key, what in SORTS.items() if key in found), f"not a {sort}")
        raise Invalid(f"That file is {other}.")
    if (game := str(found.get("game"))) != campaign.game:
        theirs = GAMES[game].name if game in GAMES else f"“{game[:40]}”"
        raise Invalid(
            f"That {sort} is for {theirs}, and this campaign plays {campaign.rules.name}."
        )
    return parse(shape, found)


def _require_storable(found: Json) -> None:
    """Refuse what Python reads as JSON and a database does not: NaN, NUL and half a character."""
    try:
        text = json.dumps(found, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise Invalid("That file holds a number or a character that cannot be stored.") from None
    if rb"\u0000" in text.replace(rb"\\", b""):
        raise Invalid("Control characters are not allowed.")


def _json_in(content: bytes) -> Any:
    if len(content) > MOST_BYTES:
        raise Invalid(TOO_LARGE)
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        stops_early = error.pos >= len(error.doc) or not error.doc.rstrip().endswith("}")
        if error.pos and error.msg != "Extra data" and (stops_early or "Unterminated" in error.msg):
            raise Invalid(f"The file is cut short, at {place}. Download it again.") from None
        raise Invalid(f"That is not JSON: {error.msg.removesuffix(' at')}, at {place}.") from None
    except (ValueError, RecursionError):
        raise Invalid("That is not JSON as Shore Leave saves it, in UTF-8.") from None
