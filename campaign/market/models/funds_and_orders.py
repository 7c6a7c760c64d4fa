"""Money that is meant for something, and not yet spent."""

from django.db import models

from campaign.characters.models import Character
from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.market.models.items import Item
from campaign.market.models.loans import Loan


class Fund(models.Model):
    """A shared purchase. With no buyer, it is for the crew."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="funds")
    buyer = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    name = models.CharField(max_length=130)
    goods = models.JSONField()
    quantity = models.PositiveIntegerField()
    on_loan = models.BooleanField(help_text="The pledges are its deposit.")
    deposit = models.PositiveBigIntegerField(null=True, help_text="Or else the least allowed.")
    item = models.ForeignKey(
        Item, models.CASCADE, null=True, related_name="funds", help_text="If it is for an upgrade."
    )
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"an upgrade to {self.name}" if self.item_id else self.name

    def get_absolute_url(self) -> str:
        return f"{path_to('loans', self.campaign_id)}#chip-in-{self.pk}"

    @property
    def pledged(self) -> int:
        return sum(pledge.amount for pledge in self.pledges.all())

    @property
    def agreed_price(self) -> int | None:
        """The highest price that everyone who has pledged has seen."""
        seen = (pledge.price for pledge in self.pledges.all() if pledge.price is not None)
        return min(seen, default=None)


class Pledge(models.Model):
    """One purse's promise towards a shared purchase. The money stays there, and can evaporate."""

    fund = models.ForeignKey(Fund, models.CASCADE, related_name="pledges")
    payer = models.ForeignKey(Character, models.CASCADE, null=True, related_name="pledges")
    amount = models.PositiveBigIntegerField()
    price = models.PositiveBigIntegerField(
        null=True, help_text="Of the whole purchase when this was pledged, if that is known."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.payer or "The crew purse")


class OrderKind(models.TextChoices):
    """The kinds of standing order that every game with shore leave has. A game can add its own."""

    BUY = "buy"
    INSTALMENT = "instalment"
    REST = "rest"


class Order(models.Model):
    """A standing order on a purse. A purchase is made once, and the other kinds recur."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="orders")
    owner = models.ForeignKey(Character, models.CASCADE, null=True, related_name="orders")
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    label = models.CharField(max_length=250)
    recipient = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    goods = models.JSONField(default=dict)
    quantity = models.PositiveIntegerField(default=1)
    limit = models.PositiveBigIntegerField(default=0, help_text="The price quoted for one.")
    loan = models.ForeignKey(Loan, models.CASCADE, null=True, related_name="orders")
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.label
