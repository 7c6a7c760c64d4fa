"""The API of clocks."""

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.characters.models import Character
from campaign.core.api import Body, created_response
from campaign.core.forms import max_length_of
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.journal.models import Note
from campaign.plot.models import Clock
from campaign.plot.models.clocks import FEWEST_SEGMENTS, MOST_SEGMENTS
from campaign.plot.services import clocks


class ClockSerializer(serializers.ModelSerializer[Clock]):
    secret = serializers.BooleanField(source="is_secret")

    class Meta:
        model = Clock
        fields = ["id", "name", "segments", "filled", "per_shore_leave", "secret"]
        fields += ["note", "character"]


class NewClock(Body):
    name = serializers.CharField(max_length=max_length_of(Clock, "name"))
    segments = serializers.IntegerField(min_value=FEWEST_SEGMENTS, max_value=MOST_SEGMENTS)
    filled = serializers.IntegerField(min_value=0, max_value=MOST_SEGMENTS, required=False)
    per_shore_leave = serializers.IntegerField(min_value=0, max_value=MOST_SEGMENTS, required=False)
    secret = serializers.BooleanField(source="is_secret", required=False)
    note = serializers.IntegerField(
        required=False, allow_null=True, help_text="The `note` of its faction, person or job."
    )
    character = serializers.IntegerField(
        required=False, allow_null=True, help_text="Whose project it is."
    )

    def validate_note(self, pk: int | None) -> Note | None:
        found: Note | None = self.context["campaign"].notes.kept().filter(pk=pk).first()
        if pk is not None and not found:
            raise serializers.ValidationError("This campaign has no such note.")
        return found

    def validate_character(self, pk: int | None) -> Character | None:
        found: Character | None = self.context["campaign"].characters.kept().filter(pk=pk).first()
        if pk is not None and not found:
            raise serializers.ValidationError("This campaign has no such character.")
        return found


class Clocks(CampaignList):
    """The campaign's clocks. Players get none that is secret, or whose owner is."""

    serializer_class = ClockSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Clock]:
        return self.me.campaign.clocks.seen_by(self.me)

    @extend_schema(request=NewClock, responses={201: ClockSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Start a clock."""
        clock = clocks.add(by=self.me, **self.read(NewClock))
        return created_response(self.show(ClockSerializer, clock))


class ClockDetail(MemberEndpoint[Clock]):
    model = Clock
    serializer_class = ClockSerializer
    has_secrets = True
    gm_writes = True

    def get(self, request: Request, id: int) -> Response:
        """A clock."""
        return Response(self.show(ClockSerializer, self.subject))

    @extend_schema(request=NewClock)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are given. `filled` ticks it."""
        clocks.edit(clock=self.subject, by=self.me, **self.read(NewClock, partial=True))
        return self.get(request, id)

    def delete(self, request: Request, id: int) -> Response:
        """Delete a clock."""
        clocks.delete(clock=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("campaigns/<int:id>/clocks/", Clocks.as_view()),
    path("clocks/<int:id>/", ClockDetail.as_view()),
]
