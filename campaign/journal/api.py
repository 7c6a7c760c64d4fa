from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, created_response
from campaign.core.limits import LONGEST_NAME
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.journal.models import JOURNAL_KINDS, LONGEST_TEXT, LONGEST_TITLE, Note
from campaign.journal.services import notes
from campaign.sessions.models import Session
from rules.parsing import Json

KINDS = f"One of these: {', '.join(JOURNAL_KINDS)}."


class NoteSerializer(serializers.ModelSerializer[Note]):
    """Only a GM gets `gm_part`."""

    url = serializers.CharField(source="get_absolute_url")
    kind = serializers.CharField(help_text=KINDS)
    author = serializers.CharField()
    editor = serializers.CharField()
    version = serializers.SerializerMethodField()

    class Meta:
        model = Note
        fields = ["id", "url", "title", "kind", "body", "gm_part", "secret", "session", "done"]
        fields += ["author", "editor", "edited_at", "version"]

    def get_version(self, note: Note) -> str:
        return note.version_for(self.context["me"])

    def to_representation(self, note: Note) -> Json:
        shown = super().to_representation(note)
        if not self.context["me"].is_gm:
            del shown["gm_part"]
        return shown


class NewNote(Body):
    title = serializers.CharField(max_length=LONGEST_TITLE)
    kind = serializers.CharField(max_length=LONGEST_NAME, required=False, help_text=KINDS)
    body = serializers.CharField(max_length=LONGEST_TEXT, required=False, allow_blank=True)
    gm_part = serializers.CharField(max_length=LONGEST_TEXT, required=False, allow_blank=True)
    secret = serializers.BooleanField(required=False)
    session = serializers.IntegerField(required=False, allow_null=True)
    done = serializers.BooleanField(required=False)

    def validate_kind(self, kind: str) -> str:
        if kind.lower() not in JOURNAL_KINDS:
            raise serializers.ValidationError(KINDS)
        return kind.lower()

    def validate_session(self, pk: int | None) -> Session | None:
        found: Session | None = self.context["campaign"].sessions.filter(pk=pk).first()
        if pk is not None and not found:
            raise serializers.ValidationError("This campaign has no such session.")
        return found


class NoteChanges(NewNote):
    version = serializers.CharField(
        max_length=LONGEST_NAME,
        required=False,
        help_text="As last read. If the note has changed since, the answer is 409.",
    )


class Notes(CampaignList):
    """The journal's notes, oldest first. Players get only the public ones."""

    serializer_class = NoteSerializer

    def get_queryset(self) -> QuerySet[Note]:
        visible = self.me.campaign.notes.seen_by(self.me).without_scenes()
        return visible.select_related("author", "editor")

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
        """Change the fields that are given. Any member can edit a public note."""
        changes = self.read(NoteChanges, partial=True)
        note = notes.edit(note=self.subject, by=self.me, **changes)
        return Response(self.show(NoteSerializer, note))

    def delete(self, request: Request, id: int) -> Response:
        """Delete a note, as its author or a GM."""
        notes.delete(note=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("campaigns/<int:id>/notes/", Notes.as_view()),
    path("notes/<int:id>/", NoteDetail.as_view()),
]
