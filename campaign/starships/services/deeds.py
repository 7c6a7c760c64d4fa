"""Keeping a ship in step with its title deed, which is an item in the market."""

from django.urls import reverse

from campaign.crews.models import Member
from campaign.market.hooks import Deeds
from campaign.market.models import Item
from campaign.starships.goods import read_goods
from campaign.starships.models import LogLine, Ship, is_craft
from campaign.starships.selectors.hold import Hold
from campaign.starships.services.log import record
from rules.errors import Conflict
from rules.machinations.character.refits import changes_in_refit
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.equipment.craft import CraftSheet
from rules.parsing import Json
from rules.wording import listed


class ShipDeeds(Deeds):
    def covers(self, item: Item) -> bool:
        return is_craft(item.goods)

    def address_of(self, item: Item) -> str:
        if not self.covers(item):
            return item.get_absolute_url()
        return reverse("ship", args=[item.campaign_id, item.pk])

    def after_stowing(self, item: Item) -> None:
        """Give a new deed its ship, which is wherever the crew is."""
        if self.covers(item):
            Ship.objects.get_or_create(item=item, campaign_id=item.campaign_id)

    def require_empty(self, item: Item) -> None:
        if self.covers(item) and (contents := Hold(item.ship).contents):
            raise Conflict(
                f"{item.name} has {listed(contents)} aboard. First say where that goes, with "
                "“Empty the ship” in its hold."
            )

    def check_rebuilding(self, item: Item, goods: Json) -> None:
        if self.covers(item):
            require_fit_for(item.ship, CraftSheet(read_goods(item.campaign, goods), item.wear))

    def after_rebuilding(self, item: Item, old_goods: Json, price: int, by: Member) -> None:
        if self.covers(item):
            old, new = (read_goods(by.campaign, each) for each in (old_goods, item.goods))
            changes = changes_in_refit(old, new)
            money = by.campaign.money(abs(price))
            what = f"A refit was returned for {money}" if price < 0 else f"Refitted for {money}"
            record(item.ship, LogLine.Kind.REFIT, f"{what}. {changes}".strip(), by)


def require_fit_for(ship: Ship, sheet: CraftSheet) -> None:
    """Refuse new figures that the ship could not survive, or that its load would not fit."""
    left = sheet.hit_points.value - ship.item.wear.get(HIT_POINTS, 0)
    if left <= 0 and left < ship.hull.current and not ship.item.wrecked:
        raise Conflict(f"With its damage, that would leave {ship} at {left} HP. Repair it first.")
    for now, then in zip(Hold(ship).spaces, Hold(ship, sheet).spaces, strict=True):
        if then.is_over and then.capacity < now.capacity:
            raise Conflict(f"That would leave {ship} with {then} in use. Unload it first.")
