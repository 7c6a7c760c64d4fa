from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from django.http import QueryDict

from campaign.games.machinations.models import Draft
from campaign.games.machinations.services.drafts import Bench
from rules.catalogue import Entry
from rules.parsing import Json, folded
from rules.wording import counted


class Row(NamedTuple):
    """Something that can be picked: with a tick box if `most` is 1, or else with a counter."""

    field: str
    name: str
    entry: Entry
    value: Any
    least: int = 0
    most: int = 1
    note: str = ""
    tags: str = ""


def counts(data: Mapping[str, Any], prefix: str) -> Json:
    """The fields named `prefix.key` that hold something, by key."""
    return {
        name.removeprefix(f"{prefix}."): typed
        for name, value in data.items()
        if name.startswith(f"{prefix}.") and (typed := str(value).strip()) not in ("", "0")
    }


def spell(draft: Draft, *subjects: str) -> None:
    """Note the capitals in subjects that were just typed, and forget any no longer in use."""
    build = draft.build
    named = (*build["picks"].values(), *(key.partition(":")[2] for key in build["skills"]))
    used = set(map(folded, named))
    spelt = {folded(each): each for each in (*build["spellings"], *subjects) if each.strip()}
    build["spellings"] = [each for key, each in spelt.items() if key in used]


def left(points: int, what: str) -> str:
    return f"{counted(abs(points), what)} {'over' if points < 0 else 'left'}"


@dataclass
class Step:
    key: ClassVar[str]
    title: ClassVar[str]
    fields: ClassVar[tuple[str, ...]] = ()
    """The parts of a build whose faults and open choices lead here."""

    bench: Bench
    refused: Json | None = None
    """A build that could not be read, to show again as it was typed."""

    @property
    def applies(self) -> bool:
        return not self.bench.settled

    @property
    def status(self) -> str:
        """What is left to spend here, shown beside the Next button."""
        return ""

    @property
    def build(self) -> Json:
        return self.refused or self.bench.draft.build

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Update the draft. `data["do"]` names the button that was pressed, if it does more."""
