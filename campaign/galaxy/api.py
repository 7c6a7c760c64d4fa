from typing import Any

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, created_response, validated_body
from campaign.core.forms import max_length_of
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.crews.models import Member
from campaign.galaxy.models import FARTHEST, GM_ONLY, Density, Leg, Sector, World
from campaign.galaxy.services import charting, positions, travelling
from rules.machinations.worlds.aspects import ASPECTS
from rules.machinations.worlds.planets import TYPES
from rules.parsing import Json


class NewSector(Body):
    name = serializers.CharField(max_length=max_length_of(Sector, "name"))
    seed = serializers.CharField(
        max_length=max_length_of(Sector, "seed"),
        default="",
        allow_blank=True,
        help_text="By default, a random one.",
    )
    quadrant = serializers.BooleanField(default=False, help_text="10 × 10 instead of 5 × 5.")
    density = serializers.ChoiceField(Density.choices, default=Density.ORDINARY)


class SectorPosition(Body):
    x = serializers.IntegerField(min_value=-FARTHEST, max_value=FARTHEST, required=False)
    y = serializers.IntegerField(min_value=-FARTHEST, max_value=FARTHEST, required=False)


class SerializerWithSecrets(serializers.ModelSerializer[Any]):
    """A serializer that leaves out its `gm_only` fields for a player."""

    gm_only: tuple[str, ...]

    def to_representation(self, instance: Any) -> Json:
        shown = super().to_representation(instance)
        hidden = () if self.context["me"].is_gm else self.gm_only
        return {name: value for name, value in shown.items() if name not in hidden}


class WorldSerializer(SerializerWithSecrets):
    gm_only = GM_ONLY

    url = serializers.CharField(source="get_absolute_url", read_only=True)
    square = serializers.CharField(read_only=True)
    revealed = serializers.BooleanField(source="is_revealed")
    types = serializers.ListField(
        child=serializers.ChoiceField(TYPES.choices), max_length=len(TYPES)
    )
    law_level = serializers.IntegerField(read_only=True, allow_null=True)

    class Meta:
        model = World
        fields = ["id", "url", "sector", "square", "revealed", *ASPECTS, "law_level"]
        fields += ["price_level", "description", "notes", "throws"]
        read_only_fields = ["sector", "throws"]


class SectorSerializer(SerializerWithSecrets):
    gm_only = ("seed", "full_seed")

    url = serializers.CharField(source="get_absolute_url")
    quadrant = serializers.BooleanField(source="is_quadrant")
    worlds = WorldSerializer(source="seen_worlds", many=True)

    class Meta:
        model = Sector
        fields = ["id", "url", "name", "seed", "full_seed"]
        fields += ["quadrant", "x", "y", "density", "stars", "worlds"]


class LegSerializer(serializers.ModelSerializer[Leg]):
    name = serializers.CharField(source="world.name")

    class Meta:
        model = Leg
        fields = ["id", "at", "world", "name"]


class EndpointWithSecrets(MemberEndpoint[Any]):
    """An API route whose serializer is always told who is asking."""

    def get_serializer_context(self) -> Json:
        return super().get_serializer_context() | {"me": getattr(self, "me", None)}


def _sectors_seen_by(member: Member) -> QuerySet[Sector]:
    """Return the sectors, each with the worlds that this member may see as `seen_worlds`."""
    seen = Prefetch("worlds", World.objects.seen_by(member), to_attr="seen_worlds")
    return member.campaign.sectors.prefetch_related(seen)


class Sectors(EndpointWithSecrets, CampaignList):
    """Every sector, with its stars. A player gets only the revealed worlds, and no seed."""

    serializer_class = SectorSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Sector]:
        return _sectors_seen_by(self.me)

    @extend_schema(request=NewSector, responses={201: SectorSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Roll a sector of hidden worlds. A seed gives the same ones to the same account."""
        sector = charting.create_sector(by=self.me, **self.read(NewSector))
        return created_response(self.show(SectorSerializer, self.get_queryset().get(pk=sector.pk)))


class SectorDetail(EndpointWithSecrets):
    model = Sector
    serializer_class = SectorSerializer
    gm_writes = True

    def get(self, request: Request, id: int) -> Response:
        """A sector. Its `x` and `y` count east and south, in steps of 5 light years."""
        return Response(self.show(SectorSerializer, _sectors_seen_by(self.me).get(pk=id)))

    @extend_schema(request=SectorPosition)
    def patch(self, request: Request, id: int) -> Response:
        """Move a sector, but not onto another. A quadrant covers two steps each way."""
        positions.move(sector=self.subject, by=self.me, **self.read(SectorPosition))
        return self.get(request, id)


class Route(CampaignList):
    """The crew's arrivals, newest first. The first is where the crew is now."""

    serializer_class = LegSerializer

    def get_queryset(self) -> QuerySet[Leg]:
        return self.me.campaign.legs.select_related("world").reverse()


class WorldEndpoint(EndpointWithSecrets):
    model = World
    serializer_class = WorldSerializer
    has_secrets = True
    """With no `gm_writes`, whose 403 would tell a player that a hidden world is there."""

    def world_response(self) -> Response:
        """Answer with the world as it now is."""
        return Response(self.show(WorldSerializer, self.subject))


class WorldDetail(WorldEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """A world. Only a GM gets its `hook`, `notes` and `throws`, or gets it while hidden."""
        return self.world_response()

    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are sent, or reveal or hide the world."""
        self.me.require_gm()
        changes = validated_body(request, WorldSerializer, partial=True)
        is_revealed = changes.pop("is_revealed", None)
        with transaction.atomic():
            charting.edit(world=self.subject, changes=changes, by=self.me)
            if is_revealed:
                charting.reveal(world=self.subject, by=self.me)
            elif is_revealed is not None:
                charting.hide(world=self.subject, by=self.me)
        return self.world_response()


class Travel(WorldEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Move the crew and its craft to a world for free. That reveals it and sets its prices."""
        travelling.travel(world=self.subject, by=self.me)
        return self.world_response()


urlpatterns = [
    path("campaigns/<int:id>/sectors/", Sectors.as_view()),
    path("campaigns/<int:id>/route/", Route.as_view()),
    path("sectors/<int:id>/", SectorDetail.as_view()),
    path("worlds/<int:id>/", WorldDetail.as_view()),
    path("worlds/<int:id>/travel/", Travel.as_view()),
]
