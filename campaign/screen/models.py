from django.db import models

from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World
from campaign.journal.models import Note, Subject
from campaign.sessions.models import Session
from campaign.story.models.noted import Noted


class Scene(Noted):
    """One step of a GM's plan. Its note is always secret, and says which session it is in."""

    position = models.PositiveIntegerField(help_text="Among the scenes of its session.")
    is_played = models.BooleanField(default=False)

    KINDS = (Subject.SCENE,)

    class Meta:
        ordering = ["position", "id"]


class ShowingQuerySet(models.QuerySet["Showing"]):
    def public(self) -> "ShowingQuerySet":
        """Leave out those of things that have since been hidden or deleted."""
        note_is_public = models.Q(note__secret=False, note__deleted_at=None)
        public = self.filter(note_is_public | models.Q(world__is_revealed=True))
        return public.select_related("note", "world")


class Showing(models.Model):
    """A GM showed a note or a world to the players."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="showings")
    session = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="showings")
    note = models.ForeignKey(Note, models.CASCADE, null=True, related_name="showings")
    world = models.ForeignKey(World, models.CASCADE, null=True, related_name="showings")
    was_secret = models.BooleanField(help_text="So taking it back makes it secret again.")
    unseen_by = models.ManyToManyField(Member, related_name="unseen_showings")

    objects = ShowingQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(note=None) ^ models.Q(world=None), name="shows_one_thing"
            )
        ]

    def __str__(self) -> str:
        return self.thing.name

    @property
    def thing(self) -> Note | World:
        """What was shown."""
        thing = self.note or self.world
        assert thing
        return thing
