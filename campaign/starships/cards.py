"""What the ships add to other apps' pages."""

from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    add_to_slot("tabs", Piece(10, "starships/cards/tab.html"))
