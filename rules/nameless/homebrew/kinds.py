"""Every kind of homebrew, and the order in which it joins the book's catalogues."""

from dataclasses import replace

from rules.homebrew.changes import Changes
from rules.homebrew.definitions import by_kind
from rules.homebrew.roll_tables import OwnRollTable
from rules.nameless.catalogues import BOOK, Content
from rules.nameless.homebrew.parts import OwnPart
from rules.nameless.homebrew.ratings import OwnAbility, OwnSkill
from rules.nameless.homebrew.traits import OwnEndowment, OwnHose

KINDS = by_kind(OwnSkill, OwnAbility, OwnHose, OwnEndowment, OwnPart, OwnRollTable)
HIDEABLE = ("skills", "paranormal-abilities", "hoses", "endowments", "vehicle-parts")


def content_with(changes: Changes) -> Content:
    """Return the book's content with a campaign's changes. What others can name comes first."""
    content = replace(
        BOOK,
        skills=changes.applied_to("skills", BOOK.skills, BOOK),
        abilities=changes.applied_to("paranormal-abilities", BOOK.abilities, BOOK),
    )
    return replace(
        content,
        hoses=changes.applied_to("hoses", BOOK.hoses, content),
        endowments=changes.applied_to("endowments", BOOK.endowments, content),
        parts=changes.applied_to("vehicle-parts", BOOK.parts, content),
    )
