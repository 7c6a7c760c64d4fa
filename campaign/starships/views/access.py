from django.shortcuts import get_object_or_404

from campaign.crews.models import Member
from campaign.starships.models import Ship


def get_ship(me: Member, pk: int) -> Ship:
    """Return one of the campaign's ships with its deed, or answer 404."""
    ships = me.campaign.ships.select_related("item__holder", "item__loan__campaign", "world")
    return get_object_or_404(ships, pk=pk)
