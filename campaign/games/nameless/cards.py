"""What The Game With No Name adds to the home page and the briefing."""

from campaign.core.slots import Piece, add_to_slot


def register() -> None:
    """Add this app's cards to other apps' pages."""
    add_to_slot("home-to-do", Piece(20, "games/nameless/waiting.html", game="nameless"))
    add_to_slot("briefing", Piece(50, "games/nameless/briefing.html", game="nameless"))
