from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.core.pages import first_or_404
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member
from campaign.market.models import Item
from campaign.starships.models import Cargo, Passengers, Ship


def get_ship(me: Member, pk: int) -> Ship:
    """Return one of the campaign's ships with its deed, or answer 404."""
    ship = first_or_404(_ship(me.campaign, pk))
    for row in (ship.item, ship.item.holder, ship.item.loan, ship.world):
        if row:
            row.campaign = me.campaign  # Or each would fetch its own.
    return ship


@prepared
def _ship(campaign: Campaign, pk: int) -> QuerySet[Ship]:
    """Return the ship, with whether it `has_loads`: cargo, passengers or anything stowed."""
    has_loads = (
        Exists(Cargo.objects.filter(ship=OuterRef("pk")))
        | Exists(Passengers.objects.filter(ship=OuterRef("pk")))
        | Exists(Item.objects.filter(aboard=OuterRef("pk")))
    )
    ships = campaign.ships.select_related("item__holder", "item__loan", "world__sector")
    return ships.filter(pk=pk).annotate(has_loads=Q(has_loads))
