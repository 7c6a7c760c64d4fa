"""What a ship carries besides its crew's gear and other craft, which are items."""

from django.db import models

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World
from campaign.starships.models.ships import Ship
from rules.machinations.equipment.capacity import in_tons
from rules.wording import counted


class Load(models.Model):
    """Something that is being carried somewhere."""

    name = models.CharField(max_length=80)
    destination = models.ForeignKey(World, models.SET_NULL, null=True, blank=True, related_name="+")
    is_overruled = models.BooleanField(
        default=False, help_text="A GM let it aboard, though there was no room."
    )

    class Meta:
        abstract = True
        ordering = ["id"]

    def destination_for(self, member: Member) -> World | None:
        """Return where it is going, unless that world is hidden from this member."""
        world = self.destination
        return world if world and (world.is_revealed or member.is_gm) else None


class Cargo(Load):
    """A lot of cargo. With no ship, it has been left ashore."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cargo")
    ship = models.ForeignKey(Ship, models.SET_NULL, null=True, related_name="cargo")
    kilograms = models.PositiveBigIntegerField(help_text="Zero once all of it has been spilt.")
    owner = models.ForeignKey(
        Character,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Or the crew.",
    )
    consignee = models.CharField(max_length=80, blank=True, help_text="Whom it is carried for.")
    is_contraband = models.BooleanField("contraband", default=False)

    def __str__(self) -> str:
        return f"{self.name} ({self.tons})"

    @property
    def tons(self) -> str:
        return in_tons(self.kilograms)

    @property
    def keeper(self) -> Character | None:
        """Who owns it now: its owner, or the heir of one who has left. None is the crew."""
        return self.owner.successor if self.owner else None


class Passengers(Load):
    """One passenger, or a party that travels together. Each takes a berth."""

    ship = models.ForeignKey(Ship, models.CASCADE, related_name="passengers")
    count = models.PositiveSmallIntegerField(default=1)

    def __str__(self) -> str:
        if self.count == 1:
            return self.name
        return f"{self.name} ({counted(self.count, 'passenger')})"
