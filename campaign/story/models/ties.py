"""Ties between people, factions, characters, worlds and jobs, and their places on the map."""

from functools import reduce
from operator import or_

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Exists, F, OuterRef, Q

from campaign.characters.models import Character
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World
from campaign.story.models.contacts import Contact
from campaign.story.models.jobs import Job

Tieable = Contact | Character | World | Job
TIEABLE = ("contact", "character", "world", "job")
"""Their fields on a `Pin`, which are also the names of their models."""

FARTHEST = 20_000
ON_THE_MAP = [MinValueValidator(-FARTHEST), MaxValueValidator(FARTHEST)]


def key_of(thing: Tieable) -> str:
    """Return what forms and the API call one end of a tie, such as "contact/3"."""
    return f"{thing._meta.model_name}/{thing.pk}"


def _is_only(field: str) -> Q:
    """Return the condition that a pin has this one of its four fields set."""
    return Q(**{f"{each}__isnull": each != field for each in TIEABLE})


class PinQuerySet(models.QuerySet["Pin"]):
    def seen_by(self, member: Member) -> "PinQuerySet":
        """Keep the pins of what this member may see."""
        campaign = member.campaign
        return self.filter(
            Exists(campaign.contacts.seen_by(member).filter(pk=OuterRef("contact")))
            | Exists(campaign.characters.kept().filter(pk=OuterRef("character")))
            | Exists(campaign.worlds.seen_by(member).filter(pk=OuterRef("world")))
            | Exists(campaign.jobs.seen_by(member).filter(pk=OuterRef("job")))
        )


class Pin(models.Model):
    """Stands for one thing at the end of any number of ties, and keeps its place on the map."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pins")
    contact = models.OneToOneField(Contact, models.CASCADE, null=True, related_name="+")
    character = models.OneToOneField(Character, models.CASCADE, null=True, related_name="+")
    world = models.OneToOneField(World, models.CASCADE, null=True, related_name="+")
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="+")
    x = models.IntegerField(null=True, validators=ON_THE_MAP)
    y = models.IntegerField(null=True, validators=ON_THE_MAP)
    is_placed_by_secrets = models.BooleanField(
        default=False, help_text="Its place came from secret ties, so it holds only while unseen."
    )

    objects = PinQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=reduce(or_, map(_is_only, TIEABLE)), name="pins_one_thing"
            )
        ]

    def __str__(self) -> str:
        return self.key

    @classmethod
    def for_key(cls, key: str, campaign: Campaign) -> "Pin":
        """Return an unsaved pin for what has this key."""
        field, _, pk = key.partition("/")
        return cls(campaign=campaign, **{f"{field}_id": int(pk)})

    @property
    def key(self) -> str:
        """The `key_of` what it stands for."""
        ids = ((field, getattr(self, f"{field}_id")) for field in TIEABLE)
        return next(f"{field}/{pk}" for field, pk in ids if pk)


class TieQuerySet(models.QuerySet["Tie"]):
    def seen_by(self, member: Member) -> "TieQuerySet":
        """Keep the ties that this member may see, which takes seeing both of their ends."""
        pins = Pin.objects.seen_by(member)
        ends_are_seen = [Exists(pins.filter(pk=OuterRef(end))) for end in ("source", "target")]
        ties = self.filter(*ends_are_seen).select_related("source", "target")
        return ties if member.is_gm else ties.filter(is_secret=False)


class Tie(models.Model):
    """Reads as a sentence: the source, the label, the target."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ties")
    source = models.ForeignKey(Pin, models.CASCADE, related_name="+")
    target = models.ForeignKey(Pin, models.CASCADE, related_name="+")
    label = models.CharField(max_length=80)
    is_secret = models.BooleanField(default=False, help_text="Only a GM knows of it.")

    objects = TieQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.CheckConstraint(condition=~Q(source=F("target")), name="two_ends")]

    def __str__(self) -> str:
        return self.label
