"""Homebrew on other pages: the way in from the rules, and tables to roll on."""

from typing import Any

from django.template import Context

from campaign.core.slots import Piece, add_to_slot
from campaign.journal.selectors.link_targets import Directory
from rules.homebrew.roll_tables import ROLL_TABLES

TABLES = "homebrew/tables.html"


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("rules-tools", Piece(10, "homebrew/links.html", _kinds_here))
    add_to_slot("table", Piece(5, TABLES, _every_table))
    add_to_slot("screen-side", Piece(50, TABLES, _every_table))
    add_to_slot("note-side", Piece(5, TABLES, _linked_tables))


def _kinds_here(page: Context) -> dict[str, Any]:
    """Return the kinds of entry that can be added to the catalogue that the page shows."""
    kinds = page["game"].homebrew_kinds.values()
    return {"addable": [each for each in kinds if page["table"] in each.catalogues]}


def _every_table(page: Context) -> dict[str, Any]:
    return {"own_tables": page["me"].rules.catalogues[ROLL_TABLES]}


def _linked_tables(page: Context) -> dict[str, Any]:
    return {"own_tables": Directory.of(page["me"]).tables_in(page["note"])}
