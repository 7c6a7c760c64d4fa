from functools import cached_property

from django.db import models
from django.urls import reverse

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member
from campaign.ledger.models import Transfer
from rules.game import Quote

LOCKER = "the crew locker"


class Item(models.Model):
    """A stack of like things from one purchase or find. With no holder, it is in the locker."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items")
    holder = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="items")
    name = models.CharField(max_length=120)
    goods = models.JSONField(default=dict, help_text="Empty for something not in the catalogue.")
    quantity = models.PositiveIntegerField()
    value = models.PositiveBigIntegerField(help_text="Of one: its price, or the GM's valuation.")
    equipped = models.BooleanField(default=False)
    receipt = models.ForeignKey(Transfer, models.RESTRICT, null=True, related_name="items")
    era = models.PositiveIntegerField(help_text="The campaign's era when it was acquired.")
    left_by = models.ForeignKey(Character, models.RESTRICT, null=True, related_name="legacy")

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.CheckConstraint(condition=models.Q(quantity__gt=0), name="no_empty_stacks")
        ]

    def __str__(self) -> str:
        return self.counted(self.quantity)

    def get_absolute_url(self) -> str:
        return reverse("item", args=[self.campaign_id, self.pk])

    def counted(self, quantity: int) -> str:
        return self.name if quantity == 1 else f"{quantity:,} × {self.name}"

    @cached_property
    def quote(self) -> Quote | None:
        """For what the item is and does. Its `value` is never taken from here again."""
        campaign = self.holder.campaign if self.holder else self.campaign
        return campaign.rules.quote(self.goods, campaign.house_rules) if self.goods else None

    @property
    def paid(self) -> int:
        return self.value * self.quantity if self.receipt_id else 0

    @property
    def sale_price(self) -> int:
        return self.value // 2

    @property
    def is_final(self) -> bool:
        return bool(self.quote and self.quote.final)

    def why_not_returnable(self, member: Member) -> str:
        """A GM can undo any purchase, which a correction may need."""
        if not self.receipt_id:
            return f"{self.name} was not bought, so there is nothing to refund."
        if self.is_final and not member.is_gm:
            return "A service cannot be returned."
        if self.era != member.campaign.era and not member.is_gm:
            return "A session has opened, ended or closed since this was bought. Sell it instead."
        return ""

    def is_controlled_by(self, member: Member) -> bool:
        return not self.holder or self.holder.is_controlled_by(member)

    def require_control(self, member: Member) -> None:
        if self.holder:
            self.holder.require_control(member)
