from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from secrets import token_urlsafe

from django.core.exceptions import PermissionDenied
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.core.dice import app_dice
from campaign.core.paths import path_to
from campaign.players.models import Player
from rules.dice import RealDice, Roller
from rules.errors import Conflict
from rules.game import Situation, coin_of
from rules.homebrew.changes import Changes
from rules.homebrew.games import ChangeableGame
from rules.money import MONEY, XP, Currency
from rules.parsing import Json
from rules.registry import GAMES


class WholeCampaigns(models.Manager["Campaign"]):
    """Leaves out campaigns that are still being imported or erased."""

    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(is_partial=False)


class Campaign(models.Model):
    UNDO_DAYS = 30

    name = models.CharField(max_length=80)
    game = models.CharField(max_length=20)
    house_rules = models.JSONField(default=list)
    options = models.JSONField(default=dict, help_text="What its game lets the GM decide.")
    hidden_entries = models.JSONField(default=list, help_text="The book's, as `traits/flight`.")
    edition = models.CharField(
        max_length=32,
        blank=True,
        help_text="Random, and new with each change to its catalogues. Blank, they are the book's.",
    )
    newcomer_xp = models.PositiveIntegerField(default=0)
    has_fleet = models.BooleanField(default=False, help_text="Fate starships are switched on.")
    has_downtime = models.BooleanField(
        null=True,
        default=True,
        help_text="The house rule for play between sessions. With None, it is yet to be offered.",
    )
    era = models.PositiveIntegerField(
        default=0, help_text="Goes up whenever a session opens, ends or closes."
    )
    version = models.PositiveBigIntegerField(default=0, help_text="Goes up with every write.")
    created_at = models.DateTimeField(default=timezone.now)
    archived_at = models.DateTimeField(null=True, help_text="Since when it has been read-only.")
    deleted_at = models.DateTimeField(null=True, help_text="Its GM can undo that for a while.")
    is_partial = models.BooleanField(
        default=False, help_text="It is being imported or erased, so some of its rows are missing."
    )

    objects = WholeCampaigns()
    including_partial = models.Manager["Campaign"]()

    is_locked = False

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("campaign", self.pk)

    @property
    def rules(self) -> ChangeableGame:
        """The rules of its game, with its own catalogues. They list nothing that is secret."""
        return self.rules_listing(secrets=False)

    def rules_listing(self, *, secrets: bool) -> ChangeableGame:
        """Return its rules, with or without its secret homebrew in their lists."""
        if not self.edition:
            return GAMES[self.game]
        return _edition_of_rules(self.pk, self.edition, self.game, (*self.hidden_entries,), secrets)

    def next_edition(self) -> None:
        """Save `hidden_entries`, and have `rules` read the homebrew again. Call inside locked()."""
        self.edition = new_code()
        self.save(update_fields=["edition", "hidden_entries"])

    @property
    def erased_at(self) -> datetime | None:
        """When a deleted campaign will be erased for good."""
        return self.deleted_at + timedelta(days=self.UNDO_DAYS) if self.deleted_at else None

    def next_era(self) -> None:
        """Raise `era`, after which players cannot return or undo what came before."""
        Campaign.objects.filter(pk=self.pk).update(era=models.F("era") + 1)

    def situation(self, level: int = 1) -> Situation:
        """Return what a sheet depends on besides its build, for one with no kit or conditions."""
        return Situation(level, self.house_rules, options=self.options)

    def level_for(self, build: Json, xp: int) -> int:
        """Return the level that this XP earns a build. In a game without levels, that is 1."""
        return self.rules.levels.earned(build, xp) if self.rules.levels else 1

    @property
    def has_money(self) -> bool:
        return MONEY in self.rules.currencies

    @property
    def coin_key(self) -> str:
        """The key of the currency that purses hold."""
        return MONEY if self.has_money else XP

    @property
    def coin(self) -> Currency:
        """The currency that goods are priced in: the game's money or, without any, its XP."""
        return coin_of(self.rules)

    @property
    def xp(self) -> Currency:
        """The game's currency for experience."""
        return self.rules.currencies[XP]

    def money(self, amount: int) -> str:
        """Return an amount of the campaign's coin as text, such as "12.50 gp"."""
        return self.coin.show(amount)

    def require_money(self) -> None:
        """Refuse, if the campaign's game has no money."""
        if not self.has_money:
            raise Conflict(
                f"This game has no money. Each character spends its own {self.xp.unit}, which "
                "cannot be shared, given or got by selling."
            )

    def require_shore_leave(self) -> None:
        """Refuse, if the campaign's game has no shore leave."""
        if not self.rules.evaporates:
            raise Conflict("This game has no loans, pawnshop, treasure or standing orders.")

    def title_of(self, role: str) -> str:
        """Return a role's name in this game, which may have its own word for the GM."""
        return Role(role).label.replace("GM", self.rules.gm.removeprefix("the "))


@lru_cache(maxsize=64)
def _edition_of_rules(
    campaign_id: int, edition: str, game: str, hidden: tuple[str, ...], secrets: bool
) -> ChangeableGame:
    """Build a campaign's rules, once for each edition.

    An edition is random, so one from a transaction that was rolled back is never asked for again.
    """
    entries = Campaign(pk=campaign_id, game=game).own_entries.accepted()
    return GAMES[game].with_changes(Changes([each.addition(secrets) for each in entries], hidden))


class Role(models.TextChoices):
    GM = "gm", "GM"
    CO_GM = "co-gm", "Co-GM"
    PLAYER = "player", "Player"


class MemberQuerySet(models.QuerySet["Member"]):
    def taken(self) -> "MemberQuerySet":
        """Keep the seats that someone holds, even in a campaign that is deleted."""
        return self.filter(removed_at=None, user__isnull=False)

    def present(self) -> "MemberQuerySet":
        """Keep the seats that someone holds in a campaign that is not deleted."""
        return self.taken().filter(campaign__deleted_at=None)

    def vacant(self) -> "MemberQuerySet":
        """Keep the imported seats that nobody has claimed."""
        return self.filter(removed_at=None, user=None)

    def gms(self) -> "MemberQuerySet":
        """Keep the GM and the co-GMs."""
        return self.present().exclude(role=Role.PLAYER)


class Member(models.Model):
    """A person's seat at one campaign. It outlives their leaving, so history keeps its names."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="memberships")
    name = models.CharField(max_length=150)
    role = models.CharField(max_length=10, choices=Role)
    removed_at = models.DateTimeField(null=True)
    real_dice = models.BooleanField(default=False, help_text="Types in the dice that it rolls.")

    objects = MemberQuerySet.as_manager()

    SHAPES_QUERIES = ("campaign", "role")  # What a `prepared` query may read of a member.

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role != Role.PLAYER

    @property
    def rules(self) -> ChangeableGame:
        """The campaign's rules, to offer this member choices from. A GM's list the secrets too."""
        return self.campaign.rules_listing(secrets=self.is_gm)

    @property
    def is_vacant(self) -> bool:
        """Whether it is an imported seat that nobody has claimed."""
        return not (self.user_id or self.removed_at)

    @property
    def title(self) -> str:
        """The name of its role in this game."""
        return self.campaign.title_of(self.role)

    @cached_property
    def roll(self) -> Roller:
        """The dice for what this member does in play. A request can put `RealDice` here."""
        return app_dice

    @property
    def has_typed(self) -> bool:
        """Whether this request has used a real die that the member typed in."""
        return isinstance(self.roll, RealDice) and bool(self.roll.used)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise PermissionDenied(f"Only {self.campaign.rules.gm} can do that.")

    def require_head_gm(self, to: str) -> None:
        """Refuse anyone but the GM, even a co-GM. `to` says what they tried to do."""
        if self.role != Role.GM:
            raise PermissionDenied(f"Only {self.campaign.rules.gm} can {to}.")


def new_code() -> str:
    """Return a random code that cannot be guessed, such as for a link."""
    return token_urlsafe(16)


class Invitation(models.Model):
    """A link that any number of people can join by, until it expires or is revoked.

    One for a `seat` works once, and whoever uses it takes that seat.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    code = models.CharField(max_length=32, unique=True, default=new_code)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)
    seat = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.code])

    @property
    def is_live(self) -> bool:
        """Whether someone could still join by it."""
        is_taken = self.seat and not self.seat.is_vacant
        is_over = self.revoked or is_taken or self.campaign.deleted_at
        return not is_over and self.expires_at > timezone.now()


class Activity(models.Model):
    """A line in the campaign's log. Without a member, it is something that happened by itself."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="activity")
    by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["campaign", "-id"], name="latest_activity")]

    def __str__(self) -> str:
        return self.text


class Outgoing(models.Model):
    """A row in the outbox, until `notifications` has sent it or given up."""

    TRIES = 10

    tries_left = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class NewsKind(models.TextChoices):
    """The news that is worth a notification on someone's phone."""

    PAYOUT = "payout", "A payout or a new level"
    DEADLINE = "deadline", "A day left to spend, or a new deadline"
    NEEDS_YOU = "needs-you", "A chip-in or a vote that needs you"
    DOWNTIME = "downtime", "Your downtime’s result"
    SESSION = "session", "A session that is planned, moved or called off"
    TURN = "turn", "Your turn in a fight"


class Notice(Outgoing):
    """News for one member, kept until they dismiss it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="notices")
    text = models.TextField()
    url = models.CharField(max_length=200)
    digest = models.CharField(
        max_length=200, blank=True, help_text="The title of the one message that it is a line of."
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["member"], condition=models.Q(tries_left__gt=0), name="unmailed")
        ]

    def __str__(self) -> str:
        return self.text


class Bulletin(Outgoing):
    """News for the group's chat channel, so only ever what every player may read."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bulletins")
    text = models.TextField()
    when = models.DateTimeField(null=True, help_text="A time that finishes the sentence.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class UsedKey(models.Model):
    """A one-use key, with the answer that its request got."""

    KEPT_FOR = timedelta(days=90)
    """As long as a sign-in lasts, and so as long as an old tab can send its form."""
    REUSED = "That was already sent with different contents, so nothing was changed."

    user = models.ForeignKey(Player, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="+", help_text="That `content` is from."
    )
    key = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(default=0)
    location = models.TextField(blank=True)
    content = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_use_keys")]

    def __str__(self) -> str:
        return self.key


class Heartbeat(models.Model):
    """When players could last use the site. There is one row, which `hosting.outages` keeps.

    A deadline closes nothing until the site has been seen to be up at or after it.
    """

    at = models.DateTimeField(null=True, help_text="Null if unknown, as after a restore.")

    def __str__(self) -> str:
        return f"Up at {self.at}"
