import json
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import models
from django.utils import timezone

from campaign.core.paths import path_to
from campaign.core.prepared import prefetch, prepared
from campaign.crews.models import Campaign, Member
from campaign.ledger.models import Account
from campaign.pictures.faces import seed_field
from rules.errors import Conflict
from rules.game import Modifier, Sheet, Situation
from rules.money import MONEY, XP
from rules.parsing import Json

SHEET_RELATIONS = ["items", "conditions"]
"""The rows that a sheet reads, besides the build."""


class Status(models.TextChoices):
    ACTIVE = "active"
    DEAD = "dead"
    RETIRED = "retired"
    DISCARDED = "discarded"


class Gauge(NamedTuple):
    """How full one of a character's pools, such as hit points, is now."""

    key: str
    name: str
    current: int
    maximum: int
    minimum: int

    @property
    def is_low(self) -> bool:
        """Whether a third of it, or less, is left."""
        return 3 * self.current <= self.maximum


class CharacterQuerySet(models.QuerySet["Character"]):
    def kept(self) -> "CharacterQuerySet":
        """Leave out the characters who were discarded before playing."""
        rows = self.exclude(status=Status.DISCARDED)
        return rows.select_related("revision", "purse", "xp", "player")

    def active(self) -> "CharacterQuerySet":
        """Keep the characters who are still in the crew."""
        return self.kept().filter(status=Status.ACTIVE)

    def controlled_by(self, member: Member) -> "CharacterQuerySet":
        """Keep the member's own characters or, for a GM, all of them."""
        return self if member.is_gm else self.filter(player=member)

    def with_sheets(self) -> "CharacterQuerySet":
        """Prefetch the rows that a sheet reads."""
        return self.prefetch_related(*SHEET_RELATIONS)


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="characters")
    name = models.CharField(max_length=80)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    # In a game without money, these two are one account.
    purse = models.OneToOneField(Account, models.RESTRICT, related_name="purse_of")
    xp = models.OneToOneField(Account, models.RESTRICT, related_name="+")
    counters = models.ManyToManyField(Account, related_name="+", help_text="Other currencies.")
    revision = models.OneToOneField("Revision", models.RESTRICT, null=True, related_name="+")
    veteran = models.BooleanField(default=False, help_text="Came from a paper campaign.")
    rolls = models.JSONField(default=dict, help_text="Every die rolled for it, kept for good.")
    spent = models.JSONField(default=dict, help_text="How far each pool is below its maximum.")

    biography = models.TextField(blank=True)
    notes = models.TextField(blank=True, help_text="For its player and the GM only.")
    story_version = models.PositiveIntegerField(default=0)
    portrait_version = models.PositiveIntegerField(
        default=0, help_text="A checksum, or 0 for none."
    )
    face_seed = seed_field()
    epitaph = models.CharField(max_length=200, blank=True)
    heir = models.ForeignKey("self", models.RESTRICT, null=True, related_name="+")
    left_at = models.DateTimeField(null=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("character", self.campaign_id, self.pk)

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        """Read the row again with its revision and purse, and forget the cached sheet."""
        if not (args or kwargs):
            kwargs["from_queryset"] = Character.objects.select_related("revision", "purse")
        super().refresh_from_db(*args, **kwargs)
        vars(self).pop("sheet", None)

    @property
    def current(self) -> "Revision":
        """The revision that the character now has."""
        assert self.revision, "A character is created together with its first revision."
        return self.revision

    @property
    def level(self) -> int:
        return self.current.level

    @property
    def build(self) -> Json:
        build: Json = self.current.build
        return build

    @property
    def earned_level(self) -> int:
        """The level that its XP has earned, which it may not have reached yet."""
        return self.campaign.level_for(self.build, self.xp.balance)

    @property
    def xp_span(self) -> tuple[int, int] | None:
        """The XP at which its level starts and the next one does, in a game with levels."""
        levels = self.campaign.rules.levels
        return levels.span(self.build, self.level) if levels else None

    @property
    def accounts(self) -> dict[str, Account]:
        """Its accounts in the ledger, by currency."""
        has_more = self.campaign.rules.currencies.keys() - {MONEY, XP}
        counters = self.counters.all() if has_more else []
        accounts = {each.currency: each for each in (self.purse, self.xp, *counters)}
        for each in accounts.values():
            each.campaign = self.campaign  # Or each would fetch its own to show its balance.
        return accounts

    @property
    def is_active(self) -> bool:
        return self.status == Status.ACTIVE

    @property
    def successor(self) -> "Character | None":
        """Who has what was this character's: itself, an heir or, with none, the crew."""
        if self.is_active:
            return self
        return self.heir.successor if self.heir else None

    @property
    def has_attended(self) -> bool:
        """Whether it has been at a session that was opened."""
        return bool(_an_attendance(self))

    @property
    def has_played(self) -> bool:
        """Whether it has been at a session, here or in a paper campaign."""
        return self.veteran or self.has_attended

    @property
    def situation(self) -> Situation:
        """What its sheet depends on besides its build: level, kit, conditions, house rules."""
        conditions = self.conditions.all()
        items = self.items.all()
        # Copies of one homebrew ware count once.
        equipped = {item.listing: item for item in items if item.equipped}.values()
        return replace(
            self.campaign.situation(self.level),
            items=[item.held for item in items],
            conditions=[each.key for each in conditions if each.key],
            modifiers=[
                *(Modifier(c.label, c.target, c.amount) for c in conditions if c.target),
                *(Modifier(item.name, *each) for item in equipped for each in item.modifiers),
            ],
        )

    @cached_property
    def sheet(self) -> Sheet:
        """Every total on its sheet, as the game's rules work them out."""
        return self.campaign.rules.sheet(self.build, self.situation)

    @property
    def gauges(self) -> dict[str, Gauge]:
        """How full each of its pools is, by key."""
        return {
            key: Gauge(key, name, max(least, most - self.spent.get(key, 0)), most, least)
            for key, (name, most, least) in self.sheet.pools.items()
        }

    @property
    def health(self) -> Gauge | None:
        """Its hit points or the like, in a game that has them. They are a sheet's first pool."""
        return next(iter(self.gauges.values()), None)

    def is_controlled_by(self, member: Member) -> bool:
        return member.is_gm or self.player_id == member.pk

    def earlier_notes_for(self, reader: Member) -> list["EarlierNotes"]:
        """Return earlier players' notes that this member may read: their own, or all for a GM."""
        prefetch([self], "earlier_notes")
        kept = self.earlier_notes.all()
        return [each for each in kept if reader.is_gm or each.author_id == reader.pk]

    def require_control(self, member: Member) -> None:
        """Refuse a member who is neither its player nor a GM."""
        if not self.is_controlled_by(member):
            raise PermissionDenied(f"Only {self}'s player or {self.campaign.rules.gm} can do that.")

    def require_active(self) -> None:
        """Refuse, if it has died, retired or been discarded."""
        if not self.is_active:
            raise Conflict(f"{self} is {self.status}.")


@prepared
def active_characters(campaign: Campaign) -> models.QuerySet[Character]:
    """Return the characters who are still in a campaign's crew."""
    return campaign.characters.active()


@prepared
def _an_attendance(character: Character) -> models.QuerySet[Any, int]:
    """Return the id of one of its places at a session that was opened, if it has any."""
    attended = character.attendances.exclude(session__number=None)
    return attended.order_by().values_list("pk", flat=True)[:1]


class Revision(models.Model):
    """A build as it stood. It is never edited."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    level = models.PositiveSmallIntegerField()
    build = models.JSONField()
    reason = models.CharField(max_length=250)
    by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["character", "number"], name="numbered_revisions")
        ]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @cached_property
    def sheet(self) -> Sheet:
        """The sheet for this build, without kit or conditions, which a revision does not record."""
        campaign = self.character.campaign
        return campaign.rules.sheet(self.build, campaign.situation(self.level))


class Condition(models.Model):
    """One of the game's conditions (with a `key`), or the GM's own modifier (with a `target`)."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="conditions")
    label = models.CharField(max_length=80)
    key = models.CharField(max_length=80, blank=True)
    target = models.CharField(max_length=80, blank=True)
    amount = models.SmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if self.target:
            total = self.character.campaign.rules.targets[self.target]
            return f"{self.label} ({self.amount:+} {total})"
        return self.label


class EarlierNotes(models.Model):
    """A character's private notes from before it changed hands."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="earlier_notes")
    author = models.ForeignKey(
        Member, models.RESTRICT, null=True, related_name="+", help_text="Null if it had no player."
    )
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Earlier notes on {self.character}"


class Portrait(models.Model):
    """Kept in the database, so that every process sees it and one backup covers it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    webp = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character}"


class DraftQuerySet(models.QuerySet["Draft"]):
    def saved_or_new(
        self, member: Member, character: Character | None, *, is_advance: bool = False
    ) -> "Draft":
        """Return the member's draft, or an unsaved one with the character's name and revision."""
        draft = self.filter(member=member, character=character, is_advance=is_advance).first()
        if not draft:
            draft = Draft(is_advance=is_advance)
            if character:
                draft.name = character.name
                draft.based_on = character.current.number
        draft.member = member
        draft.character = character
        return draft


class Draft(models.Model):
    """A member's unfinished work in a game's builder: on a character or, with none, a new one.

    Its build may break the rules, but it is always one that can be read.
    """

    member = models.ForeignKey(Member, models.CASCADE, related_name="drafts")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    is_advance = models.BooleanField(
        default=False, help_text="Its build holds only what is to be bought for the character."
    )
    based_on = models.PositiveIntegerField(null=True, help_text="The revision it started from.")
    name = models.CharField(max_length=80, blank=True)
    build = models.JSONField(default=dict)
    rolls = models.JSONField(default=dict, help_text="A new character's dice.")
    paper = models.JSONField(default=dict, help_text="XP, money and gear from a paper campaign.")
    submitted = models.BooleanField(default=False, help_text="Waiting for the GM to accept it.")
    step = models.CharField(max_length=20, blank=True, help_text="The step last worked on.")
    subject = models.CharField(
        max_length=80, blank=True, help_text="The companion or vehicle last worked on, if any."
    )
    page = models.CharField(
        max_length=64, blank=True, help_text="The open page that last saved it."
    )

    objects = DraftQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["member", "character", "is_advance"], name="one_draft_of_a_character"
            ),
            models.UniqueConstraint(
                fields=["member"], condition=models.Q(character=None), name="one_draft_of_a_new_one"
            ),
        ]

    def __str__(self) -> str:
        return self.name or "A new character"

    @property
    def fingerprint(self) -> str:
        """A digest of its choices, by which the GM accepts exactly what was shown."""
        choices = json.dumps([self.name, self.build, self.paper], sort_keys=True)
        return sha256(choices.encode()).hexdigest()
