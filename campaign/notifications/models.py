from secrets import token_urlsafe

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.crews.models import Campaign, Outgoing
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
        return reverse("calendar", args=[self.key])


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
