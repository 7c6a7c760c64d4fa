"""Voyages in the API."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, MoneyField, created_response
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.crews.models import Member
from campaign.galaxy.models import World
from campaign.market.serializers import CharacterField
from campaign.starships.api.fields import ShipField, WorldField
from campaign.starships.models import Charge, Ship, Voyage
from campaign.starships.models.voyages import HIGHEST_RATE
from campaign.starships.selectors.hold import Hold
from campaign.starships.selectors.trips import Trip, deliveries, offers_house_rule, rates_of
from campaign.starships.services import voyages
from rules.errors import Conflict


class NewVoyage(Body):
    to = WorldField()
    payers = serializers.ListField(
        child=CharacterField(),
        required=False,
        max_length=voyages.MOST_TICKETS,
        help_text="Who shares any fuel and upkeep. Null is the crew purse, which pays by default.",
    )
    at_most = MoneyField(required=False, help_text="Refuse, if fuel and upkeep cost more.")
    overrule = serializers.BooleanField(default=False, help_text="A GM ignores the drive.")


class NewTicket(Body):
    traveller = CharacterField(help_text="Null for a companion.")
    berth = serializers.CharField(max_length=40, help_text="`cryo-berth`, `bunk` or `stateroom`.")
    payer = CharacterField(
        required=False,
        help_text="Null is the crew purse. By default, the traveller.",
    )
    at_most = MoneyField(required=False, help_text="Refuse a higher fare.")


class NewPassage(Body):
    to = WorldField()
    tickets = serializers.ListField(
        child=NewTicket(), default=list, max_length=voyages.MOST_TICKETS
    )


class Confirmation(Body):
    overrule = serializers.BooleanField(default=False, help_text="Ignore the drive.")


class ChargeSerializer(serializers.ModelSerializer[Charge]):
    amount = MoneyField()

    class Meta:
        model = Charge
        fields = ["berth", "traveller", "payer", "amount"]


class VoyageSerializer(serializers.ModelSerializer[Voyage]):
    state = serializers.CharField(help_text=", ".join(Voyage.State.values))
    overruled = serializers.BooleanField(source="is_overruled")
    charges = ChargeSerializer(many=True)

    class Meta:
        model = Voyage
        fields = ["id", "state", "way", "ship", "origin", "to", "takes_crew", "light_years"]
        fields += ["days", "overruled", "charges", "by", "at"]


class TripQuery(Body):
    ship = ShipField(required=False)


class TripSerializer(Body):
    origin = serializers.IntegerField(allow_null=True)
    light_years = serializers.IntegerField(allow_null=True)
    days = serializers.IntegerField()
    takes_crew = serializers.BooleanField()
    obstacle = serializers.CharField(help_text="Why it cannot be made, or empty.")
    drive_fault = serializers.CharField(help_text="A GM may overrule this.")
    cost = MoneyField(help_text="Fuel and upkeep.")
    fares = serializers.DictField(child=MoneyField(), help_text="For one person, by class.")
    deliveries = serializers.ListField(child=serializers.CharField())


class RatesSerializer(Body):
    fuel = MoneyField(required=False, help_text="For each light year, times the Scale.")
    upkeep = MoneyField(required=False, help_text="For each voyage, times the Scale.")
    days = serializers.DecimalField(5, 2, min_value=0, required=False, help_text="Per light year.")

    def validate_fuel(self, amount: int) -> int:
        if not 0 <= amount <= HIGHEST_RATE:
            raise serializers.ValidationError("Send an amount from 0 to 1,000,000.")
        return amount

    validate_upkeep = validate_fuel


def _voyages_seen_by(member: Member) -> QuerySet[Voyage]:
    return Voyage.objects.seen_by(member).prefetch_related("charges")


class ShipVoyages(MemberEndpoint[Ship], ListAPIView[Any]):
    """A ship's voyages and proposals, newest first."""

    model = Ship
    serializer_class = VoyageSerializer

    def get_queryset(self) -> QuerySet[Voyage]:
        return _voyages_seen_by(self.me).filter(ship=self.subject)

    @extend_schema(request=NewVoyage, responses={201: VoyageSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Fly to a world. From a GM it takes effect at once, and from a player it is a proposal."""
        outcome = voyages.set_out(ship=self.subject, by=self.me, **self.read(NewVoyage))
        return created_response(self.show(VoyageSerializer, outcome.voyage))


class Voyages(CampaignList):
    """Every voyage and proposal, newest first."""

    serializer_class = VoyageSerializer

    def get_queryset(self) -> QuerySet[Voyage]:
        return _voyages_seen_by(self.me)

    @extend_schema(request=NewPassage, responses={201: VoyageSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Travel without a ship, paying any fares. From a player it is a proposal."""
        sent = self.read(NewPassage)
        tickets = [
            voyages.Ticket(**{"payer": each["traveller"]} | each) for each in sent["tickets"]
        ]
        outcome = voyages.set_out(to=sent["to"], tickets=tickets, by=self.me)
        return created_response(self.show(VoyageSerializer, outcome.voyage))


class VoyageEndpoint(MemberEndpoint[Voyage]):
    model = Voyage
    serializer_class = VoyageSerializer
    has_secrets = True

    def voyage_response(self) -> Response:
        """Answer with the voyage as it now is."""
        return Response(self.show(VoyageSerializer, self.subject))


class VoyageDetail(VoyageEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """A voyage, with what each purse paid or is to pay."""
        return self.voyage_response()


class Confirm(VoyageEndpoint):
    @extend_schema(request=Confirmation)
    def post(self, request: Request, id: int) -> Response:
        """As a GM, make a proposed voyage. A stale one is refused, and nothing is paid."""
        self.me.require_gm()
        voyages.confirm(voyage=self.subject, by=self.me, **self.read(Confirmation))
        return self.voyage_response()


class Decline(VoyageEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Turn a proposal down as a GM, or withdraw your own."""
        voyages.decline(voyage=self.subject, by=self.me)
        return self.voyage_response()


class Undo(VoyageEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """As a GM, take back the latest voyage and refund it."""
        voyages.undo(voyage=self.subject, by=self.me)
        return self.voyage_response()


class TripTo(MemberEndpoint[World]):
    model = World
    has_secrets = True

    @extend_schema(parameters=[TripQuery], responses=TripSerializer)
    def get(self, request: Request, id: int) -> Response:
        """What a voyage to this world would involve today, in a `ship` or without one."""
        query = TripQuery(data=request.query_params, context=self.get_serializer_context())
        query.is_valid(raise_exception=True)
        ship = query.validated_data.get("ship")
        trip = Trip(self.me.campaign, self.subject, ship)
        as_they_are = ("light_years", "days", "takes_crew", "obstacle", "drive_fault")
        shown = {name: getattr(trip, name) for name in as_they_are} | {
            "origin": trip.origin.pk if trip.origin else None,
            "cost": trip.running_cost.value,
            "fares": {key: fare.price for key, fare in trip.fares.items()},
            "deliveries": deliveries(Hold(ship), self.me).get(trip.to, []) if ship else [],
        }
        return Response(self.show(TripSerializer, shown))


class Rates(CampaignEndpoint):
    serializer_class = RatesSerializer
    gm_writes = True

    def get(self, request: Request, id: int) -> Response:
        """The figures of the house rule `running-costs`, which apply while it is switched on."""
        self._require_house_rule()
        return Response(self.show(RatesSerializer, rates_of(self.subject)))

    def patch(self, request: Request, id: int) -> Response:
        """Change the figures that are sent."""
        self._require_house_rule()
        voyages.set_rates(by=self.me, **self.read(RatesSerializer))
        return self.get(request, id)

    def _require_house_rule(self) -> None:
        if not offers_house_rule(self.subject):
            raise Conflict("This game has no fuel, upkeep or travel time.")


urlpatterns = [
    path("ships/<int:id>/voyages/", ShipVoyages.as_view()),
    path("campaigns/<int:id>/voyages/", Voyages.as_view()),
    path("campaigns/<int:id>/voyage-rates/", Rates.as_view()),
    path("worlds/<int:id>/trip/", TripTo.as_view()),
    path("voyages/<int:id>/", VoyageDetail.as_view()),
    path("voyages/<int:id>/confirm/", Confirm.as_view()),
    path("voyages/<int:id>/decline/", Decline.as_view()),
    path("voyages/<int:id>/undo/", Undo.as_view()),
]
