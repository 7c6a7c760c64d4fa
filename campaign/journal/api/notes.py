"""Notes, their history and the bin."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, created_response
from campaign.core.limits import LONGEST_NAME
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.crews.models import Member
from campaign.journal.models import (
    JOURNAL_KINDS,
    LONGEST_TEXT,
    LONGEST_TITLE,
    MOST_ALIASES,
    Note,
    Picture,
    Revision,
)
from campaign.journal.selectors import history
from campaign.journal.services import merging, notes
from campaign.sessions.serializers import BodyWithSession
from rules.parsing import Json

KINDS = f"One of these: {', '.join(JOURNAL_KINDS)}."
PICTURE = "The name of a picture."


class NoteSerializer(serializers.ModelSerializer[Note]):
    """Only a GM gets `gm_part`."""

    url = serializers.CharField(source="get_absolute_url")
    kind = serializers.CharField(help_text=KINDS)
    author = serializers.CharField()
    editor = serializers.CharField()
    aliases = serializers.ListField(child=serializers.CharField())
    portrait = serializers.CharField(allow_null=True, help_text=PICTURE)
    version = serializers.SerializerMethodField()

    class Meta:
        model = Note
        fields = ["id", "url", "title", "kind", "body", "gm_part", "secret", "session", "done"]
        fields += ["aliases", "portrait", "is_locked", "author", "editor", "edited_at", "version"]

    def get_version(self, note: Note) -> str:
        return note.version_for(self.context["me"])

    def to_representation(self, note: Note) -> Json:
        return _for_reader(super().to_representation(note), self.context["me"])


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    """Only a GM gets `gm_part`."""

    aliases = serializers.ListField(child=serializers.CharField())
    editor = serializers.CharField()

    class Meta:
        model = Revision
        fields = ["key", "title", "aliases", "body", "gm_part", "secret", "editor", "at"]
        ref_name = "NoteRevision"

    def to_representation(self, revision: Revision) -> Json:
        return _for_reader(super().to_representation(revision), self.context["me"])


def _for_reader(shown: Json, me: Member) -> Json:
    """Leave out the secret part, for a player."""
    return {name: value for name, value in shown.items() if me.is_gm or name != "gm_part"}


class NewNote(BodyWithSession):
    title = serializers.CharField(max_length=LONGEST_TITLE)
    kind = serializers.CharField(max_length=LONGEST_NAME, required=False, help_text=KINDS)
    body = serializers.CharField(max_length=LONGEST_TEXT, required=False, allow_blank=True)
    gm_part = serializers.CharField(max_length=LONGEST_TEXT, required=False, allow_blank=True)
    secret = serializers.BooleanField(required=False)
    session = serializers.IntegerField(required=False, allow_null=True)
    done = serializers.BooleanField(required=False)
    aliases = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_TITLE),
        max_length=MOST_ALIASES,
        required=False,
    )
    portrait = serializers.CharField(
        max_length=LONGEST_NAME, required=False, allow_null=True, help_text=PICTURE
    )
    is_locked = serializers.BooleanField(required=False)

    def validate_portrait(self, name: str | None) -> Picture | None:
        seen = self.context["campaign"].pictures.seen_by(self.context["me"])
        found: Picture | None = seen.filter(name=name).defer("webp").first()
        if name and not found:
            raise serializers.ValidationError("There is no such picture.")
        return found

    def validate_kind(self, kind: str) -> str:
        if kind.lower() not in JOURNAL_KINDS:
            raise serializers.ValidationError(KINDS)
        return kind.lower()


class NoteChanges(NewNote):
    version = serializers.CharField(
        max_length=LONGEST_NAME,
        required=False,
        help_text="As last read. If the note has changed since, the answer is 409.",
    )


class Restoring(Body):
    key = serializers.CharField(max_length=LONGEST_NAME, help_text="That of the revision.")


class Revealing(Body):
    merge = serializers.BooleanField(
        default=False, help_text="If a public note has the same title, merge this one into it."
    )


class Notes(CampaignList):
    """The journal's notes, oldest first. Players get only the public ones."""

    serializer_class = NoteSerializer

    def get_queryset(self) -> QuerySet[Note]:
        visible = self.me.campaign.notes.seen_by(self.me).without_scenes()
        return visible.select_related("author", "editor", "portrait").defer("portrait__webp")

    @extend_schema(request=NewNote, responses={201: NoteSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Write a note in Markdown. Only a GM can make it `secret` or give it a `gm_part`."""
        return created_response(
            self.show(NoteSerializer, notes.write(by=self.me, **self.read(NewNote)))
        )


class NoteDetail(MemberEndpoint[Note]):
    model = Note
    serializer_class = NoteSerializer
    has_secrets = True

    def get(self, request: Request, id: int) -> Response:
        """A note, as the caller may read it."""
        return Response(self.show(NoteSerializer, self.subject))

    @extend_schema(request=NoteChanges)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are given. Any member can edit a public, unlocked note."""
        changes = self.read(NoteChanges, partial=True)
        note = notes.edit(note=self.subject, by=self.me, **changes)
        return Response(self.show(NoteSerializer, note))

    def delete(self, request: Request, id: int) -> Response:
        """Move a note to the bin, as its author or a GM."""
        notes.delete(note=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Revisions(MemberEndpoint[Note], ListAPIView[Any]):
    """A note's versions, newest first. Players get only those that were public."""

    model = Note
    serializer_class = RevisionSerializer
    has_secrets = True

    def get_queryset(self) -> Any:
        return history.versions(self.subject, self.me)

    @extend_schema(request=Restoring, responses=NoteSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Restore a version, by saving it again. A player's restore leaves `gm_part` alone."""
        note = notes.restore(note=self.subject, by=self.me, **self.read(Restoring))
        return Response(self.show(NoteSerializer, note))


class Reveal(MemberEndpoint[Note]):
    model = Note
    has_secrets = True

    @extend_schema(request=Revealing, responses=NoteSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Make a secret note public, as a GM."""
        self.me.require_gm()
        if self.read(Revealing)["merge"] and merging.public_twin(self.subject):
            note = merging.merge(secret=self.subject, by=self.me)
        else:
            note = notes.reveal(note=self.subject, by=self.me)
        return Response(self.show(NoteSerializer, note))


class Bin(CampaignList):
    """The notes that were deleted, for a GM."""

    serializer_class = NoteSerializer

    def get_queryset(self) -> QuerySet[Note]:
        self.me.require_gm()
        binned = self.me.campaign.notes.in_bin()
        return binned.select_related("author", "editor", "portrait").defer("portrait__webp")


class Binned(MemberEndpoint[Note]):
    model = Note

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not (self.me.is_gm or self.subject.is_seen_by(self.me)):
            raise Http404
        self.me.require_gm()

    @extend_schema(request=None, responses=NoteSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Take a note out of the bin, as a GM."""
        return Response(self.show(NoteSerializer, notes.undelete(note=self.subject, by=self.me)))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Erase for good a note that is in the bin, as a GM."""
        notes.erase(ids=[self.subject.pk], by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("campaigns/<int:id>/notes/", Notes.as_view()),
    path("notes/<int:id>/", NoteDetail.as_view()),
    path("notes/<int:id>/revisions/", Revisions.as_view()),
    path("notes/<int:id>/reveal/", Reveal.as_view()),
    path("campaigns/<int:id>/notes/bin/", Bin.as_view()),
    path("notes/<int:id>/bin/", Binned.as_view()),
]
