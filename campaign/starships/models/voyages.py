"""Voyages, what is paid for them, and the GM's figures for the house rule that prices them."""

from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import Leg, World
from campaign.ledger.models import Transfer
from campaign.starships.models.log import LogLine
from campaign.starships.models.ships import Ship
from rules.money import coins

HIGHEST_RATE = coins(1_000_000)


class VoyageQuerySet(models.QuerySet["Voyage"]):
    def seen_by(self, member: Member) -> "VoyageQuerySet":
        """Keep the voyages that this member may see: for a player, those between known worlds."""
        ours = self.filter(campaign_id=member.campaign_id)
        if member.is_gm:
            return ours
        return ours.filter(Q(origin=None) | Q(origin__is_revealed=True), to__is_revealed=True)

    def proposed(self) -> "VoyageQuerySet":
        """Keep those that are waiting for a GM's answer."""
        return self.filter(state=Voyage.State.PROPOSED)


class Voyage(models.Model):
    """A journey to a world, from its proposal on. One that moves the crew has a `leg`."""

    class Way(models.TextChoices):
        SHIP = "ship", "In a ship of the crew’s"
        PASSAGE = "passage", "Without a ship"
        FREE = "free", "By the GM’s Travel here"

    class State(models.TextChoices):
        PROPOSED = "proposed"
        MADE = "made"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        UNDONE = "undone"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="voyages")
    way = models.CharField(max_length=10, choices=Way)
    state = models.CharField(max_length=10, choices=State, default=State.PROPOSED)
    ship = models.ForeignKey(Ship, models.SET_NULL, null=True, related_name="voyages")
    origin = models.ForeignKey(World, models.SET_NULL, null=True, related_name="+")
    to = models.ForeignKey(World, models.CASCADE, related_name="+")
    takes_crew = models.BooleanField(default=True, help_text="Or else the ship flies alone.")
    light_years = models.PositiveIntegerField(null=True, help_text="Null if it began nowhere.")
    days = models.PositiveIntegerField(default=0, help_text="By the house rule.")
    is_overruled = models.BooleanField(
        default=False, help_text="A GM let the ship go, though its drive could not make it."
    )
    by = models.ForeignKey(Member, models.RESTRICT, related_name="+", help_text="Who proposed it.")
    at = models.DateTimeField(default=timezone.now)
    leg = models.ForeignKey(Leg, models.SET_NULL, null=True, related_name="+")
    lines = models.ManyToManyField(LogLine, related_name="+", help_text="That it wrote.")

    objects = VoyageQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"the voyage to {self.to}"


class Charge(models.Model):
    """One purse's payment for a voyage: a ticket, or a share of the ship's fuel and upkeep."""

    voyage = models.ForeignKey(Voyage, models.CASCADE, related_name="charges")
    berth = models.CharField(max_length=40, blank=True, help_text="A ticket's class of passage.")
    traveller = models.ForeignKey(
        Character, models.RESTRICT, null=True, related_name="+", help_text="Or a companion."
    )
    payer = models.ForeignKey(
        Character, models.RESTRICT, null=True, related_name="+", help_text="Or the crew."
    )
    amount = models.PositiveBigIntegerField(help_text="The most to pay, and then what was paid.")
    receipt = models.ForeignKey(Transfer, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if not self.berth:
            return "Fuel and upkeep"
        return f"{self.berth.capitalize()} for {self.traveller or 'a companion'}"


class VoyageRates(models.Model):
    """The GM's figures for the house rule "Fuel, upkeep and travel time"."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    fuel = models.PositiveBigIntegerField(
        default=coins(1),
        validators=[MaxValueValidator(HIGHEST_RATE)],
        help_text="For each light year, times the ship’s Scale.",
    )
    upkeep = models.PositiveBigIntegerField(
        default=coins(5),
        validators=[MaxValueValidator(HIGHEST_RATE)],
        help_text="For each voyage, times the ship’s Scale.",
    )
    days = models.DecimalField(
        max_digits=5,
        decimal_places=2,
        default=Decimal(1),
        validators=[MinValueValidator(0)],
        help_text="For each light year, with or without a ship. The total is rounded up.",
    )

    def __str__(self) -> str:
        return f"Voyage rates of {self.campaign}"
