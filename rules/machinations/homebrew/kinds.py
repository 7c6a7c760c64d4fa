"""Every kind of homebrew, and the order in which it joins the book's catalogues."""

from dataclasses import replace

from rules.homebrew.changes import Changes
from rules.homebrew.definitions import by_kind
from rules.homebrew.roll_tables import OwnRollTable
from rules.machinations.catalogues import BOOK, Content
from rules.machinations.homebrew import equipment
from rules.machinations.homebrew.classes import OwnClass
from rules.machinations.homebrew.features import OwnCondition, OwnSkill, OwnTrait, OwnWitchMark
from rules.machinations.homebrew.powers import OwnPower
from rules.machinations.homebrew.table_rows import OwnCarousingRow, OwnDowntimeStory

KINDS = by_kind(
    OwnTrait,
    OwnSkill,
    OwnPower,
    OwnClass,
    OwnWitchMark,
    OwnCondition,
    *equipment.KINDS,
    OwnCarousingRow,
    OwnDowntimeStory,
    OwnRollTable,
)
HIDEABLE = {key for kind in KINDS.values() for key in kind.catalogues} - {
    "downtime-stories",
    "roll-tables",
} | equipment.HIDEABLE


def content_with(changes: Changes) -> Content:
    """Return the book's content with a campaign's changes. What others can name comes first."""
    content = replace(BOOK, skills=changes.applied_to("skills", BOOK.skills, BOOK))
    content = replace(
        content, conditions=changes.applied_to("conditions", BOOK.conditions, content)
    )
    return replace(
        equipment.with_equipment(changes, content),
        classes=changes.applied_to("classes", BOOK.classes, content),
        traits=changes.applied_to("traits", BOOK.traits, content),
        powers=changes.applied_to("powers", BOOK.powers, content),
        witch_marks=changes.applied_to("witch-marks", BOOK.witch_marks, content),
    )
