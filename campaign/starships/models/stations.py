"""Who does which job aboard a ship of either kind."""

from django.db import models
from django.db.models import Q

from campaign.characters.models import Character, Status
from campaign.starships.models.ships import FateShip, Ship
from rules.fleet.skills import SKILLS


class Role(models.TextChoices):
    """The stations of a ship or a vehicle of Machinations."""

    CAPTAIN = "captain"
    PILOT = "pilot"
    GUNNER = "gunner"
    ENGINEER = "engineer"
    SENSORS = "sensors"
    MEDIC = "medic"
    DECKHAND = "deckhand"


class StationQuerySet(models.QuerySet["Station"]):
    def manned(self) -> "StationQuerySet":
        """Leave out the stations of characters who have died or retired."""
        return self.filter(Q(character=None) | Q(character__status=Status.ACTIVE))


class Station(models.Model):
    """A character's or a retainer's job aboard one ship. Nobody holds two on Fate starships."""

    ship = models.ForeignKey(Ship, models.CASCADE, null=True, related_name="stations")
    fate_ship = models.ForeignKey(FateShip, models.CASCADE, null=True, related_name="stations")
    role = models.CharField(max_length=20, help_text="A `Role`, or a Fate starship's skill.")
    rank = models.SmallIntegerField(default=0, help_text="The character's, on the Fate ladder.")
    turret = models.PositiveSmallIntegerField(
        default=0, help_text="A gunner's gun on the deck plan, from 1. With 0, any that is free."
    )
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    retainer = models.ForeignKey(
        "machinations.Retainer", models.CASCADE, null=True, related_name="+"
    )

    objects = StationQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(ship=None) ^ Q(fate_ship=None), name="a_station_is_on_one_ship"
            ),
            models.CheckConstraint(
                condition=Q(character=None) ^ Q(retainer=None), name="one_person_mans_a_station"
            ),
            models.UniqueConstraint(
                fields=["character"], condition=Q(ship=None), name="one_fate_station_each"
            ),
        ]

    def __str__(self) -> str:
        return str(self.character or self.retainer)

    @property
    def role_name(self) -> str:
        return SKILLS[self.role].name if self.fate_ship_id else Role(self.role).label
