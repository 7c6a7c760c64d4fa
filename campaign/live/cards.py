"""What every page of a campaign needs, to hear of changes."""

from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("page-end", Piece(20, "live/listening.html"))
