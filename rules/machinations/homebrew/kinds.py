"""Every kind of homebrew, and the order in which it joins the book's catalogues."""

from dataclasses import replace

from rules.homebrew.changes import Changes
from rules.homebrew.definitions import by_kind
from rules.machinations.catalogues import BOOK, Content
from rules.machinations.homebrew.classes import OwnClass
from rules.machinations.homebrew.features import OwnCondition, OwnSkill, OwnTrait, OwnWitchMark

KINDS = by_kind(OwnTrait, OwnSkill, OwnClass, OwnWitchMark, OwnCondition)
HIDEABLE = {key for kind in KINDS.values() for key in kind.catalogues}


def content_with(changes: Changes) -> Content:
    """Return the book's content with a campaign's changes. Skills come first: others name them."""
    content = replace(BOOK, skills=changes.applied_to("skills", BOOK.skills, BOOK))
    return replace(
        content,
        classes=changes.applied_to("classes", BOOK.classes, content),
        traits=changes.applied_to("traits", BOOK.traits, content),
        powers=changes.applied_to("powers", BOOK.powers, content),
        witch_marks=changes.applied_to("witch-marks", BOOK.witch_marks, content),
        conditions=changes.applied_to("conditions", BOOK.conditions, content),
    )
