"""The API for ships and their logs."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, MoneyField, created_response
from campaign.core.forms import max_length_of
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.starships.api.fields import TonsField, WorldField
from campaign.starships.forms.hold import MOST_PASSENGERS
from campaign.starships.models import LogLine, Ship
from campaign.starships.selectors.hold import Hold
from campaign.starships.selectors.log import Entry, log_of
from campaign.starships.selectors.places import world_of
from campaign.starships.services import hold, identity, log, voyages
from rules.parsing import Json


class Room(Body):
    capacity = serializers.IntegerField()
    used = serializers.IntegerField()


class Tonnage(Body):
    capacity = TonsField()
    used = TonsField()


class HitPoints(Body):
    current = serializers.IntegerField()
    maximum = serializers.IntegerField()


class StationSerializer(Body):
    role = serializers.CharField()
    turret = serializers.IntegerField(help_text="A gunner's gun, from 1, or 0 for any.")
    name = serializers.CharField(source="__str__")
    character = serializers.IntegerField(source="character_id", allow_null=True)


class ShipSerializer(Body):
    """Writes a ship from its `Hold`."""

    id = serializers.IntegerField(source="ship.pk")
    item = serializers.IntegerField(source="ship.pk", help_text="Its title deed.")
    url = serializers.CharField(source="ship.get_absolute_url")
    name = serializers.CharField(source="ship.item.name")
    kind = serializers.CharField(source="sheet.goods.kind")
    registry = serializers.CharField(source="ship.registry")
    motto = serializers.CharField(source="ship.motto")
    quirks = serializers.CharField(source="ship.quirks")
    world = serializers.SerializerMethodField()
    picture = serializers.CharField(source="ship.picture.url", help_text="The address of an SVG.")
    hit_points = HitPoints(source="ship.hull")
    repair_credit = MoneyField(source="ship.repair_credit", help_text="Off the yard’s next bill.")
    hold = Tonnage(source="tons", help_text="In tons.")
    bay = Room()
    berths = Room()
    stations = serializers.SerializerMethodField()

    def get_world(self, aboard: Hold) -> int | None:
        world = world_of(aboard.ship)
        return world.pk if world else None

    @extend_schema_field(StationSerializer(many=True))
    def get_stations(self, aboard: Hold) -> Any:
        manned = aboard.ship.stations.manned().select_related("character", "retainer")
        return StationSerializer(manned, many=True).data


def _text(field: str) -> serializers.CharField:
    return serializers.CharField(max_length=max_length_of(Ship, field), allow_blank=True)


class ShipChanges(Body):
    name = serializers.CharField(max_length=identity.LONGEST_NAME)
    registry = _text("registry")
    motto = _text("motto")
    quirks = _text("quirks")
    world = WorldField(allow_null=False, help_text="For a GM: puts it there, with no voyage.")
    berths = serializers.IntegerField(
        min_value=0, max_value=MOST_PASSENGERS, allow_null=True, help_text="For a GM."
    )


class LogEntry(Body):
    id = serializers.IntegerField(allow_null=True, help_text="Null for a line from the ledger.")
    kind = serializers.CharField()
    text = serializers.CharField()
    at = serializers.DateTimeField(allow_null=True)
    by = serializers.CharField()


class NewLogEntry(Body):
    text = serializers.CharField(max_length=max_length_of(LogLine, "text"))


class Ships(CampaignList):
    """Every ship and vehicle of the campaign's game. The Fate fleet's are under `starships/`."""

    serializer_class = ShipSerializer

    def get_queryset(self) -> QuerySet[Ship]:
        return self.me.campaign.ships.select_related("item", "world")

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return [Hold(ship) for ship in super().paginate_queryset(queryset) or ()]


class ShipEndpoint(MemberEndpoint[Ship]):
    model = Ship


class ShipDetail(ShipEndpoint):
    serializer_class = ShipSerializer

    def get(self, request: Request, id: int) -> Response:
        """A ship or a vehicle. Its design, wear, owner and loan are its item's."""
        return Response(self.show(ShipSerializer, Hold(self.subject)))

    @extend_schema(request=ShipChanges)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are sent. A new name reaches its item and its loan."""
        ship = self.subject
        ship.item.require_control(self.me)
        sent: Json = self.read(ShipChanges, partial=True)
        with transaction.atomic():
            if "world" in sent:
                voyages.place(ship=ship, world=sent.pop("world"), by=self.me)
            if "berths" in sent:
                hold.set_berths(ship=ship, berths=sent.pop("berths"), by=self.me)
            identity.edit(ship=ship, by=self.me, **sent)
        return self.get(request, id)


class Log(ShipEndpoint, ListAPIView[Any]):
    """A ship's log, newest first."""

    serializer_class = LogEntry

    def get_queryset(self) -> Any:
        return log_of(self.subject)

    @extend_schema(request=NewLogEntry, responses={201: LogEntry})
    def post(self, request: Request, id: int) -> Response:
        """Add a line of your own."""
        line = log.add_note(ship=self.subject, by=self.me, **self.read(NewLogEntry))
        return created_response(self.show(LogEntry, Entry.of(line)))


urlpatterns = [
    path("campaigns/<int:id>/ships/", Ships.as_view()),
    path("ships/<int:id>/", ShipDetail.as_view()),
    path("ships/<int:id>/log/", Log.as_view()),
]
