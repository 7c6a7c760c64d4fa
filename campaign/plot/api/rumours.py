"""The API of rumours, and of rolling patrons and rumours."""

from secrets import randbelow

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, MoneyField, created_response
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.pictures.faces import face_of
from campaign.plot.models import Rumour
from campaign.plot.services import patrons, rumours
from campaign.starships.api.fields import WorldField
from rules.parsing import Json


class Seeded(Body):
    seed = serializers.IntegerField(
        min_value=-(2**64),
        max_value=2**64,
        default=lambda: randbelow(10**9),
        help_text="It gives the same result until the campaign’s tables, names or levels change.",
    )


class RolledPatron(Body):
    seed = serializers.IntegerField()
    name = serializers.CharField()
    role = serializers.CharField()
    manner = serializers.CharField()
    face = serializers.CharField(help_text="The address of its picture.")
    title = serializers.CharField()
    job = serializers.CharField(help_text="The offer, in the patron’s words.")
    place = serializers.CharField()
    fee = MoneyField(help_text="In a game without money, XP to share.")
    twist = serializers.CharField()


class RolledRumour(Body):
    seed = serializers.IntegerField()
    text = serializers.CharField()
    true = serializers.BooleanField(source="is_true")


class RumourSerializer(serializers.ModelSerializer[Rumour]):
    """Only a GM gets `true`."""

    true = serializers.BooleanField(source="is_true", required=False)
    heard = serializers.BooleanField(source="is_heard")
    world = serializers.SerializerMethodField(help_text="Null if hidden from the caller.")

    class Meta:
        model = Rumour
        fields = ["id", "text", "world", "heard", "true"]

    def get_world(self, rumour: Rumour) -> int | None:
        return rumour.world_id if rumour.world_for(self.context["me"]) else None

    def to_representation(self, rumour: Rumour) -> Json:
        shown = super().to_representation(rumour)
        if not self.context["me"].is_gm:
            del shown["true"]
        return shown


class NewRumour(Body):
    text = serializers.CharField(max_length=rumours.LONGEST_RUMOUR)
    true = serializers.BooleanField(source="is_true", default=True)
    heard = serializers.BooleanField(source="is_heard", default=False)
    world = WorldField(required=False, allow_null=True)


class RollPatron(CampaignEndpoint):
    gm_writes = True

    @extend_schema(request=Seeded, responses=RolledPatron)
    def post(self, request: Request, id: int) -> Response:
        """Roll a patron with a job. Nothing is kept."""
        sent = self.read(Seeded)
        patron = patrons.roll(self.subject, sent["seed"])
        return Response(self.show(RolledPatron, dict(patron, face=face_of(patron).url, **sent)))


class RollRumour(CampaignEndpoint):
    gm_writes = True

    @extend_schema(request=Seeded, responses=RolledRumour)
    def post(self, request: Request, id: int) -> Response:
        """Roll a rumour. Nothing is kept."""
        sent = self.read(Seeded)
        return Response(self.show(RolledRumour, vars(rumours.roll(self.subject, **sent)) | sent))


class Rumours(CampaignList):
    """The campaign's rumours, newest first. Players get only those that the crew has heard."""

    serializer_class = RumourSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Rumour]:
        return self.me.campaign.rumours.seen_by(self.me)

    @extend_schema(request=NewRumour, responses={201: RumourSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Keep a rumour."""
        rumour = rumours.add(by=self.me, **self.read(NewRumour))
        return created_response(self.show(RumourSerializer, rumour))


class RumourDetail(MemberEndpoint[Rumour]):
    model = Rumour
    serializer_class = RumourSerializer
    has_secrets = True
    gm_writes = True

    def get(self, request: Request, id: int) -> Response:
        """A rumour, as the caller may read it."""
        return Response(self.show(RumourSerializer, self.subject))

    @extend_schema(request=NewRumour)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are given. `heard` tells it to the crew."""
        rumours.edit(rumour=self.subject, by=self.me, **self.read(NewRumour, partial=True))
        return self.get(request, id)

    def delete(self, request: Request, id: int) -> Response:
        """Delete a rumour."""
        rumours.delete(rumour=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("campaigns/<int:id>/patrons/roll/", RollPatron.as_view()),
    path("campaigns/<int:id>/rumours/roll/", RollRumour.as_view()),
    path("campaigns/<int:id>/rumours/", Rumours.as_view()),
    path("rumours/<int:id>/", RumourDetail.as_view()),
]
