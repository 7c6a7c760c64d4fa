"""Jobs, and the layers of truth under them."""

from django.db import models

from campaign.galaxy.models import World
from campaign.journal.models import Subject
from campaign.sessions.models import Session
from campaign.story.models.contacts import Contact
from campaign.story.models.noted import Noted
from rules.encounters.people_tables import TRUTHS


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
    reward = models.PositiveBigIntegerField(default=0)
    other_reward = models.CharField(max_length=200, blank=True, help_text="In words.")
    needs = models.CharField("skills and gear needed", max_length=200, blank=True)
    own_twists = models.JSONField(default=dict, help_text="In place of the usual six, by number.")
    twist = models.PositiveSmallIntegerField(
        "the real twist", null=True, blank=True, choices=[(n, f"Twist {n}") for n in TRUTHS.rows]
    )
    closed_in = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="closed_jobs")

    KINDS = (Subject.JOB,)

    @property
    def is_closed(self) -> bool:
        return self.state in (JobState.DONE, JobState.FAILED)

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
