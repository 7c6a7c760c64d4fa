"""Painting a craft."""

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.starships.models import Ship


def repaint(*, ship: Ship, paint: str, trim: str, by: Member) -> None:
    """Change a craft's colours, for free. A blank one is chosen from its design."""
    with locked(by.campaign, ship):
        ship.item.require_control(by)
        ship.require_in_service()
        ship.paint = paint
        ship.trim = trim
        ship.save(update_fields=["paint", "trim"])
