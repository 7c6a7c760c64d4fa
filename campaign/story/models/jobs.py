"""Jobs, and the layers of truth under them."""

from django.core.validators import MaxValueValidator
from django.db import models

from campaign.crews.models import Member
from campaign.galaxy.models import World
from campaign.journal.models import Subject
from campaign.sessions.models import Award, Session
from campaign.starships.models import Cargo, Passengers
from campaign.story.models.contacts import BEST, WORST, Contact, StandingChange
from campaign.story.models.noted import Noted
from rules.encounters.people_tables import TRUTHS

MOST_STEPS = BEST - WORST


class JobState(models.TextChoices):
    OFFERED = "offered"
    TAKEN = "taken"
    DONE = "done"
    FAILED = "failed"


class Job(Noted):
    """Work that someone wants done. Its note is `done` once the job is closed."""

    state = models.CharField(max_length=7, choices=JobState, default=JobState.OFFERED)
    patron = models.ForeignKey(Contact, models.SET_NULL, null=True, blank=True, related_name="jobs")
    world = models.ForeignKey(World, models.SET_NULL, null=True, blank=True, related_name="jobs")
    reward = models.PositiveBigIntegerField(default=0, help_text="In a game without money, XP.")
    advance = models.PositiveBigIntegerField(default=0, help_text="The part paid on taking it.")
    standing_steps = models.PositiveSmallIntegerField(
        default=1,
        validators=[MaxValueValidator(MOST_STEPS)],
        help_text="A house rule: how far the patron’s standing rises if paid, or falls if failed.",
    )
    cargo = models.CharField(max_length=80, blank=True)
    kilograms = models.PositiveBigIntegerField(default=0, help_text="Of the cargo.")
    passengers = models.CharField(max_length=80, blank=True)
    berths = models.PositiveSmallIntegerField(default=0, help_text="How many passengers.")
    other_reward = models.CharField(max_length=200, blank=True, help_text="In words.")
    needs = models.CharField("skills and gear needed", max_length=200, blank=True)
    own_twists = models.JSONField(default=dict, help_text="In place of the usual six, by number.")
    twist = models.PositiveSmallIntegerField(
        "the real twist", null=True, blank=True, choices=[(n, f"Twist {n}") for n in TRUTHS.rows]
    )
    closed_in = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="closed_jobs")
    taken_in = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="+")
    was_taken = models.BooleanField(default=False, help_text="So its advance has been paid.")
    payment = models.OneToOneField(Award, models.SET_NULL, null=True, related_name="job")
    standing_change = models.ForeignKey(
        StandingChange, models.SET_NULL, null=True, related_name="+", help_text="As it closed."
    )
    lot = models.ForeignKey(
        Cargo, models.SET_NULL, null=True, related_name="+", help_text="Its cargo, once loaded."
    )
    party = models.ForeignKey(
        Passengers, models.SET_NULL, null=True, related_name="+", help_text="While aboard."
    )

    KINDS = (Subject.JOB,)

    @property
    def is_closed(self) -> bool:
        return self.state in (JobState.DONE, JobState.FAILED)

    @property
    def has_failed(self) -> bool:
        return self.state == JobState.FAILED

    @property
    def can_be_paid(self) -> bool:
        """Whether it is open, or was only ticked as done."""
        return not (self.payment_id or self.has_failed)

    @property
    def advance_paid(self) -> int:
        return self.advance if self.was_taken else 0

    @property
    def balance(self) -> int:
        """Its reward, less an advance that has been paid."""
        return self.reward - self.advance_paid

    @property
    def tons(self) -> str:
        """The weight of its cargo, in words."""
        return Cargo(kilograms=self.kilograms).tons

    @property
    def has_more_to_load(self) -> bool:
        """Whether it has cargo or passengers that are not aboard a ship."""
        is_cargo_aboard = self.lot and self.lot.ship_id
        return bool((self.kilograms and not is_cargo_aboard) or (self.berths and not self.party_id))

    @property
    def public_title(self) -> str:
        """What the log and the awards call it, since every player reads those."""
        return f"“{self}”" if self.is_public else "a job"

    @property
    def next_layer(self) -> "Layer | None":
        """The layer that is to be revealed next. Only a GM may be told that there is one."""
        return next((layer for layer in self.layers.all() if not layer.is_revealed), None)

    @property
    def revealed_layers(self) -> "list[Layer]":
        return [layer for layer in self.layers.all() if layer.is_revealed]

    def layers_for(self, member: Member) -> "list[Layer]":
        """Return the layers that this member may read: the revealed ones, or all for a GM."""
        return list(self.layers.all()) if member.is_gm else self.revealed_layers

    def patron_for(self, member: Member) -> Contact | None:
        """Return its patron, unless they are secret from this member."""
        return self.patron if self.patron and self.patron.is_seen_by(member) else None

    def world_for(self, member: Member) -> World | None:
        """Return its world, unless that is hidden from this member."""
        return self.world if self.world and (self.world.is_revealed or member.is_gm) else None

    @property
    def twists(self) -> dict[int, str]:
        """The six things that may be behind it, by number."""
        return TRUTHS.rewritten(self.own_twists).rows


class Layer(models.Model):
    """One truth about a job. A GM reveals them in order."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="layers")
    position = models.PositiveSmallIntegerField()
    text = models.TextField(max_length=2_000)
    is_revealed = models.BooleanField(default=False)
    revealed_in = models.ForeignKey(
        Session, models.SET_NULL, null=True, related_name="revealed_layers"
    )

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return f"Layer {self.position} of {self.job}"
