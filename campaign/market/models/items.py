"""The things that characters and the crew have."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from django.db import models

from campaign.characters.models import Character
from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.ledger.models import Transfer
from campaign.market.models.loans import Loan
from rules.errors import Conflict
from rules.goods import Held, Quote

LOCKER = "the crew locker"


def effects_of(campaign: Campaign, modifiers: Iterable[tuple[str, int]]) -> list[str]:
    """Return a homebrew ware's modifiers in words, such as "+1 Guile"."""
    targets = campaign.rules.targets
    return [f"{amount:+} {targets[target].removeprefix('Skill: ')}" for target, amount in modifiers]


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
    shares = models.ManyToManyField(
        Transfer, related_name="share_of", help_text="Of a joint purchase."
    )
    upgrades = models.ManyToManyField(Transfer, related_name="upgrade_of")
    earlier_designs = models.JSONField(
        default=list, help_text="What it was before each upgrade, oldest first."
    )
    loan = models.ForeignKey(Loan, models.RESTRICT, null=True, related_name="items")
    listing = models.CharField(max_length=170, blank=True, help_text="Whose stock it came from.")
    summary = models.TextField(blank=True, help_text="What its goods do not say about it.")
    modifiers = models.JSONField(default=list, help_text="A homebrew ware's effects.")
    fitted = models.BooleanField(default=False, help_text="It is part of its holder.")
    treasure = models.BooleanField(default=False, help_text="It keeps until it is fenced.")
    wrecked = models.BooleanField(default=False, help_text="It was destroyed in play.")
    wear = models.JSONField(default=dict, help_text="Shots fired, uses spent: the game's own.")
    pawned_for = models.PositiveBigIntegerField(default=0)
    replaced = models.CharField(
        max_length=120, blank=True, help_text="The name of what was put away to equip it."
    )
    aboard = models.ForeignKey("self", models.SET_NULL, null=True, related_name="hold")

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.CheckConstraint(condition=models.Q(quantity__gt=0), name="no_empty_stacks")
        ]

    def __str__(self) -> str:
        return self.counted(self.quantity)

    def get_absolute_url(self) -> str:
        return path_to("item", self.campaign_id, self.pk)

    @property
    def held(self) -> Held:
        """The item as the rules see it."""
        return Held(self.name, self.goods, self.equipped, self.quantity, self.wear, self.pk)

    def counted(self, quantity: int) -> str:
        """Return its name, after the quantity if that is more than one."""
        return self.name if quantity == 1 else f"{quantity:,} × {self.name}"

    @cached_property
    def quote(self) -> Quote | None:
        """The rules' description of its goods. Its price comes from `value`, never from this."""
        campaign = self.holder.campaign if self.holder else self.campaign
        return campaign.rules.quote(self.goods, campaign.house_rules) if self.goods else None

    @property
    def facts(self) -> list[str]:
        """Short phrases on what it does, for its card."""
        effects = effects_of(self.campaign, self.modifiers) if self.modifiers else []
        return [*(self.quote.facts if self.quote else ()), *effects]

    @property
    def parts(self) -> Counter[str]:
        """What the stack takes from the shop's stock, by listing."""
        fitted = self.quote.fitted_listings if self.quote else []
        return Counter([self.listing, *fitted] * self.quantity)

    @property
    def is_equippable(self) -> bool:
        wearable = self.modifiers or (self.quote and self.quote.equippable)
        return bool(wearable) and not self.pawned_for

    @property
    def can_be_rebuilt(self) -> bool:
        """Whether it can be upgraded: it is no implant, treasure, wreck or homebrew ware."""
        is_plain = self.quote and self.quote.listing == self.listing
        return bool(is_plain) and not (self.is_final or self.treasure or self.wrecked)

    @property
    def is_financed(self) -> bool:
        """Whether it was bought on a loan that is not paid off."""
        return bool(self.loan and self.loan.remaining)

    @property
    def paid(self) -> int:
        """What has been paid for the whole stack."""
        if self.loan:
            return self.loan.paid
        return self.value * self.quantity if self.receipt_id else 0

    @property
    def payments(self) -> list[Transfer]:
        """The transfers that bought it, unless that was on a loan."""
        return [*filter(None, [self.receipt]), *self.shares.order_by("id")]

    @property
    def sale_price(self) -> int:
        """What the shop pays for one: half its value."""
        return self.value // 2

    @property
    def is_final(self) -> bool:
        """Whether it is a service or an implant, which cannot be returned or sold on."""
        return bool(self.quote and self.quote.final)

    def was_paid_for_by(self, character: Character) -> bool:
        """Say whether the character's purse paid for any of it, its upgrades or its loan."""
        paid = [*self.payments, *self.upgrades.all(), *(self.loan.transfers if self.loan else ())]
        return any(each.source_id == character.purse_id for each in paid)

    def why_not_returnable(self, member: Member) -> str:
        """Return why this member cannot have it refunded, or "" if they can.

        A correction may need a refund, so a GM can also return what is used, final or old. An old
        loan is the exception.
        """
        if self.loan and self.loan.paid_before:
            return "Part of its loan was paid outside the app, so it cannot be refunded."
        if not (self.receipt_id or (self.loan and self.loan.paid_by_purse)):
            return f"{self.name} was not bought, so there is nothing to refund."
        if self.pawned_for:
            return f"{self.name} is in pawn. Redeem it first."
        if self.wrecked:
            return f"{self.name} is a wreck."
        price_of_one = self.earlier_designs[0]["value"] if self.earlier_designs else self.value
        if self.loan and price_of_one * self.quantity < self.loan.price:
            return "This is only part of what its loan bought, and a loan is returned whole."
        if self.wear and not member.is_gm:
            return f"{self.name} has been used."
        if self.is_final and not member.is_gm:
            return f"{'An implant' if self.fitted else 'A service'} cannot be returned."
        if self.era != member.campaign.era and (self.loan or not member.is_gm):
            way_out = " Sell it instead." if member.campaign.has_money else ""
            return f"A session has opened, ended or closed since this was bought.{way_out}"
        return ""

    @property
    def is_fresh_purchase(self) -> bool:
        """Whether it is just as it was bought for cash, so that one tap can undo buying it."""
        is_changed = self.wear or self.earlier_designs or self.pawned_for or self.wrecked
        campaign = self.holder.campaign if self.holder else self.campaign
        is_recent = self.receipt_id and self.era == campaign.era
        if is_changed or not is_recent:
            return False
        is_craft = self.quote and self.quote.on_credit and self.quote.single  # It may have a crew.
        return not (self.is_final or is_craft)

    def require_at_hand(self) -> None:
        """Refuse, if it is fitted to its holder or is in pawn."""
        if self.fitted:
            raise Conflict(f"{self.name} is part of {self.holder} now.")
        if self.pawned_for:
            raise Conflict(f"{self.name} is in pawn. Redeem it first.")

    def require_unencumbered(self) -> None:
        """Refuse, if it is fitted to its holder, is in pawn or is not paid off."""
        self.require_at_hand()
        if self.is_financed:
            raise Conflict(f"{self.name} is not paid off, so it stays where it is.")

    def is_controlled_by(self, member: Member) -> bool:
        """Say whether the member may use it. What a departed character kept is for a GM alone."""
        if not self.holder or member.is_gm:
            return True
        return self.holder.is_active and self.holder.is_controlled_by(member)

    def require_control(self, member: Member) -> None:
        """Refuse a member who may not use it."""
        if self.holder:
            self.holder.require_control(member)
            if not member.is_gm:
                self.holder.require_active()
