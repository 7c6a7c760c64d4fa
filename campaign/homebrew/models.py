import json
from secrets import token_hex

from django.core.exceptions import PermissionDenied
from django.db import models
from django.urls import reverse

from campaign.crews.models import Campaign, Member
from rules.catalogue import HOMEBREW_KEY
from rules.homebrew.changes import Addition
from rules.homebrew.definitions import Definition
from rules.parsing import parse
from rules.registry import GAMES


def new_key() -> str:
    """Return a key for a new entry. It is random, so it is the entry's own on any site."""
    return f"homebrew-{token_hex(5)}"


class State(models.TextChoices):
    PROPOSED = "proposed"
    DECLINED = "declined", "Sent back"
    ACTIVE = "active"
    RETIRED = "retired"


ACCEPTED = (State.ACTIVE, State.RETIRED)


class OwnEntryQuerySet(models.QuerySet["OwnEntry"]):
    def accepted(self) -> "OwnEntryQuerySet":
        """Keep those that are part of the campaign's rules, even if retired or secret."""
        return self.filter(state__in=ACCEPTED)

    def seen_by(self, member: Member) -> "OwnEntryQuerySet":
        """Keep those that this member may read: for a player, the open ones and their proposals."""
        if member.is_gm:
            return self
        is_open = models.Q(state=State.ACTIVE, is_secret=False)
        is_their_proposal = models.Q(author=member) & ~models.Q(state__in=ACCEPTED)
        return self.filter(is_open | is_their_proposal)


class OwnEntry(models.Model):
    """One homebrew entry, such as a trait or a hull. `Campaign.rules` has it beside the book's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="own_entries")
    key = models.CharField(max_length=20, help_text="What builds and goods call it, for good.")
    kind = models.CharField(max_length=30)
    details = models.JSONField(help_text="Its game's `Definition` for this kind.")
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)
    is_secret = models.BooleanField(default=False)
    author = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    version = models.PositiveIntegerField(default=1, help_text="Goes up as its details change.")

    objects = OwnEntryQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_own_entry")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("own-entry", args=[self.campaign_id, self.pk])

    @property
    def name(self) -> str:
        return str(self.details["name"])

    @property
    def shape(self) -> type[Definition]:
        """The class of its definition."""
        return GAMES[self.campaign.game].homebrew_kinds[self.kind]

    @property
    def definition(self) -> Definition:
        return parse(self.shape, self.details)

    @property
    def is_accepted(self) -> bool:
        return self.state in ACCEPTED

    @property
    def is_open(self) -> bool:
        """Whether every player can read it and choose it."""
        return self.state == State.ACTIVE and not self.is_secret

    @property
    def keys_named(self) -> set[str]:
        """The keys of the other homebrew that it needs, such as a skill that it gives ranks in."""
        return keys_in(self.details) - {self.key}

    def addition(self, secrets: bool) -> Addition:
        """Return it as the rules take it. It is listed unless retired, or secret without these."""
        is_listed = self.state != State.RETIRED and (secrets or not self.is_secret)
        return Addition(self.key, self.definition, is_listed)

    def is_controlled_by(self, member: Member) -> bool:
        """Say whether the member may change it: a GM, or its author until it is accepted."""
        return member.is_gm or (self.author_id == member.pk and not self.is_accepted)

    def require_control(self, member: Member) -> None:
        if not self.is_controlled_by(member):
            raise PermissionDenied(f"Only {self.campaign.rules.gm} can change {self}.")


class Pack(models.Model):
    """A pack that the campaign has published or imported, as its file last was."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="packs")
    uid = models.CharField(max_length=32, help_text="The same for its every version, on any site.")
    name = models.CharField(max_length=80)
    version = models.PositiveIntegerField(default=0)
    is_own = models.BooleanField(default=False, help_text="It is published from here.")
    contents = models.JSONField(default=dict, help_text="Its `entries` and its `things`.")

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="one_of_a_pack")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("packs", args=[self.campaign_id], fragment=f"pack-{self.pk}")

    @property
    def size(self) -> int:
        """How many entries and other things it holds."""
        return len(self.contents["entries"]) + sum(map(len, self.contents["things"].values()))


def keys_in(data: object) -> set[str]:
    """Return the key of every homebrew entry that some JSON, such as a build, refers to."""
    return set(HOMEBREW_KEY.findall(json.dumps(data)))
