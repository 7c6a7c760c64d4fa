"""Uploading pictures, and recording which notes hold them, which decides who may see them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import IO

from django.db.models import Q, Sum
from django.db.models.functions import Length
from django.utils import timezone

from campaign.characters.services import portraits
from campaign.core.limits import MB, PICTURE_TOO_LARGE
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member, Role
from campaign.journal import markdown
from campaign.journal.models import Note, Picture, PictureUse
from rules.errors import Conflict, Fault, Invalid

LONGEST_SIDE = 1_600
MOST_MEGABYTES = {Role.GM: 45, Role.PLAYER: 15}
"""Counted apart, so that a refusal gives nothing away. Together they fit in an export."""
UNUSED_FOR = timedelta(days=7)
"""How long an upload waits for the draft that holds it to be saved."""


def upload(*, file: IO[bytes], by: Member, is_portrait: bool = False, name: str = "") -> Picture:
    """Store a picture, shrunk, under a name that nobody could guess."""
    webp = shrunk_upload(file, is_portrait)
    with locked(by.campaign) as campaign:
        most = MOST_MEGABYTES[Role(by.role)]
        theirs = campaign.pictures.filter(uploader__role=by.role)
        if theirs.aggregate(size=Sum(Length("webp"), default=0))["size"] + len(webp) > most * MB:
            raise Conflict(
                f"There is no room for more pictures: the limit is {most} MB. To free some, "
                f"{campaign.rules.gm} can erase deleted notes and old versions."
            )
        return campaign.pictures.create(name=name or Picture.new_name(), webp=webp, uploader=by)


def shrunk_upload(file: IO[bytes], is_portrait: bool = False) -> bytes:
    """Return an upload as a WebP that is small enough to store, or refuse it."""
    if file.seek(0, 2) > portraits.MOST_BYTES:
        raise Invalid(Fault("picture", PICTURE_TOO_LARGE))
    file.seek(0)
    return portraits.shrunk(file) if is_portrait else portraits.shrunk(file, LONGEST_SIDE, "whole")


def require_seen(note: Note, before: Note, by: Member) -> None:
    """Refuse to add to a note a picture that this member cannot see, or naming it would gain it."""
    seen = note.campaign.pictures.seen_by(by)
    for field in ("body", "gm_part"):
        added = markdown.pictures(getattr(note, field)) - markdown.pictures(getattr(before, field))
        if missing := added.difference(seen.filter(name__in=added).values_list("name", flat=True)):
            why = f"There is no picture called {min(missing)}. Take it out, and add it again."
            raise Invalid(Fault(field, why))
    is_new_portrait = note.portrait_id not in (None, before.portrait_id)
    if is_new_portrait and not seen.filter(pk=note.portrait_id or 0).exists():
        raise Invalid(Fault("portrait", "There is no such picture."))


def record_uses(note: Note) -> None:
    """Store which pictures a note's revisions hold, and for whom. Call inside locked()."""
    pictured = Q(body__contains=".webp") | Q(gm_part__contains=".webp") | ~Q(portrait=None)
    held: set[str] = set()
    public: set[str] = set()
    rows = note.revisions.filter(pictured)
    for body, gm_part, portrait, is_public in rows.values_list(
        "body", "gm_part", "portrait__name", "is_public"
    ).iterator(100):
        shared = markdown.pictures(body) | ({portrait} if portrait else set())
        held |= shared | markdown.pictures(gm_part)
        if is_public:
            public |= shared
    formerly = list(note.picture_uses.values_list("picture", flat=True))
    if held or formerly:
        note.picture_uses.all().delete()
        found = note.campaign.pictures.filter(name__in=held).values_list("pk", "name")
        PictureUse.objects.bulk_create(
            PictureUse(note=note, picture_id=pk, is_public=name in public) for pk, name in found
        )
        delete_if_unused(formerly)


def delete_if_unused(ids: Iterable[int | None]) -> None:
    """Delete those of these pictures that no note holds any longer. Call inside locked()."""
    Picture.objects.filter(pk__in=set(filter(None, ids)), uses=None).only("pk").delete()


def forget_unused() -> None:
    """Delete the uploads that were never saved in a note."""
    stale = Picture.objects.filter(uses=None, uploaded_at__lt=timezone.now() - UNUSED_FOR)
    for campaign in Campaign._base_manager.filter(pk__in=stale.values("campaign")):
        with locked(campaign, even_if_read_only=True):
            stale.filter(campaign=campaign).only("pk").delete()
