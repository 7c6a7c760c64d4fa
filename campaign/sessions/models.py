from datetime import datetime, timedelta
from fractions import Fraction

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from campaign.characters.models import Character
from campaign.core.paths import path_to
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member, Notice
from campaign.ledger.models import Transfer
from campaign.market.models import Item
from rules.errors import Conflict
from rules.game import Attendee


class State(models.TextChoices):
    PLANNED = "planned", "Planned"
    OPEN = "open", "In play"
    PAYING_OUT = "paying-out", "Paying out"
    SHORE_LEAVE = "shore-leave", "On shore leave"
    CLOSING = "closing", "Closing"
    SETTLED = "settled", "Settled"


class Division(models.TextChoices):
    SHARES = "shares", "By shares"
    CREW = "crew", "All to the crew purse"
    HAND = "hand", "By hand"


class Share(models.TextChoices):
    FULL = "full"
    HALF = "half"
    NONE = "none"

    @property
    def fraction(self) -> Fraction:
        return {"full": Fraction(1), "half": Fraction(1, 2), "none": Fraction(0)}[self]


class Answer(models.TextChoices):
    YES = "yes"
    MAYBE = "maybe"
    NO = "no"


class MomentKind(models.TextChoices):
    """The things that are shown as a comic panel, in the order that they happen."""

    PAYOUT = "payout", "The payout"
    LEVEL = "level", "A new level"
    EVAPORATION = "evaporation", "What evaporated"
    MORNING_AFTER = "morning-after", "The morning after"


UNDER_WAY = ~Q(state__in=[State.PLANNED, State.SETTLED])
PAID = (State.SHORE_LEAVE, State.CLOSING, State.SETTLED)
GAME_NIGHT = timedelta(hours=12)
"""How long after its time a planned session is still the next one."""
QUIET_FAILURES = 2
"""A step may fail this often before anyone is told: a restart of the database is not news."""


class SessionQuerySet(models.QuerySet["Session"]):
    def of_live_campaigns(self) -> "SessionQuerySet":
        """Leave out the sessions of campaigns that are deleted, or being imported or erased."""
        return self.filter(campaign__deleted_at=None, campaign__is_partial=False)

    def under_way(self) -> "SessionQuerySet":
        """Keep the sessions that have opened and are not yet settled."""
        return self.filter(UNDER_WAY)

    def in_play(self) -> "SessionQuerySet":
        """Keep the sessions that are being played now."""
        return self.filter(state=State.OPEN)

    def planned(self) -> "SessionQuerySet":
        """Keep the sessions that have not opened, soonest first."""
        return self.filter(state=State.PLANNED).soonest_first()

    def soonest_first(self) -> "SessionQuerySet":
        """Order them by the time that they were planned for. Those without one come last."""
        return self.order_by(F("planned_for").asc(nulls_last=True), "id")

    def upcoming(self) -> "SessionQuerySet":
        """Keep the planned sessions whose night has not gone by, soonest first."""
        return self.planned().exclude(planned_for__lt=timezone.now() - GAME_NIGHT)

    def played(self) -> "SessionQuerySet":
        """Keep the sessions that have opened, newest first."""
        return self.exclude(number=None).order_by("-number")

    def paid(self) -> "SessionQuerySet":
        """Keep the sessions whose payout has been made."""
        return self.filter(state__in=PAID)

    def due(self, now: datetime | None = None) -> "SessionQuerySet":
        """Keep the sessions that wait for the worker to pay them out or close them."""
        return self.filter(
            Q(state__in=[State.PAYING_OUT, State.CLOSING])
            | Q(state=State.SHORE_LEAVE, deadline__lte=now or timezone.now())
        )

    def rested(self, now: datetime) -> "SessionQuerySet":
        """Leave out the sessions whose step has just failed, and is not yet to be tried again."""
        return self.exclude(retry_at__gt=now)

    def due_a_reminder(self) -> "SessionQuerySet":
        """Keep the sessions on the last day of shore leave whose crew has not been reminded."""
        now = timezone.now()
        last_day = Q(deadline__gt=now, deadline__lte=now + timedelta(days=1))
        return self.filter(last_day, state=State.SHORE_LEAVE, reminded=False)


class Session(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    title = models.CharField(max_length=120)
    state = models.CharField(max_length=12, choices=State, default=State.PLANNED, db_index=True)
    number = models.PositiveIntegerField(null=True, help_text="Its place in the order of play.")
    planned_for = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    ending = models.JSONField(default=dict, help_text="What the game asks of the GM at the end.")
    division = models.CharField(max_length=6, choices=Division, default=Division.SHARES)
    continued = models.BooleanField(default=False, help_text="It ended with no shore leave.")
    deadline = models.DateTimeField(null=True)
    reminded = models.BooleanField(default=False, help_text="Of this deadline, on its last day.")
    closed_at = models.DateTimeField(null=True, help_text="When its shore leave closed.")
    # The ledger's order says what happened in its shore leave, because a clock can step back.
    ended_after = models.ForeignKey(
        Transfer, models.RESTRICT, null=True, related_name="+", help_text="The last, as it ended."
    )
    closed_after = models.ForeignKey(
        Transfer, models.RESTRICT, null=True, related_name="+", help_text="At its latest closing."
    )
    correction_waits = models.BooleanField(
        default=False, help_text="One was made while it was closed, and needs money that is spent."
    )
    loans_first = models.JSONField(default=dict, help_text="What its loot pays first, by loan.")
    closing_notes = models.JSONField(default=list, help_text="Standing orders, pawns, arrears.")
    closing_warnings = models.JSONField(
        default=list, help_text="What its latest closing could not do, and what was left owing."
    )
    story = models.TextField(blank=True, help_text="How its recap begins, in Markdown.")
    story_is_edited = models.BooleanField(default=False, help_text="The words are the GM's own.")
    story_for_players = models.TextField(blank=True, help_text="If those words link to a secret.")
    recap = models.TextField(blank=True)
    queued_at = models.DateTimeField(null=True, help_text="When its waiting step was last queued.")
    failures = models.PositiveIntegerField(default=0, help_text="Of its waiting step, in a row.")
    failure = models.TextField(blank=True, help_text="What the GM is told of the last of them.")
    retry_at = models.DateTimeField(null=True, help_text="When that step is next tried.")

    objects = SessionQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=UNDER_WAY, name="one_at_a_time"),
            models.UniqueConstraint(fields=["campaign", "number"], name="numbered_sessions"),
        ]

    def __str__(self) -> str:
        return f"“{self.title}”"

    def get_absolute_url(self) -> str:
        return path_to("session", self.campaign_id, self.pk)

    @property
    def is_named_by_number(self) -> bool:
        return self.title == f"Session {self.number}"

    @property
    def numbered_title(self) -> str:
        """Its title after its number, unless it has none or the title already says it."""
        is_plain = not self.number or self.is_named_by_number
        return self.title if is_plain else f"{self.number}. {self.title}"

    @property
    def is_missed(self) -> bool:
        """Whether its night went by without its being opened."""
        when = self.planned_for
        return self.state == State.PLANNED and bool(when and when < timezone.now() - GAME_NIGHT)

    @property
    def is_busy(self) -> bool:
        """Whether it waits for the worker.

        A closing at its deadline counts only once it has failed.
        """
        return self.state in (State.PAYING_OUT, State.CLOSING) or self.failures > 0

    @property
    def is_stuck(self) -> bool:
        """Whether its step keeps failing, and nobody has asked for a retry since."""
        return self.failures > QUIET_FAILURES and self.retry_at is not None

    @property
    def is_paid(self) -> bool:
        """Whether its payout has been made."""
        return self.state in PAID

    @property
    def told_story(self) -> str:
        """Its story, once that has gone out with the payout. Until then it is the GM's draft."""
        return (self.story_for_players or self.story) if self.is_paid else ""

    @property
    def whole_recap(self) -> str:
        """All of its recap that has gone out: the story, and then where the money went."""
        return "\n\n".join(filter(None, [self.told_story, self.recap]))

    @property
    def seconds_left(self) -> int | None:
        """The seconds to the end of its shore leave, if that has a deadline."""
        return int((self.deadline - timezone.now()).total_seconds()) if self.deadline else None

    @property
    def money_is_final(self) -> bool:
        """Whether a shore leave has closed since this session paid out."""
        later = self.campaign.sessions.filter(number__gte=self.number or 0)
        return self.is_paid and later.exclude(closed_at=None).exists()

    @property
    def can_reopen(self) -> bool:
        """Whether its shore leave has closed, and no session has opened since."""
        return bool(self.closed_at) and self == self.campaign.sessions.played().first()

    def effect(self, kind: str, subject: Character | None) -> str:
        """Return the ledger's key for something this session does to a character or the crew."""
        return f"session/{self.pk}/{kind}/{subject.pk if subject else 'crew'}"

    def require(self, *states: State, to: str) -> None:
        """Refuse, unless it is in one of these states. `to` says what was tried."""
        if self.state not in states:
            raise Conflict(f"You cannot {to}: {self} is {self.get_state_display().lower()}.")

    def move_to(self, state: State) -> None:
        """Save it in a new state, and forget any failures of its last step."""
        self.state = state
        self.queued_at = None
        self.failures = 0
        self.failure = ""
        self.retry_at = None
        self.save()


class Attendance(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="attendances")
    character = models.ForeignKey(Character, models.CASCADE, related_name="attendances")
    xp_share = models.CharField(max_length=4, choices=Share, default=Share.FULL)
    loot_share = models.CharField(max_length=4, choices=Share, default=Share.FULL)
    loot_by_hand = models.PositiveBigIntegerField(default=0)
    level_reached = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["character_id"]
        constraints = [models.UniqueConstraint(fields=["session", "character"], name="attend_once")]

    def __str__(self) -> str:
        return f"{self.character} at {self.session}"

    @property
    def attendee(self) -> Attendee:
        """The character and its share of XP, as the rules see them."""
        who = self.character
        share = Share(self.xp_share).fraction
        return Attendee(who.pk, who.name, who.build, share, who.is_active)


class Reply(models.Model):
    """Whether a member can come to a planned session."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="replies")
    member = models.ForeignKey(Member, models.CASCADE, related_name="replies")
    answer = models.CharField(max_length=5, choices=Answer)
    outdated = models.BooleanField(default=False, help_text="The session has moved since.")

    class Meta:
        ordering = ["member_id"]
        constraints = [models.UniqueConstraint(fields=["session", "member"], name="one_reply_each")]

    def __str__(self) -> str:
        return f"{self.member}: {self.answer}"


class Award(models.Model):
    """Something logged in a session: one of the game's awards, a found item or a story reward."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="awards")
    label = models.CharField(max_length=250)
    data = models.JSONField(default=dict)
    loot = models.PositiveBigIntegerField(default=0)
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    found = models.PositiveIntegerField(default=0, help_text="How many of the item were found.")
    fenced = models.JSONField(default=dict, help_text="The treasure that this loot came from.")
    reward = models.CharField(max_length=10, blank=True, help_text="Its kind, if a story reward.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.label


class Moment(models.Model):
    """The figures that let Home show a notice as a comic panel.

    A session's page draws the same panels from unsaved moments, which may have no character:
    those are the crew purse's.
    """

    notice = models.OneToOneField(Notice, models.CASCADE, related_name="moment")
    kind = models.CharField(max_length=13, choices=MomentKind)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    session = models.ForeignKey(
        Session, models.CASCADE, null=True, related_name="+", help_text="The one that it followed."
    )
    xp = models.BigIntegerField(default=0, help_text="Paid out.")
    money = models.PositiveBigIntegerField(default=0, help_text="Paid out, or evaporated.")
    level = models.PositiveSmallIntegerField(default=0, help_text="Reached.")
    story = models.TextField(blank=True, help_text="Of a night out. It follows the name.")
    is_correction = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def session_number(self) -> int:
        """That of the session that it followed, or 0 before the first."""
        return (self.session.number or 0) if self.session else 0


def has_not_played(character: Character | OuterRef | None) -> Q:
    """Return the test, for a query, that a character has been at no session that was opened."""
    return ~Q(Exists(Attendance.objects.filter(character=character).exclude(session__number=None)))


@prepared
def attendances_of(session: Session) -> QuerySet[Attendance]:
    return session.attendances.select_related("character")
