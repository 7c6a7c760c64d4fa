"""The way into homebrew from the rules."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    add_to_slot("rules-tools", Piece(10, "homebrew/links.html", _kinds_here))


def _kinds_here(page: Context) -> dict[str, Any]:
    """Return the kinds of entry that can be added to the catalogue that the page shows."""
    kinds = page["game"].homebrew_kinds.values()
    return {"addable": [each for each in kinds if page["table"] in each.catalogues]}
