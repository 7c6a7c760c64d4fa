"""The API of fleet battles."""

from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.response import Response

from campaign.combat.api.tracker import (
    ChosenMove,
    CombatEndpoint,
    CombatList,
    MakeMove,
    NewFight,
    OfferedMove,
    ShowBoard,
    UndoMove,
    move_as_json,
)
from campaign.core.api import Body
from campaign.fleet.api.ships import FleetEndpoint
from campaign.fleet.models import Battle
from campaign.fleet.selectors.board import BattleBoard, ShipCard
from campaign.fleet.selectors.scenes import scene_of
from rules.parsing import Json


class BattleMove(ChosenMove):
    ship = serializers.IntegerField(source="actor_id", required=False, allow_null=True)
    after = serializers.IntegerField(required=False, help_text="409 unless it is the battle's.")


class BattleSerializer(serializers.ModelSerializer[Battle]):
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Battle
        fields = ["id", "url", "name", "phase"]


class BattleRoll(Body):
    """One side of the roll that is being settled, or its difficulty."""

    name = serializers.CharField()
    total = serializers.IntegerField()


class BattleZone(Body):
    """A zone that is not plain open space."""

    terrain = serializers.CharField()
    difficulty = serializers.IntegerField()
    aspect = serializers.CharField(allow_blank=True)


class BattleZones(Body):
    """The map. `features` are by zone, such as `B3`."""

    columns = serializers.IntegerField()
    rows = serializers.IntegerField()
    features = serializers.DictField(child=BattleZone())


class BattleAspect(Body):
    """An aspect in play. It `lasts` for the `battle`, the `exchange` or one `use`."""

    text = serializers.CharField(allow_blank=True)
    side = serializers.CharField(allow_blank=True, help_text="Whose its free invokes are.")
    invokes = serializers.IntegerField()
    lasts = serializers.CharField()
    ships = serializers.ListField(child=serializers.CharField())


class BattleShip(Body):
    """A ship in the battle, as far as the caller knows it."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    side = serializers.CharField()
    zone = serializers.CharField()
    fate = serializers.CharField(allow_blank=True, help_text="How it left the battle, if it has.")
    is_up = serializers.BooleanField()
    actions = serializers.IntegerField(allow_null=True, help_text="The free ones that are left.")
    pools = serializers.DictField(child=serializers.IntegerField())
    labels = serializers.ListField(child=serializers.CharField())
    troubles = serializers.ListField(child=serializers.CharField())
    intel = serializers.ListField(child=serializers.CharField())
    hull = serializers.IntegerField()
    ticked = serializers.DictField(child=serializers.ListField(child=serializers.IntegerField()))
    moves = OfferedMove(many=True)


class BattleBoardSerializer(BattleSerializer):
    """A battle as the caller may see it."""

    after = serializers.IntegerField(help_text="How many moves have been made.")
    exchange = serializers.IntegerField(help_text="0 until it starts.")
    exchange_phase = serializers.CharField()
    waiting_for = serializers.IntegerField(allow_null=True, help_text="A ship's id.")
    prompt = serializers.CharField(allow_blank=True)
    roll = BattleRoll(many=True)
    map = BattleZones()
    aspects = BattleAspect(many=True)
    ships = BattleShip(many=True)
    moves = OfferedMove(many=True)

    class Meta(BattleSerializer.Meta):
        fields = [
            *BattleSerializer.Meta.fields,
            *("after", "exchange", "exchange_phase", "waiting_for", "prompt"),
            *("roll", "map", "aspects", "ships", "moves"),
        ]


@extend_schema_view(
    post=extend_schema(
        description="Prepare a battle. Its moves add the ships and start it.",
        request=NewFight,
        responses={201: BattleSerializer},
    )
)
class Battles(FleetEndpoint, CombatList):
    """Every battle, newest first. Players see only those that have started."""

    kind = Battle
    serializer_class = BattleSerializer


class BattleEndpoint(FleetEndpoint, CombatEndpoint):
    model = Battle
    serializer_class = BattleBoardSerializer

    def board(self) -> Response:
        board = BattleBoard(self.subject, scene_of(self.subject, self.me))
        return Response(
            self.show(BattleSerializer, self.subject)
            | {
                "after": board.after,
                "exchange": board.exchange,
                "exchange_phase": board.phase,
                "waiting_for": board.waiting.id if board.waiting else None,
                "prompt": board.prompt,
                "roll": [{"name": each.name, "total": each.value} for each in board.throws],
                "map": board.chart.model_dump(),
                "aspects": [each.model_dump() for each in board.aspects],
                "ships": [_ship_as_json(card) for card in board.cards],
                "moves": [move_as_json(each.move) for each in board.moves],
            }
        )


class BattleDetail(BattleEndpoint, ShowBoard):
    """The battle as the caller may see it, with the moves that are open to them."""


@extend_schema(request=BattleMove)
class BattleMoves(BattleEndpoint, MakeMove):
    """Make one of the moves that the battle lists. With no ship, it is one of the GM's."""

    move_body = BattleMove


@extend_schema(request=None)
class BattleUndo(BattleEndpoint, UndoMove):
    """Take back the battle's last move."""


def _ship_as_json(card: ShipCard) -> Json:
    copied = "id name side zone fate is_up actions pools labels troubles intel"
    return {name: getattr(card, name) for name in copied.split()} | {
        "hull": card.size,
        "ticked": {track.name: track.ticked for track in card.tracks},
        "moves": [move_as_json(each.move) for each in (*card.moves, *card.overrides)],
    }


urlpatterns = [
    path("campaigns/<int:id>/battles/", Battles.as_view()),
    path("battles/<int:id>/", BattleDetail.as_view()),
    path("battles/<int:id>/moves/", BattleMoves.as_view()),
    path("battles/<int:id>/undo/", BattleUndo.as_view()),
]
