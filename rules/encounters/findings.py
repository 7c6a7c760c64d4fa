"""What a throw turned up, in the one shape in which it is stored and shown."""

from typing import Self

from rules.encounters.animals import Animal
from rules.encounters.people import Hearsay, Patron
from rules.encounters.recorded_dice import Throw
from rules.parsing import Document


class Finding(Document):
    """The result of an encounter roll, with its dice and anything rolled about it since."""

    label: str = ""
    """The occasion: "Day 3"."""
    check: Throw | None = None
    """The throw that decided whether anything happened."""
    name: str = ""
    """Empty if nothing did."""
    text: str = ""
    throws: tuple[Throw, ...] = ()
    charts: tuple[str, ...] = ()
    """The keys of the tables that were read, in order."""
    via: tuple[str, ...] = ()
    """The entries that led from each of those to the next."""
    animal: Animal | None = None
    patron: Patron | None = None
    rumour: Hearsay | None = None
    count: int = 0
    """How many animals, once that is thrown."""
    sequels: tuple["Finding", ...] = ()
    """What was thrown about it since, newest first."""

    @property
    def title(self) -> str:
        """Its name, after the entries that led to it."""
        return " › ".join([*self.via, self.name])

    @property
    def headline(self) -> str:
        """What turned up: a patron and their job, a rumour's words, or else its name."""
        if self.patron:
            return f"{self.patron.name}: {self.patron.title}"
        return self.rumour.text if self.rumour else self.name

    @property
    def all_throws(self) -> tuple[Throw, ...]:
        """Its rolls, after the one that decided whether anything happened."""
        return (self.check, *self.throws) if self.check else self.throws

    @property
    def is_written_up(self) -> bool:
        """Whether it may hold the referee's own words: all but an animal as it was generated."""
        return bool(self.text or not self.animal or self.name != self.animal.kind.name)

    def with_changes(self, **changes: object) -> Self:
        """Return a copy with these fields changed."""
        return self.model_copy(update=changes)
