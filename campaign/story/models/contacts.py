"""People and factions, and what stands between them and the crew."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from campaign.characters.models import Character
from campaign.combat.models import Fight
from campaign.crews.models import Campaign, Member
from campaign.encounters.models import Encounter
from campaign.galaxy.models import World
from campaign.journal.models import Subject
from campaign.pictures.faces import seed_field
from campaign.sessions.models import Session
from campaign.story.models.noted import Noted, NotedQuerySet
from rules.encounters.attitudes import STANDINGS
from rules.encounters.findings import Finding

WORST = min(STANDINGS)
BEST = max(STANDINGS)


class ContactQuerySet(NotedQuerySet["Contact"]):
    def factions(self) -> "ContactQuerySet":
        return self.filter(note__kind=Subject.FACTION)

    def by_name(self) -> "ContactQuerySet":
        return self.order_by(Lower("note__title"), "id")


class Contact(Noted):
    """A person or a faction."""

    role = models.CharField(max_length=80, blank=True)
    face_seed = seed_field()
    world = models.ForeignKey(
        World, models.SET_NULL, null=True, blank=True, related_name="contacts"
    )
    faction = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="members"
    )
    standing = models.SmallIntegerField(
        default=0, validators=[MinValueValidator(WORST), MaxValueValidator(BEST)]
    )
    stat_block = models.JSONField(
        default=dict, help_text="The answers to the game's move that adds enemies to a fight."
    )
    fleet_names = models.JSONField(default=list, help_text="The `faction` of their Fate starships.")
    throws = models.JSONField(default=list, help_text="A GM's `Finding`s, newest first.")
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="contacts")
    finding = models.PositiveSmallIntegerField(
        null=True, help_text="Which of that encounter's findings they were saved from."
    )

    KINDS = (Subject.PERSON, Subject.FACTION)

    objects = ContactQuerySet.as_manager()  # type: ignore[misc]

    class Meta(Noted.Meta):
        constraints = [
            models.CheckConstraint(
                condition=models.Q(standing__range=(WORST, BEST)), name="standing_on_the_ladder"
            )
        ]

    @property
    def is_faction(self) -> bool:
        return self.note.kind == Subject.FACTION

    @property
    def standing_name(self) -> str:
        return STANDINGS[self.standing].name

    @property
    def thrown(self) -> list[Finding]:
        """The results of the throws made about them, newest first."""
        return [Finding.model_validate(each) for each in self.throws]


class StandingChangeQuerySet(models.QuerySet["StandingChange"]):
    def seen_by(self, member: Member) -> "StandingChangeQuerySet":
        return self if member.is_gm else self.filter(is_secret=False)


class StandingChange(models.Model):
    """One move of a contact's standing with the crew, and why."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="standing_changes")
    steps = models.SmallIntegerField(help_text="How far it really moved, within the ladder.")
    reason = models.CharField(max_length=250, blank=True)
    is_secret = models.BooleanField(default=False, help_text="Only a GM reads it.")
    session = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    objects = StandingChangeQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.steps:+}: {self.reason}"


class FavourQuerySet(models.QuerySet["Favour"]):
    def seen_by(self, member: Member) -> "FavourQuerySet":
        """Keep those of the contacts whom this member may see."""
        seen = self.filter(contact__in=Contact.objects.seen_by(member))
        return seen.select_related("contact__note", "character")

    def unsettled(self) -> "FavourQuerySet":
        return self.exclude(state=Favour.State.SETTLED)


class Favour(models.Model):
    """A favour or, with an `amount`, a debt, between a contact and the crew."""

    class State(models.TextChoices):
        OWED = "owed"
        CALLED = "called", "Called in"
        SETTLED = "settled"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="favours")
    contact = models.ForeignKey(Contact, models.CASCADE, related_name="favours")
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Or all."
    )
    crew_owes = models.BooleanField(default=False, help_text="Or else the contact does.")
    text = models.CharField(max_length=250)
    amount = models.PositiveBigIntegerField(default=0)
    state = models.CharField(max_length=7, choices=State, default=State.OWED)
    request = models.CharField(max_length=250, blank=True, help_text="Made as it was called in.")

    objects = FavourQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text

    @property
    def whose(self) -> Character | None:
        """Who owes it, or is owed it, now: the character or its heir. None is the crew."""
        return self.character.successor if self.character else None

    @property
    def is_settled(self) -> bool:
        return self.state == self.State.SETTLED

    @property
    def headline(self) -> str:
        """Who owes whom what, such as "The Duchess owes the crew a favour"."""
        what = self.campaign.money(self.amount) if self.amount else "a favour"
        if self.crew_owes:
            return f"{self.whose or 'The crew'} owes {self.contact} {what}"
        return f"{self.contact} owes {self.whose or 'the crew'} {what}"


class Appearance(models.Model):
    """The crew met a contact in a session, or a GM put them into a fight."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="appearances")
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="appearances")
    fight = models.ForeignKey(Fight, models.CASCADE, null=True, related_name="appearances")
    combatant = models.PositiveIntegerField(null=True, help_text="Their id in that fight.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.contact} in {self.fight or self.session}"
