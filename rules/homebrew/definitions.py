"""How one homebrew entry is described. Each game subclasses `Definition` for each kind that it has.

A definition's fields are what is stored, what the API takes and what the form asks. So each is a
plain value or a list of choices, has a default, and has a `title` and perhaps a `description`.
A choice may have `labels` in its `json_schema_extra`, and an amount of money the `format` "money".
"""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from rules.catalogue import Entry
from rules.game import Situation
from rules.homebrew.vocabulary import Vocabulary
from rules.parsing import PRINTABLE, Document, Json, Line

LONGEST_SUMMARY = 600
LONGEST_LINE = 200
"""A text field that may be longer is drawn as a box of several lines."""
LONGEST_EFFECTS = 2_000
"""One that may be longer still is drawn as a box to paste a table in."""


def _with_plain_line_ends(value: object) -> object:
    return "\n".join(value.splitlines()).strip() if isinstance(value, str) else value


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def lines_of_text(most: int) -> Any:
    """Return the annotation for text of several lines, with at most so many characters."""
    return StringConstraints(max_length=most, pattern=PRINTABLE)


PlainLineEnds = BeforeValidator(_with_plain_line_ends)
Summary = Annotated[str, lines_of_text(LONGEST_SUMMARY), PlainLineEnds, Field(title="Description")]
Effects = Annotated[str, lines_of_text(LONGEST_EFFECTS), PlainLineEnds, Field(title="Effects")]
"""The type of a field named `effects`, which is read by the definition's `vocabulary`."""


def number(title: str, least: int, most: int, description: str = "") -> Any:
    """Return the annotation for a whole number within these limits."""
    return Field(title=title, ge=least, le=most, description=description)


class Definition(Document):
    """What a GM says about one entry. `content` is the game's own value of its catalogues."""

    kind: ClassVar[str]
    """Its permanent key, such as `trait`."""
    label: ClassVar[str]
    """What one is called, such as "Race trait"."""
    catalogues: ClassVar[tuple[str, ...]]
    """The keys of the `Game.catalogues` that it can be listed in, and copied from."""

    fixed: ClassVar[tuple[str, ...]] = ()
    """The fields that cannot change once something uses the entry."""
    do_not_call_in_templates: ClassVar[bool] = True
    """Pages read the class's own attributes, such as its `label`."""

    name: Annotated[Line, Field(min_length=1, title="Name"), AfterValidator(_on_one_line)]
    summary: Summary = ""

    def entry(self, key: str, content: Any) -> Entry:
        """Return the entry that it describes, or raise `Invalid`."""
        raise NotImplementedError

    @classmethod
    def can_copy(cls, entry: Entry) -> bool:
        """Say whether an entry of its catalogues is of this kind, where kinds share a catalogue."""
        return True

    @classmethod
    def copy_of(cls, entry: Any, content: Any) -> Json:
        """Return the fields that describe one of the book's entries, as nearly as they can."""
        return {"name": entry.name, "summary": entry.summary}

    @classmethod
    def vocabulary(cls, content: Any) -> Vocabulary[Any] | None:
        """Return what reads its `effects`, if it has that field."""
        return None

    def belongs_in(self, catalogue: str) -> bool:
        """Say whether it is listed in the catalogue with this key."""
        return catalogue in self.catalogues

    def tidied(self, content: Any) -> Self:
        """Return it as it is stored: with one effect to a line, each in its usual words."""
        if vocabulary := self.vocabulary(content):
            effects = vocabulary.tidy(self.as_json()["effects"])
            return self.model_copy(update={"effects": effects})
        return self

    def as_tried(self) -> Self:
        """Return it without any price to a build that would hide its own effects in a preview."""
        return self

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        """Return a character's build and situation as they would be with this entry."""
        return build, situation

    def sample_goods(self, key: str) -> Json | None:
        """Return the plainest goods that are made with it, if it is for sale."""
        return None


Kinds = Mapping[str, type[Definition]]


def by_kind(*definitions: type[Definition]) -> Kinds:
    """Return these kinds of definition by their keys."""
    return {each.kind: each for each in definitions}
