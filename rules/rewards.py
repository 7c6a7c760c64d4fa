"""Awards that more than one game makes in the same way."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Fault, Invalid, refuse
from rules.game import Attendee
from rules.parsing import Document, Line, Whole


class Reward(Document):
    """An award that can be for some of the characters at a session, instead of all."""

    name: Line = ""
    characters: Annotated[list[Whole], Field(max_length=100)] = []
    """Whom it is for, by id. With none, it is for everyone who attends."""

    def recipients(self, party: Sequence[Attendee]) -> list[Attendee]:
        """Return those of the party whom it is for."""
        return [each for each in party if not self.characters or each.id in self.characters]

    def check(self, party: Sequence[Attendee]) -> None:
        """Raise `Invalid` if it names someone who is absent, or if nobody is attending."""
        absent = sorted({*self.characters} - {each.id for each in party})
        refuse(Fault("characters", f"Character {pk} is not attending.") for pk in absent)
        if not party:
            raise Invalid("Nobody is attending, so there is nobody to award.")

    def labelled(self, detail: str, party: Sequence[Attendee]) -> str:
        """Return its line in the log: its name, this detail, and whom it is for."""
        names = ", ".join(each.name for each in self.recipients(party))
        whom = f", for {names}" if self.characters else ""
        return f"{self.name}: {detail}{whom}" if self.name else f"{detail}{whom}"


class Bonus(Reward):
    """XP that the GM gives, to each recipient or to share."""

    kind: Literal["xp"]
    amount: Annotated[Whole, Field(ge=1, le=100_000)]
    each: bool = False

    def share(self, party: Sequence[Attendee]) -> int:
        """Return what each recipient gets. A shared amount is rounded up."""
        return self.amount if self.each else -(-self.amount // max(1, len(self.recipients(party))))

    def label(self, unit: str, party: Sequence[Attendee]) -> str:
        """Return its line in the log, with the amount in this unit."""
        how = ""
        if len(self.recipients(party)) != 1:
            how = " each" if self.each else " to share"
        return self.labelled(f"{self.amount:,} {unit}{how}", party)
