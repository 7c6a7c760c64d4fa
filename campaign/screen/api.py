from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, created_response
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.journal.models import LONGEST_TEXT, LONGEST_TITLE
from campaign.screen.models import Scene, Showing
from campaign.screen.selectors.plan import scenes_of
from campaign.screen.services import scenes, showings
from campaign.sessions.models import Session
from campaign.sessions.serializers import BodyWithSession
from rules.errors import Invalid
from rules.parsing import Json


class SceneSerializer(serializers.ModelSerializer[Scene]):
    """Its text is changed, and it is deleted, as its `note`."""

    title = serializers.CharField(source="note.title")
    body = serializers.CharField(source="note.body")
    played = serializers.BooleanField(source="is_played")

    class Meta:
        model = Scene
        fields = ["id", "note", "title", "body", "played"]


class NewScene(Body):
    title = serializers.CharField(max_length=LONGEST_TITLE)
    body = serializers.CharField(max_length=LONGEST_TEXT, required=False, allow_blank=True)


class SceneChanges(BodyWithSession):
    played = serializers.BooleanField(required=False)
    session = serializers.IntegerField(required=False, help_text="The one to move it to.")
    number = serializers.IntegerField(
        required=False, min_value=1, max_value=10_000, help_text="Its place in its session."
    )


class ShowingSerializer(serializers.ModelSerializer[Showing]):
    name = serializers.CharField(source="thing.name")

    class Meta:
        model = Showing
        fields = ["id", "name", "note", "world", "session"]


class NewShowing(Body):
    note = serializers.IntegerField(required=False)
    world = serializers.IntegerField(required=False)

    def validate(self, sent: Json) -> Json:
        if len(sent) != 1:
            raise serializers.ValidationError("Give a note or a world, and not both.")
        return sent


class Scenes(MemberEndpoint[Session], ListAPIView[Scene]):
    """A session's scenes, in order. Only for a GM."""

    model = Session
    serializer_class = SceneSerializer

    def get_queryset(self) -> QuerySet[Scene]:
        self.me.require_gm()
        return scenes_of(self.subject)

    @extend_schema(request=NewScene, responses={201: SceneSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Add a scene at the end."""
        self.me.require_gm()
        scene = scenes.add(session=self.subject, by=self.me, **self.read(NewScene))
        return created_response(self.show(SceneSerializer, scene))


class SceneDetail(MemberEndpoint[Scene]):
    model = Scene
    serializer_class = SceneSerializer
    has_secrets = True

    @extend_schema(request=SceneChanges)
    def patch(self, request: Request, id: int) -> Response:
        """Mark a scene as played, or move it."""
        sent = self.read(SceneChanges)
        scene = self.subject
        if "session" in sent or "number" in sent:
            session = sent.get("session", scene.note.session)
            if not session:
                raise Invalid("This scene’s session was cancelled. Give it a new `session`.")
            scenes.place(scene=scene, session=session, number=sent.get("number"), by=self.me)
        if "played" in sent:
            scenes.mark(scene=scene, is_played=sent["played"], by=self.me)
        return Response(self.show(SceneSerializer, scene))


class Showings(CampaignList):
    """What has been shown to the players, oldest first."""

    serializer_class = ShowingSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Showing]:
        return self.me.campaign.showings.public()

    @extend_schema(request=NewShowing, responses={201: ShowingSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Reveal a note or a world, and put it on every player's screen."""
        [(field, pk)] = self.read(NewShowing).items()
        thing = get_object_or_404(getattr(self.me.campaign, f"{field}s").seen_by(self.me), pk=pk)
        return created_response(
            self.show(ShowingSerializer, showings.show(thing=thing, by=self.me))
        )


class ShowingDetail(MemberEndpoint[Showing]):
    model = Showing
    serializer_class = ShowingSerializer
    gm_writes = True

    def delete(self, request: Request, id: int) -> Response:
        """Take it back. What was secret before is secret again."""
        showings.take_back(showing=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("sessions/<int:id>/scenes/", Scenes.as_view()),
    path("scenes/<int:id>/", SceneDetail.as_view()),
    path("campaigns/<int:id>/showings/", Showings.as_view()),
    path("showings/<int:id>/", ShowingDetail.as_view()),
]
