"""The API for cargo and passengers."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, created_response
from campaign.core.forms import max_length_of
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.market.serializers import CharacterField, Outcome
from campaign.starships.api.fields import ShipField, TonsField, WorldField
from campaign.starships.api.ships import ShipEndpoint
from campaign.starships.forms.hold import MOST_PASSENGERS
from campaign.starships.models import Cargo, Passengers
from campaign.starships.services import hold


class LoadSerializer(Body):
    id = serializers.IntegerField()
    ship = serializers.IntegerField(source="ship_id", allow_null=True)
    name = serializers.CharField()
    destination = serializers.SerializerMethodField()
    overruled = serializers.BooleanField(source="is_overruled")

    def get_destination(self, load: Cargo | Passengers) -> int | None:
        world = load.destination_for(self.context["me"])
        return world.pk if world else None


class CargoSerializer(LoadSerializer):
    tons = TonsField(source="kilograms")
    owner = serializers.IntegerField(source="keeper.pk", allow_null=True)
    consignee = serializers.CharField()
    contraband = serializers.BooleanField(source="is_contraband")


class PassengersSerializer(LoadSerializer):
    count = serializers.IntegerField()


class Loading(Body):
    overrule = serializers.BooleanField(required=False, help_text="For a GM: ignores the limit.")


class NewLoad(Loading):
    name = serializers.CharField(max_length=max_length_of(Cargo, "name"))
    destination = WorldField(required=False, allow_null=True)


class NewCargo(NewLoad):
    tons = TonsField(source="kilograms")
    owner = CharacterField(required=False)
    consignee = serializers.CharField(
        max_length=max_length_of(Cargo, "consignee"), required=False, allow_blank=True
    )
    contraband = serializers.BooleanField(source="is_contraband", required=False)


class CargoChanges(NewCargo):
    ship = ShipField(allow_null=True, help_text="Null leaves it ashore.")


class NewPassengers(NewLoad):
    count = serializers.IntegerField(min_value=1, max_value=MOST_PASSENGERS, default=1)


class Emptying(Loading):
    to = ShipField(allow_null=True, help_text="Null for ashore.")


class AllCargo(CampaignList):
    """Every lot of cargo. One with no ship has been left ashore."""

    serializer_class = CargoSerializer

    def get_queryset(self) -> QuerySet[Cargo]:
        return self.me.campaign.cargo.select_related("owner", "destination")


class ShipCargo(ShipEndpoint, ListAPIView[Any]):
    """The lots in a ship's hold."""

    serializer_class = CargoSerializer

    def get_queryset(self) -> QuerySet[Cargo]:
        return self.subject.cargo.select_related("owner", "destination")

    @extend_schema(request=NewCargo, responses={201: CargoSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Load a lot. One that does not fit is a 409, with the figures."""
        lot = hold.load_cargo(ship=self.subject, by=self.me, **self.read(NewCargo))
        return created_response(self.show(CargoSerializer, lot))


class Lot(MemberEndpoint[Cargo]):
    model = Cargo
    serializer_class = CargoSerializer

    @extend_schema(request=CargoChanges)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are sent."""
        sent = self.read(CargoChanges, partial=True)
        lot = hold.edit_cargo(lot=self.subject, by=self.me, **sent)
        return Response(self.show(CargoSerializer, lot))

    def delete(self, request: Request, id: int) -> Response:
        """Deliver a lot, or be rid of it."""
        hold.hand_over(load=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ShipPassengers(ShipEndpoint, ListAPIView[Any]):
    """The parties of passengers aboard a ship."""

    serializer_class = PassengersSerializer

    def get_queryset(self) -> QuerySet[Passengers]:
        return self.subject.passengers.select_related("destination")

    @extend_schema(request=NewPassengers, responses={201: PassengersSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Take a party aboard. Too few berths is a 409, with the figures."""
        party = hold.book_passengers(ship=self.subject, by=self.me, **self.read(NewPassengers))
        return created_response(self.show(PassengersSerializer, party))


class Party(ShipEndpoint):
    serializer_class = PassengersSerializer

    def delete(self, request: Request, id: int, party: int) -> Response:
        """Let a party of passengers off the ship."""
        hold.hand_over(load=get_object_or_404(self.subject.passengers, pk=party), by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Empty(ShipEndpoint):
    @extend_schema(request=Emptying, responses=Outcome)
    def post(self, request: Request, id: int) -> Response:
        """Move everything aboard to another ship or ashore, as before a sale."""
        self.subject.item.require_control(self.me)
        return Response(
            {"detail": hold.empty(ship=self.subject, by=self.me, **self.read(Emptying))}
        )


urlpatterns = [
    path("campaigns/<int:id>/cargo/", AllCargo.as_view()),
    path("ships/<int:id>/cargo/", ShipCargo.as_view()),
    path("lots/<int:id>/", Lot.as_view()),
    path("ships/<int:id>/passengers/", ShipPassengers.as_view()),
    path("ships/<int:id>/passengers/<int:party>/", Party.as_view()),
    path("ships/<int:id>/empty/", Empty.as_view()),
]
