"""Joining a campaign's own equipment to the book's."""

from dataclasses import replace

from rules.homebrew.changes import Changes
from rules.machinations.catalogues import BOOK, Content
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.wares import OPTION_CATALOGUES, SHELF_CATALOGUES, Wares
from rules.machinations.homebrew.customisations import OwnCustomisation
from rules.machinations.homebrew.hulls import OwnHull
from rules.machinations.homebrew.kit import (
    OwnArmour,
    OwnCloseWeapon,
    OwnCybernetic,
    OwnForcefield,
    OwnRangedWeapon,
)

KINDS = (
    OwnRangedWeapon,
    OwnCloseWeapon,
    OwnArmour,
    OwnForcefield,
    OwnCybernetic,
    OwnHull,
    OwnCustomisation,
)
HIDEABLE = {*BOOK.wares.catalogues, "designs"}


def with_equipment(changes: Changes, content: Content) -> Content:
    """Return the content with a campaign's wares. A design with a hidden part is hidden too."""
    shelves = {
        kind: changes.applied_to(key, BOOK.wares.shelves[kind], content)
        for kind, key in SHELF_CATALOGUES.items()
    }
    options = {
        kind: changes.applied_to(key, BOOK.wares.options[kind], content)
        for kind, key in OPTION_CATALOGUES.items()
    }
    wares = Wares({**BOOK.wares.shelves, **shelves}, options)
    designs = changes.applied_to("designs", BOOK.designs, content)
    lacking = [each.key for each in designs if Goods.read(each.goods.as_json(), wares).unlisted]
    return replace(content, wares=wares, designs=designs.extended(unlisted=lacking))
