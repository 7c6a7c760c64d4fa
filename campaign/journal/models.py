import json
import secrets
from functools import partial
from hashlib import sha256

from django.db import models
from django.utils import timezone

from campaign.characters.models import Character
from campaign.combat.models import Fight
from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.fleet.models import Battle
from campaign.galaxy.models import World
from campaign.market.models import Item
from campaign.sessions.models import Session
from campaign.starships.models import FateShip

LONGEST_TITLE = 120
LONGEST_TEXT = 20_000
MOST_ALIASES = 20
MOST_LINKS = 200
MOST_NOTES = 1_000
SHARED = ("title", "aliases", "kind", "body", "portrait_id", "session_id", "done", "secret")
"""What every reader of a note gets."""


class Subject(models.TextChoices):
    SESSION = "session"
    PERSON = "person"
    FACTION = "faction"
    PLACE = "place"
    JOB = "job"
    HANDOUT = "handout"
    SCENE = "scene"
    """A step of a GM's plan for a session. It is always secret, and no link leads to it."""


JOURNAL_KINDS = [kind for kind in Subject if kind != Subject.SCENE]
"""The kinds that a person can choose for a note."""


class NoteQuerySet(models.QuerySet["Note"]):
    def kept(self) -> "NoteQuerySet":
        """Leave out the notes that were deleted, which wait for a GM to restore or erase them."""
        return self.filter(deleted_at=None)

    def seen_by(self, member: Member) -> "NoteQuerySet":
        """Keep the notes that this member may see: the public ones, or all for a GM."""
        return self.kept() if member.is_gm else self.kept().filter(secret=False)

    def in_bin(self) -> "NoteQuerySet":
        return self.exclude(deleted_at=None)

    def without_scenes(self) -> "NoteQuerySet":
        return self.exclude(kind=Subject.SCENE)

    def open_jobs(self) -> "NoteQuerySet":
        return self.kept().filter(kind=Subject.JOB, done=False)


class Note(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    kind = models.CharField(max_length=10, choices=Subject, default=Subject.SESSION)
    title = models.CharField(max_length=LONGEST_TITLE)
    aliases = models.JSONField(default=list, help_text="Other names that link to it.")
    body = models.TextField(blank=True, help_text="Markdown, with `[[Name]]` for a link.")
    gm_part = models.TextField(blank=True, help_text="Markdown that players never receive.")
    secret = models.BooleanField(default=False, help_text="Only a GM knows that it exists.")
    session = models.ForeignKey(Session, models.SET_NULL, null=True, related_name="notes")
    done = models.BooleanField(default=False, help_text="Of a job.")
    author = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    editor = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    edited_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)
    is_locked = models.BooleanField(default=False, help_text="Only a GM can change it.")
    portrait = models.ForeignKey("Picture", models.SET_NULL, null=True, related_name="+")
    vault_path = models.TextField(blank=True, help_text="The file that it was imported from.")
    vault_digest = models.CharField(max_length=64, blank=True, help_text="Of that file.")

    objects = NoteQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return path_to("note", self.campaign_id, self.pk)

    @property
    def name(self) -> str:
        """What a link calls it."""
        return self.title

    @property
    def is_scene(self) -> bool:
        return self.kind == Subject.SCENE

    @property
    def portrait_url(self) -> str:
        """The address of its uploaded portrait, or "" if it has none. It takes no query."""
        if not self.portrait_id:
            return ""
        return f"{self.get_absolute_url()}portrait/{self.portrait_id}/"

    @property
    def shared(self) -> list[object]:
        """The values that every reader of the note gets."""
        return [getattr(self, field) for field in SHARED]

    def is_seen_by(self, member: Member) -> bool:
        """Say whether `seen_by` would keep this note."""
        return not self.deleted_at and (member.is_gm or not self.secret)

    def text_for(self, member: Member) -> str:
        """Return the text that this member may read: for a GM, with the secret part."""
        return f"{self.body}\n\n{self.gm_part}" if member.is_gm else self.body

    def version_for(self, member: Member) -> str:
        """Return a digest of what this member reads. A counter would betray the GM's edits."""
        return sha256(json.dumps([self.shared, self.text_for(member)]).encode()).hexdigest()[:16]

    def is_editable_by(self, member: Member) -> bool:
        return member.is_gm or not self.is_locked

    def is_deletable_by(self, member: Member) -> bool:
        return member.is_gm or (self.author_id == member.pk and not self.is_locked)


class Revision(models.Model):
    """A note as one save left it. A note from before there were revisions has none."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="revisions")
    key = models.CharField(
        max_length=16,
        default=partial(secrets.token_hex, 8),
        help_text="What an address calls it. Gaps between ids would betray the GM's edits.",
    )
    title = models.CharField(max_length=LONGEST_TITLE)
    aliases = models.JSONField(default=list)
    body = models.TextField(blank=True)
    gm_part = models.TextField(blank=True)
    portrait = models.ForeignKey("Picture", models.SET_NULL, null=True, related_name="+")
    secret = models.BooleanField()
    is_public = models.BooleanField(help_text="It changed what players read, so they see it.")
    strand = models.CharField(
        max_length=16, blank=True, help_text="Shared by those of one note that was merged in."
    )
    editor = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    PUBLIC = ("title", "aliases", "body", "portrait_id")
    KEPT = (*PUBLIC, "gm_part", "secret")
    """The fields of a note that a revision keeps. Players can read those in `PUBLIC`."""

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.title}, by {self.editor}"

    @classmethod
    def first_of(cls, note: Note) -> "Revision":
        """Return a note as it stands, as its first revision, unsaved."""
        kept = {field: getattr(note, field) for field in cls.KEPT}
        last_edit = {"editor_id": note.editor_id, "at": note.edited_at}
        return cls(note=note, key="first", is_public=not note.secret, **kept, **last_edit)


class PictureQuerySet(models.QuerySet["Picture"]):
    def seen_by(self, member: Member) -> "PictureQuerySet":
        """Keep those in a version that this member may read, and their own that none holds yet."""
        uses = PictureUse.objects.filter(picture=models.OuterRef("pk"))
        readable = uses
        if not member.is_gm:
            readable = uses.filter(is_public=True, note__secret=False, note__deleted_at=None)
        is_own_draft = models.Q(uploader=member) & ~models.Exists(uses)
        return self.filter(models.Exists(readable) | is_own_draft)


class Picture(models.Model):
    """An upload. It is kept in the database, so that one backup covers it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    name = models.CharField(max_length=100, help_text="What `![[name]]` calls it. Hard to guess.")
    webp = models.BinaryField()
    uploader = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    uploaded_at = models.DateTimeField(default=timezone.now)

    objects = PictureQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name"], name="named_pictures")]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def new_name() -> str:
        return f"{secrets.token_hex(16)}.webp"


class PictureUse(models.Model):
    """Some revision of a note holds a picture, in a text or as its portrait."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="picture_uses")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="uses")
    is_public = models.BooleanField(help_text="It is in a part of a revision that players read.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.picture} in {self.note}"


Target = Note | Character | World | Item | FateShip | Fight | Battle
TARGETS = ("note", "character", "world", "item", "fateship", "fight", "battle")
"""Their fields on a `Link`, which are also the names of their models."""


class LinkQuerySet(models.QuerySet["Link"]):
    def seen_by(self, member: Member) -> "LinkQuerySet":
        """Keep the links that are in text which this member may read."""
        return self if member.is_gm else self.filter(source__secret=False, in_gm_part=False)

    def named(self, key: str) -> "LinkQuerySet":
        """Keep the links that are written with this name, or with a heading after it."""
        return self.filter(models.Q(name=key) | models.Q(name__startswith=f"{key}#"))


class Link(models.Model):
    """A `[[name]]` in a note, tied to at most one thing so that it outlasts a rename."""

    source = models.ForeignKey(Note, models.CASCADE, related_name="links")
    name = models.TextField(help_text="As `markdown.key` spells it.")
    in_gm_part = models.BooleanField()
    note = models.ForeignKey(Note, models.SET_NULL, null=True, related_name="+")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    world = models.ForeignKey(World, models.SET_NULL, null=True, related_name="+")
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="+")
    fateship = models.ForeignKey(FateShip, models.SET_NULL, null=True, related_name="+")
    fight = models.ForeignKey(Fight, models.SET_NULL, null=True, related_name="+")
    battle = models.ForeignKey(Battle, models.SET_NULL, null=True, related_name="+")

    objects = LinkQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def tie(self) -> tuple[str, int] | None:
        """What it is tied to, if anything: the field that is set, and its value."""
        ties = ((field, getattr(self, f"{field}_id")) for field in TARGETS)
        return next(((field, pk) for field, pk in ties if pk), None)
