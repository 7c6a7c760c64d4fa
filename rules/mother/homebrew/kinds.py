"""Every kind of homebrew, and the catalogues that it joins."""

from rules.homebrew.changes import Changes
from rules.homebrew.definitions import by_kind
from rules.homebrew.roll_tables import OwnRollTable
from rules.mother.catalogues import BOOK, Content
from rules.mother.homebrew.traits import OwnAsset, OwnLiability
from rules.mother.homebrew.wares import OwnArmor, OwnEquipment, OwnTurret, OwnWeapon

KINDS = by_kind(OwnAsset, OwnLiability, OwnWeapon, OwnEquipment, OwnArmor, OwnTurret, OwnRollTable)
WARES = ("weapons", "equipment")
HIDEABLE = ("assets", "liabilities", *WARES)


def content_with(changes: Changes) -> Content:
    """Return the book's content with a campaign's changes."""
    return Content(**{key: changes.applied_to(key, getattr(BOOK, key), BOOK) for key in HIDEABLE})
