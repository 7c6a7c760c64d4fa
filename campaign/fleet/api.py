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

from campaign.combat.api import NewFight, Rolling, read_dice, shown_move
from campaign.core.api import Body, about, body, created, examples
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.fleet import records
from campaign.fleet.models import LONGEST_NAME, Battle, Ship
from campaign.fleet.selectors.board import Board, Card
from campaign.fleet.services import battles, ships
from rules.errors import refuse
from rules.fleet.ships import Design, Sheet
from rules.fleet.skills import TRACKS
from rules.fleet.stock import STOCK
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
    name = serializers.CharField(max_length=LONGEST_NAME)
    faction = serializers.CharField(max_length=LONGEST_NAME, required=False, allow_blank=True)
    design = serializers.DictField(help_text="As for `rules/fleet/ships/`.")


class YardMove(Rolling):
    move = serializers.SlugField(max_length=80)
    answers = serializers.DictField(required=False, help_text="The rest take their `initial`.")


class BattleMove(YardMove):
    ship = serializers.IntegerField(required=False, allow_null=True)
    after = serializers.IntegerField(required=False, help_text="409 unless it is the battle's.")


class StarshipSerializer(serializers.ModelSerializer[Ship]):
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Ship
        fields = ["id", "url", "name", "faction", "design"]


class BattleSerializer(serializers.ModelSerializer[Battle]):
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Battle
        fields = ["id", "url", "name", "phase"]


class Calculator(APIView):
    permission_classes = ()

    @extend_schema(
        request=OpenApiTypes.OBJECT,
        responses=Totals,
        examples=examples(wren=STOCK["wren"].design.as_json()),
    )
    def post(self, request: Request) -> Response:
        """A starship's totals under the default tables. An illegal design is a 400."""
        sheet = Sheet(parse(Design, body(request)), Tables({}))
        refuse(sheet.faults())
        return Response(Totals(sheet).data)


class FleetEndpoint(MemberEndpoint[Any]):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if not self.me.campaign.has_fleet:
            raise Http404


class Starships(FleetEndpoint, CampaignList):
    """The fleet's ships. Players see only the crew's."""

    serializer_class = StarshipSerializer

    def get_queryset(self) -> QuerySet[Ship]:
        return self.me.campaign.starships.seen_by(self.me)

    @extend_schema(request=NewStarship, responses={201: StarshipSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Build a ship. Only a GM can give it a faction."""
        sent = self.read(NewStarship)
        with about("design"):
            sent["design"] = parse(Design, sent["design"])
        return created(self.show(StarshipSerializer, ships.save(by=self.me, **sent)))


class StarshipEndpoint(FleetEndpoint):
    model = Ship
    has_secrets = True

    def sheet(self) -> Response:
        vessel = records.vessel_of(self.subject)
        return Response(
            self.show(StarshipSerializer, self.subject)
            | self.show(Totals, vessel.sheet)
            | vessel.model_dump(include={"condition", "stations"})
            | {"moves": [*map(shown_move, ships.moves(vessel, self.me))]}
        )


class StarshipDetail(StarshipEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> Response:
        """A ship with its totals and its damage, and the repairs and upkeep that are on offer."""
        return self.sheet()


class StarshipMoves(StarshipEndpoint):
    @extend_schema(request=YardMove, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, id: int) -> Response:
        """Make one of the moves that the ship lists."""
        ships.act(ship=self.subject, by=self.me, **read_dice(self, YardMove))
        return self.sheet()


class Battles(FleetEndpoint, CampaignList):
    """Every battle, newest first. Players see only those that have started."""

    serializer_class = BattleSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Battle]:
        return self.me.campaign.battles.seen_by(self.me).defer("state")

    @extend_schema(request=NewFight, responses={201: BattleSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Prepare a battle. Its moves add the ships and start it."""
        return created(
            self.show(BattleSerializer, battles.prepare(by=self.me, **self.read(NewFight)))
        )


class BattleEndpoint(FleetEndpoint):
    model = Battle
    has_secrets = True

    def board(self) -> Response:
        board = Board(self.subject, records.scene_of(self.subject, self.me))
        return Response(
            self.show(BattleSerializer, self.subject)
            | {
                "after": board.after,
                "exchange": board.exchange,
                "exchange_phase": board.phase,
                "waiting_for": board.waiting and board.waiting.id,
                "prompt": board.prompt,
                "roll": [{"name": each.name, "total": each.value} for each in board.throws],
                "map": board.chart.model_dump(),
                "aspects": [each.model_dump() for each in board.aspects],
                "ships": [*map(_card, board.cards)],
                "moves": [shown_move(each.move) for each in board.moves],
            }
        )


class BattleDetail(BattleEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> Response:
        """The battle as the caller may see it, with the moves that are open to them."""
        return self.board()


class BattleMoves(BattleEndpoint):
    @extend_schema(request=BattleMove, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, id: int) -> Response:
        """Make one of the moves that the battle lists. With no ship, it is one of the GM's."""
        battles.act(battle=self.subject, by=self.me, **read_dice(self, BattleMove))
        return self.board()


class BattleUndo(BattleEndpoint):
    gm_writes = True

    @extend_schema(request=None, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, id: int) -> Response:
        """Take back the battle's last move."""
        battles.undo(battle=self.subject, by=self.me)
        return self.board()


def _card(card: Card) -> Json:
    shown = "id name side zone fate is_up actions pools labels troubles intel"
    return {name: getattr(card, name) for name in shown.split()} | {
        "hull": card.size,
        "ticked": {t.name: [n for n, is_ticked in t.boxes if is_ticked] for t in card.tracks},
        "moves": [shown_move(each.move) for each in (*card.moves, *card.overrides)],
    }


urlpatterns = [
    path("rules/fleet/ships/", Calculator.as_view()),
    path("campaigns/<int:id>/starships/", Starships.as_view()),
    path("starships/<int:id>/", StarshipDetail.as_view()),
    path("starships/<int:id>/moves/", StarshipMoves.as_view()),
    path("campaigns/<int:id>/battles/", Battles.as_view()),
    path("battles/<int:id>/", BattleDetail.as_view()),
    path("battles/<int:id>/moves/", BattleMoves.as_view()),
    path("battles/<int:id>/undo/", BattleUndo.as_view()),
]
