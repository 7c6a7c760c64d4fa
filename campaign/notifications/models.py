from datetime import datetime, time
from secrets import token_urlsafe
from zoneinfo import ZoneInfo

from django.contrib.sessions.models import Session as SignIn
from django.db import models
from django.utils import timezone

from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member, NewsKind, Notice, Outgoing
from campaign.players.models import Player


def new_key() -> str:
    """Return a random key for a calendar feed's address."""
    return token_urlsafe(24)


class Feed(models.Model):
    """The address of a person's calendar. Whoever has it can read the calendar."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32, unique=True, default=new_key)

    def __str__(self) -> str:
        return f"Calendar of {self.player}"

    def get_absolute_url(self) -> str:
        return path_to("calendar", self.key)


class Destination(models.Model):
    """Somewhere that news goes, one message at a time."""

    not_before = models.DateTimeField(default=timezone.now)
    claimed_until = models.DateTimeField(default=timezone.now)
    tried_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=250, blank=True, help_text="Of the last try, in words.")

    class Meta:
        abstract = True


class Mailbox(Destination):
    """The state of sending news to one person by mail."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="mailbox")

    def __str__(self) -> str:
        return f"Mail to {self.player}"


class Letter(Destination, Outgoing):
    """A confirmation or reset mail. It waits behind no news, and gets its link when sent."""

    class Kind(models.TextChoices):
        CONFIRMATION = "confirmation"
        RESET = "reset"

    player = models.ForeignKey(Player, models.CASCADE, related_name="letters")
    kind = models.CharField(max_length=20, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_letter_a_kind")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} mail to {self.player}"


class MailOutage(models.Model):
    """Why the site's mail is failing, for its owner. The one row goes when a mail gets through."""

    cause = models.TextField()
    since = models.DateTimeField(default=timezone.now)
    tried_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.cause


class Webhook(Destination):
    """A campaign's Discord channel. The token is a credential, and goes nowhere but to Discord."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    discord_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread_id = models.CharField(max_length=20, blank=True)
    is_dead = models.BooleanField(default=False, help_text="Discord no longer accepts it.")

    def __str__(self) -> str:
        return f"Webhook …{self.discord_id[-4:]}"


class Device(Destination):
    """A browser that gets one person's notifications, for as long as it stays signed in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    sign_in = models.OneToOneField(SignIn, models.CASCADE, related_name="+")
    password_mark = models.CharField(max_length=64, help_text="A new password ends it.")
    site = models.CharField(max_length=255, help_text="The host name that it knows this site by.")
    endpoint = models.CharField(max_length=2000, unique=True, help_text="At its push service.")
    public_key = models.CharField(max_length=90)
    auth_secret = models.CharField(max_length=30)

    def __str__(self) -> str:
        return f"A device of {self.player}"


class Push(Outgoing):
    """One notification for one device."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    notice = models.ForeignKey(
        Notice,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Dismissing it withdraws this.",
    )
    kind = models.CharField(max_length=20, choices=NewsKind)
    text = models.TextField()
    url = models.CharField(max_length=200)
    turn = models.CharField(max_length=80, blank=True, help_text="Tells one turn from the next.")
    expires = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.notice.text if self.notice else self.text


class PushChoices(models.Model):
    """Which notifications a person wants, and when. Someone with no row has the defaults."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="push_choices")
    muted = models.JSONField(default=list, help_text="The kinds that are switched off.")
    quiet_from = models.TimeField(default=time(22))
    quiet_until = models.TimeField(default=time(8))
    turns_while_quiet = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"Notifications of {self.player}"

    @classmethod
    def of(cls, player: Player) -> "PushChoices":
        return cls.objects.filter(player=player).first() or cls(player=player)

    def holds_back(self, kind: str, when: datetime) -> bool:
        """Return whether this kind must wait, because it is quiet hours where the person lives."""
        if kind == NewsKind.TURN and self.turns_while_quiet:
            return False
        clock = when.astimezone(ZoneInfo(self.player.time_zone)).time()
        if self.quiet_from <= self.quiet_until:
            return self.quiet_from <= clock < self.quiet_until
        return clock >= self.quiet_from or clock < self.quiet_until
