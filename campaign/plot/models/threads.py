"""Threads, which grow from what happened in play, and the consequences that are their stages."""

from collections.abc import Hashable

from django.db import models

from campaign.characters.models import Character
from campaign.combat.models import Fight
from campaign.crews.models import Campaign, Member
from campaign.galaxy.models import World
from campaign.market.models import Loan
from campaign.plot.models.clocks import Clock
from campaign.screen.models import Scene
from campaign.story.models import Contact, Job
from rules.encounters.people import Person
from rules.plot.arcs import ARCS, Arc, Stage, Words

ROWS = ("character", "contact__note", "job__note", "clock__note", "person__note", "world")
"""What a thread's names and secrecy are read from."""


class ThreadQuerySet(models.QuerySet["Thread"]):
    def in_full(self) -> "ThreadQuerySet":
        return self.select_related(*ROWS)


class Thread(models.Model):
    """A cause, and how far its story has got. The first fields are those of `hooks.Cause`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="threads")
    kind = models.CharField(max_length=20)
    cause = models.TextField()
    mark = models.CharField(max_length=200, blank=True)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    contact = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="+")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    loan = models.ForeignKey(Loan, models.SET_NULL, null=True, related_name="+")
    clock = models.ForeignKey(Clock, models.SET_NULL, null=True, related_name="+")
    world = models.ForeignKey(World, models.SET_NULL, null=True, related_name="+")

    names = models.JSONField(default=dict, help_text="For its blanks. They outlast their rows.")
    is_secret = models.BooleanField(default=False, help_text="Its cause was, when last read.")
    newcomer = models.JSONField(default=dict, help_text="The `Person` rolled to carry it.")
    person = models.ForeignKey(
        Contact, models.SET_NULL, null=True, related_name="+", help_text="Once they have a page."
    )
    stage = models.PositiveSmallIntegerField(default=0, help_text="How many have been accepted.")
    moved_after = models.PositiveIntegerField(
        default=0, help_text="The number of the session after which its last was proposed."
    )
    is_over = models.BooleanField(default=False)
    rests_until = models.PositiveIntegerField(
        default=0, help_text="Its cause starts no other thread before the session of this number."
    )

    objects = ThreadQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.cause

    @property
    def arc(self) -> Arc:
        return ARCS[self.kind]

    @property
    def identity(self) -> Hashable:
        """What it shares with any other thread of the same cause. A loan may change hands."""
        rows = (self.contact_id, self.job_id, self.loan_id, self.clock_id)
        return self.kind, self.mark, rows if any(rows) else self.character_id

    @property
    def names_a_secret(self) -> bool:
        """Whether players cannot see one of its rows."""
        rows = (self.contact, self.job, self.clock, self.living_person)
        return not all(row.is_public for row in rows if row)

    @property
    def is_hushed(self) -> bool:
        """Whether it makes no news, and whatever else it makes is secret."""
        return self.is_secret or self.names_a_secret

    @property
    def living_person(self) -> Contact | None:
        """Its person's contact, unless that is yet to be made, or has been deleted."""
        return self.person if self.person and not self.person.note.deleted_at else None

    @property
    def rolled_person(self) -> Person:
        return Person.model_validate(self.newcomer)

    @property
    def current_names(self) -> dict[str, str]:
        """What goes in its blanks, with the names that its rows have now."""
        rows = {"who": self.character, "contact": self.contact, "job": self.job}
        named = rows | {"clock": self.clock, "person": self.living_person}
        return {**self.names, **{blank: str(row) for blank, row in named.items() if row}}


class ConsequenceQuerySet(models.QuerySet["Consequence"]):
    def seen_by(self, member: Member) -> "ConsequenceQuerySet":
        return self if member.is_gm else self.none()

    def in_full(self) -> "ConsequenceQuerySet":
        return self.select_related("world", "job__note", *(f"thread__{row}" for row in ROWS))

    def waiting(self) -> "ConsequenceQuerySet":
        """Keep those that are in the inbox, the most pressing first."""
        cases = (models.When(thread__kind=key, then=arc.urgency) for key, arc in ARCS.items())
        waiting = self.filter(state=Consequence.State.WAITING).in_full()
        return waiting.order_by(models.Case(*cases).desc(), "-stage", "id")

    def accepted(self) -> "ConsequenceQuerySet":
        return self.filter(state=Consequence.State.ACCEPTED).in_full()


class Consequence(models.Model):
    """One stage of a thread, as it is proposed to the GM. Only a GM ever sees one."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DROPPED = "dropped"
        WITHDRAWN = "withdrawn"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="consequences")
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="consequences")
    stage = models.PositiveSmallIntegerField(help_text="Counting from 0.")
    version = models.PositiveIntegerField(help_text="Of that stage's words.")
    own_words = models.JSONField(
        default=dict, help_text="Those that a GM has changed or, once it is accepted, all of them."
    )
    state = models.CharField(max_length=9, choices=State, default=State.WAITING)
    proposed_after = models.PositiveIntegerField(help_text="That session's number.")
    world = models.ForeignKey(World, models.SET_NULL, null=True, related_name="+")

    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    fight = models.ForeignKey(Fight, models.SET_NULL, null=True, related_name="+")
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="+")
    is_planned = models.BooleanField(default=False, help_text="Even if its scene was deleted.")

    objects = ConsequenceQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["thread", "stage"], name="each_stage_proposed_once")
        ]

    def __str__(self) -> str:
        return self.words.title

    @property
    def plan(self) -> Stage:
        """What its arc has for this stage."""
        return self.thread.arc.stages[self.stage]

    @property
    def is_last_word(self) -> bool:
        return self.stage == len(self.thread.arc.stages) - 1

    @property
    def place(self) -> World | None:
        """Its world, unless that has been hidden."""
        return self.world if self.world and self.world.is_revealed else None

    @property
    def needs_a_person(self) -> bool:
        """Whether accepting it gives its thread's person a page."""
        thread = self.thread
        return bool(thread.arc.roles) and not (thread.living_person or self.is_last_word)

    @property
    def words(self) -> Words:
        """Its words as they stand. Until it is accepted, they follow names and secrecy."""
        there = f"on {self.place}" if self.place else "in port"
        names = self.thread.current_names | {"there": there}
        words = self.plan.words(self.version, names)
        if self.thread.is_hushed:
            words = words._replace(news="")
        return words._replace(**self.own_words)
