"""The API of starships."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.combat.api.rolls import read_with_dice
from campaign.combat.api.tracker import ChosenMove, OfferedMove, move_as_json
from campaign.core.api import Body, created_response, faults_under, json_body, request_examples
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.fleet.selectors import scenes
from campaign.fleet.services import ships
from campaign.starships.models import FateShip
from campaign.starships.models.ships import LONGEST_FATE_NAME
from rules.errors import refuse
from rules.fleet.ready_made_ships import STOCK
from rules.fleet.ship_design import Design, Sheet
from rules.fleet.skills import TRACKS
from rules.fleet.tables import Tables
from rules.parsing import Json, parse


class Totals(Body):
    stress = serializers.DictField(child=serializers.IntegerField())
    crew_actions = serializers.IntegerField()
    refresh = serializers.IntegerField()
    boosts = serializers.DictField(child=serializers.IntegerField())
    maintenance = serializers.IntegerField()

    def to_representation(self, sheet: Sheet) -> Json:
        return {
            "stress": {key: sheet.tracks[key].boxes.value for key in TRACKS},
            "crew_actions": sheet.crew_actions.value,
            "refresh": sheet.refresh.value,
            "boosts": {key: pool.value for key, pool in sheet.boosts.items()},
            "maintenance": sheet.maintenance().value,
        }


class NewStarship(Body):
    name = serializers.CharField(max_length=LONGEST_FATE_NAME)
    faction = serializers.CharField(max_length=LONGEST_FATE_NAME, required=False, allow_blank=True)
    design = serializers.DictField(help_text="As for `rules/fleet/ships/`.")


class YardMove(ChosenMove):
    """A repair, a payment or another move between battles."""


class StarshipSerializer(serializers.ModelSerializer[FateShip]):
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = FateShip
        fields = ["id", "url", "name", "faction", "design"]


class StarshipCondition(Body):
    """What stays with a ship between battles."""

    boxes = serializers.DictField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="Those that are ticked, by stress track.",
    )
    consequences = serializers.ListField(child=serializers.DictField())
    lost = serializers.ListField(
        child=serializers.CharField(), help_text="The tracks on which it was taken out."
    )
    fate = serializers.IntegerField(help_text="Its fate points.")
    session = serializers.IntegerField(help_text="When they were last topped up.")
    upkeep = serializers.DictField(help_text="This month's maintenance.")


class StarshipStation(Body):
    """A character at one of the ship's skills."""

    skill = serializers.CharField()
    name = serializers.CharField()
    rank = serializers.IntegerField()


class StarshipSheet(StarshipSerializer, Totals):
    """A ship with its totals, its damage and its stations."""

    condition = StarshipCondition()
    stations = StarshipStation(many=True)
    moves = OfferedMove(many=True)

    class Meta(StarshipSerializer.Meta):
        fields = [
            *StarshipSerializer.Meta.fields,
            *("stress", "crew_actions", "refresh", "boosts", "maintenance"),
            *("condition", "stations", "moves"),
        ]


class Calculator(APIView):
    permission_classes = ()

    @extend_schema(
        request=OpenApiTypes.OBJECT,
        responses=Totals,
        examples=request_examples(wren=STOCK["wren"].design.as_json()),
    )
    def post(self, request: Request) -> Response:
        """A starship's totals under the default tables. An illegal design is a 400."""
        sheet = Sheet(parse(Design, json_body(request)), Tables({}))
        refuse(sheet.faults())
        return Response(Totals(sheet).data)


class FleetEndpoint(MemberEndpoint[Any]):
    # A route that is there only in a campaign that has switched the fleet on.

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Answer 404 unless the campaign has switched the fleet on."""
        super().initial(request, *args, **kwargs)
        if not self.me.campaign.has_fleet:
            raise Http404


class Starships(FleetEndpoint, CampaignList):
    """The fleet's ships. Players see only the crew's."""

    serializer_class = StarshipSerializer

    def get_queryset(self) -> QuerySet[FateShip]:
        return self.me.campaign.starships.seen_by(self.me)

    @extend_schema(request=NewStarship, responses={201: StarshipSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Build a ship. Only a GM can give it a faction."""
        sent = self.read(NewStarship)
        with faults_under("design"):
            sent["design"] = parse(Design, sent["design"])
        return created_response(self.show(StarshipSerializer, ships.save(by=self.me, **sent)))


class StarshipEndpoint(FleetEndpoint):
    model = FateShip
    has_secrets = True

    def sheet(self) -> Response:
        """Answer with the ship, in the shape of `StarshipSheet`."""
        vessel = scenes.vessel_of(self.subject)
        return Response(
            self.show(StarshipSerializer, self.subject)
            | self.show(Totals, vessel.sheet)
            | vessel.model_dump(include={"condition", "stations"})
            | {"moves": [move_as_json(move) for move in ships.moves_in_port(vessel, self.me)]}
        )


class StarshipDetail(StarshipEndpoint):
    @extend_schema(responses=StarshipSheet)
    def get(self, request: Request, id: int) -> Response:
        """A ship with its totals and its damage, and the repairs and upkeep that are on offer."""
        return self.sheet()


class StarshipMoves(StarshipEndpoint):
    @extend_schema(request=YardMove, responses=StarshipSheet)
    def post(self, request: Request, id: int) -> Response:
        """Make one of the moves that the ship lists."""
        ships.make_move(ship=self.subject, by=self.me, **read_with_dice(self, YardMove))
        return self.sheet()


urlpatterns = [
    path("rules/fleet/ships/", Calculator.as_view()),
    path("campaigns/<int:id>/starships/", Starships.as_view()),
    path("starships/<int:id>/", StarshipDetail.as_view()),
    path("starships/<int:id>/moves/", StarshipMoves.as_view()),
]
