"""The two kinds of ship: those of Machinations, which have a title deed, and Fate starships."""

from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import models
from django.db.models.fields.related_lookups import RelatedExact

from campaign.characters.models import Gauge
from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World
from campaign.market.models import Item
from campaign.starships.goods import read_goods
from campaign.starships.picture import ShipPicture
from rules.errors import Conflict
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.equipment.craft import DESTROYED, CraftSheet
from rules.parsing import Json

CRAFT_KINDS = ("ship", "vehicle")
LONGEST_FATE_NAME = 40


def is_craft(goods: Json) -> bool:
    """Say whether these goods are a ship or a vehicle."""
    return goods.get("kind") in CRAFT_KINDS


class Ship(models.Model):
    """A ship or a vehicle of Machinations.

    Its `item` is the title deed. That has the name, the design, the wear, the owner and any loan,
    and the two share an id.
    """

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="ship")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ships")
    registry = models.CharField(max_length=30, blank=True)
    motto = models.CharField(max_length=120, blank=True)
    quirks = models.TextField(max_length=2_000, blank=True)
    paint = models.CharField(max_length=20, blank=True, help_text="The colour of its hull.")
    trim = models.CharField(max_length=20, blank=True, help_text="Its second colour.")
    world = models.ForeignKey(
        World,
        models.SET_NULL,
        null=True,
        related_name="ships",
        help_text="Or wherever the crew is.",
    )
    berths = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The GM's figure, in place of the house rule's."
    )
    is_overruled = models.BooleanField(
        default=False, help_text="A GM let it aboard another craft that has no room for it."
    )
    repair_credit = models.PositiveBigIntegerField(
        default=0, help_text="The worth of the crew's own work on its next hit point."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.item.name

    def get_absolute_url(self) -> str:
        return path_to("ship", self.campaign_id, self.pk)

    @property
    def sheet(self) -> CraftSheet:
        return CraftSheet(read_goods(self.campaign, self.item.goods), self.item.wear)

    @property
    def hull(self) -> Gauge:
        """Its hit points. Only a wreck is at the minimum, whatever a refit has taken away."""
        most = self.sheet.hit_points.value
        least = DESTROYED if self.item.wrecked else DESTROYED + 1
        current = max(least, most - self.item.wear.get(HIT_POINTS, 0))
        return Gauge(HIT_POINTS, "Hit Points", current, most, DESTROYED)

    @property
    def picture(self) -> ShipPicture:
        """What it looks like now, in its colours and with its damage."""
        item = self.item
        goods = read_goods(self.campaign, item.goods)
        return ShipPicture.of(goods, item.wear, self.paint, self.trim, bool(item.wrecked))

    def require_in_service(self) -> None:
        """Refuse, if it is in pawn or is a wreck. Such a ship takes no crew, cargo or voyage."""
        self.item.require_at_hand()
        if self.item.wrecked:
            raise Conflict(f"{self} is a wreck.")


@Ship._meta.pk.register_lookup
class ExactShipId(RelatedExact):
    """Finds no ship for an id too large for the database, as Django does for an ordinary id."""

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        if isinstance(self.rhs, int) and abs(self.rhs) > models.BigIntegerField.MAX_BIGINT:
            raise EmptyResultSet
        return super().as_sql(compiler, connection)


class FateShipQuerySet(models.QuerySet["FateShip"]):
    def seen_by(self, member: Member) -> "FateShipQuerySet":
        """Keep the ships that this member may see: the crew's own, or all for a GM."""
        return self if member.is_gm else self.filter(faction="")


class FateShip(models.Model):
    """A Fate starship of the crew's or, in secret, of a faction's. `fleet` builds and fights it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="starships")
    name = models.CharField(max_length=LONGEST_FATE_NAME)
    faction = models.CharField(
        max_length=LONGEST_FATE_NAME, blank=True, help_text="Or else the crew's."
    )
    design = models.JSONField(help_text="A `rules.fleet.ship_design.Design`.")
    condition = models.JSONField(default=dict, help_text="A `rules.fleet.ship_state.Condition`.")

    objects = FateShipQuerySet.as_manager()

    class Meta:
        ordering = ["faction", "name", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("starship", self.campaign_id, self.pk)
