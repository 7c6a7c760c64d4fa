"""What every step of the builder has."""

from dataclasses import dataclass
from typing import ClassVar

from django.http import QueryDict

from campaign.characters.models import Draft
from campaign.games.machinations.selectors.builder import CharacterBuilder
from rules.parsing import Json, folded
from rules.wording import counted


def remember_spellings(draft: Draft, *subjects: str) -> None:
    """Note the capitals in subjects that were just typed, and forget the unused."""
    build = draft.build
    named = (*build["picks"].values(), *(key.partition(":")[2] for key in build["skills"]))
    used = set(map(folded, named))
    spelt = {folded(each): each for each in (*build["spellings"], *subjects) if each.strip()}
    build["spellings"] = [each for key, each in spelt.items() if key in used]


def points_left_text(points: int, what: str) -> str:
    """Return a phrase such as `2 skill points left`, or `1 skill point over`."""
    return f"{counted(abs(points), what)} {'over' if points < 0 else 'left'}"


@dataclass
class Step:
    """One page of the builder. Its template reads its properties."""

    key: ClassVar[str]
    title: ClassVar[str]
    fields: ClassVar[tuple[str, ...]] = ()
    """The parts of a build whose faults and open choices lead here."""

    builder: CharacterBuilder
    refused: Json | None = None
    """A build that could not be read, to show again as it was typed."""

    @property
    def applies(self) -> bool:
        """Whether this draft has the step. Most are gone once a character has played."""
        return not self.builder.settled

    @property
    def status(self) -> str:
        """What is left to spend here, shown beside the Next button."""
        return ""

    @property
    def build(self) -> Json:
        """The choices to show: those just refused, or else the draft's."""
        return self.refused or self.builder.draft.build

    def read(self, data: QueryDict, draft: Draft) -> None:
        """Update the draft. `data["do"]` names the button that was pressed, if it does more."""
