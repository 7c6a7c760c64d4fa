"""The catalogues that can differ from one campaign to the next, as one value.

The game object is built with a `Content`, and hands it to each sheet and fight. Code that looks up
an asset or a liability takes it from there.
"""

from dataclasses import dataclass

from rules.catalogue import Catalogue, Entry
from rules.mother.traits import ASSETS, LIABILITIES, Asset


@dataclass(frozen=True)
class Content:
    """The assets and liabilities that one campaign plays with."""

    assets: Catalogue[Asset]
    liabilities: Catalogue[Entry]

    def name_of(self, key: str) -> str:
        """Return the name of an asset or a liability."""
        return (self.assets.get(key) or self.liabilities[key]).name


BOOK = Content(ASSETS, LIABILITIES)
"""The book's own entries and no others."""
