"""People and rumours that have been rolled, in the shape in which they are stored and shown."""

from typing import Annotated

from pydantic import Field

from rules import money
from rules.parsing import Document

FACES = 1_000_000_000
"""The seed of a face is below this."""


class Person(Document):
    name: str
    role: str
    manner: str
    """A sentence on how they come across."""
    face_seed: Annotated[int, Field(ge=0, lt=FACES)]


class Patron(Person):
    """Someone with work to offer."""

    title: str
    job: str
    """The offer, in their own words."""
    place: str
    """The name of the world where the work is."""
    fee: Annotated[int, Field(ge=0, le=money.MOST)]
    """In hundredths of a coin or, in a game without money, in XP."""
    twist: str


class Hearsay(Document):
    """A rumour that nobody has kept yet."""

    text: str
    is_true: bool
