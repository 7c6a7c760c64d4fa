"""Keeping a ship in step with its title deed, which is an item in the market."""

from django.urls import reverse

from campaign.galaxy.selectors.journeys import location
from campaign.market.hooks import Deeds
from campaign.market.models import Item
from campaign.starships.models import Ship, is_craft


class ShipDeeds(Deeds):
    def covers(self, item: Item) -> bool:
        return is_craft(item.goods)

    def address_of(self, item: Item) -> str:
        if not self.covers(item):
            return item.get_absolute_url()
        return reverse("ship", args=[item.campaign_id, item.pk])

    def after_stowing(self, item: Item) -> None:
        """Give a new deed its ship, at the world where the crew is."""
        if self.covers(item):
            place = {"campaign": item.campaign, "world": location(item.campaign)}
            Ship.objects.get_or_create(item=item, defaults=place)
