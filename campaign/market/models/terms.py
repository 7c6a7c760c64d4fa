"""What the GM has decided about the market."""

from django.db import models

from campaign.characters.models import Character
from campaign.crews.models import Campaign
from campaign.ledger.models import Transfer
from rules.parsing import Json

HOMEBREW = "homebrew"


class Market(models.Model):
    """Whether the shop is open, and on what terms. It has no row until the GM changes one."""

    HIGHEST_LEVEL = 10_000

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    is_open = models.BooleanField(default=True)
    level = models.PositiveIntegerField(default=100, help_text="Percent of the list price.")
    hidden = models.JSONField(default=list, help_text="Shelves, by name.")
    version = models.PositiveIntegerField(default=0, help_text="Goes up when prices may have.")

    def __str__(self) -> str:
        return f"The market of {self.campaign}"


class Offer(models.Model):
    """A one-off price or a limited stock for one listing, and for whatever is made from it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="offers")
    listing = models.CharField(max_length=170)
    price = models.PositiveBigIntegerField(null=True)
    stock = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "listing"], name="one_offer")]

    def __str__(self) -> str:
        return self.listing


class DiscountQuerySet(models.QuerySet["Discount"]):
    def unused(self) -> "DiscountQuerySet":
        """Keep those that were never used, or whose purchase was returned."""
        return self.filter(models.Q(receipt=None) | models.Q(receipt__refunds__isnull=False))


class Discount(models.Model):
    """Money off the next single thing that a character buys at a high enough price."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="discounts")
    character = models.ForeignKey(Character, models.CASCADE, related_name="discounts")
    amount = models.PositiveBigIntegerField()
    least_price = models.PositiveBigIntegerField()
    receipt = models.ForeignKey(
        Transfer, models.RESTRICT, null=True, related_name="+", help_text="Of what it was used on."
    )

    objects = DiscountQuerySet.as_manager()

    class Meta:
        ordering = ["-amount", "id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(amount__lt=models.F("least_price")), name="never_free"
            )
        ]

    def __str__(self) -> str:
        money = self.campaign.money
        return f"{money(self.amount)} off one thing that costs {money(self.least_price)} or more"


class Homebrew(models.Model):
    """The GM's own ware. What has been bought keeps the details that it was bought with."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="homebrew")
    name = models.CharField(max_length=120)
    summary = models.CharField(max_length=250, blank=True)
    shelf = models.CharField(max_length=40)
    price = models.PositiveBigIntegerField()
    like = models.JSONField(default=dict, help_text="The weapon or armour that it works as.")
    modifiers = models.JSONField(default=list, help_text="Pairs of a sheet total and an amount.")

    class Meta:
        ordering = ["shelf", "name"]

    def __str__(self) -> str:
        return self.name

    @property
    def listing(self) -> str:
        """Its key in the shop's catalogue."""
        return f"{HOMEBREW}/{self.pk}"

    @property
    def goods(self) -> Json:
        """What a buyer asks for."""
        return {"kind": HOMEBREW, "base": str(self.pk)}
