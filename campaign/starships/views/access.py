from django.shortcuts import get_object_or_404

from campaign.crews.models import Member
from campaign.starships.models import Ship


def get_ship(me: Member, pk: int) -> Ship:
    """Return one of the campaign's ships with its deed, or answer 404."""
    ships = me.campaign.ships.select_related("item__holder", "item__loan", "world")
    ship = get_object_or_404(ships, pk=pk)
    for row in (ship.item, ship.item.holder, ship.item.loan, ship.world):
        if row:
            row.campaign = me.campaign  # Or each would fetch its own.
    return ship
