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
)
from campaign.combat.models import Phase
from campaign.core.api import Body
from campaign.fleet.api.ships import FleetEndpoint
from campaign.fleet.models import Battle
from campaign.fleet.selectors.board import BattleBoard
from campaign.fleet.selectors.scenes import scene_of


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
    total = serializers.IntegerField(source="value")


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
    hull = serializers.IntegerField(source="size")
    ticked = serializers.DictField(child=serializers.ListField(child=serializers.IntegerField()))
    moves = OfferedMove(source="moves_and_overrides", many=True)


class BattleBoardSerializer(Body):
    """A battle as the caller may see it."""

    id = serializers.IntegerField(source="battle.pk")
    url = serializers.CharField(source="battle.get_absolute_url")
    name = serializers.CharField(source="battle.name")
    phase = serializers.ChoiceField(Phase.choices, source="battle.phase")
    after = serializers.IntegerField(help_text="How many moves have been made.")
    exchange = serializers.IntegerField(help_text="0 until it starts.")
    exchange_phase = serializers.CharField(source="phase")
    waiting_for = serializers.IntegerField(source="waiting.id", allow_null=True)
    prompt = serializers.CharField(allow_blank=True)
    roll = BattleRoll(source="throws", many=True)
    map = BattleZones(source="chart")
    aspects = BattleAspect(many=True)
    ships = BattleShip(source="cards", many=True)
    moves = OfferedMove(many=True)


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
        """Answer with the battle as the caller may see it."""
        board = BattleBoard(self.subject, scene_of(self.subject, self.me))
        return Response(self.show(BattleBoardSerializer, board))


class BattleDetail(BattleEndpoint, ShowBoard):
    """The battle as the caller may see it, with the moves that are open to them."""


@extend_schema(request=BattleMove)
class BattleMoves(BattleEndpoint, MakeMove):
    """Make one of the moves that the battle lists. With no ship, it is one of the GM's."""

    move_body = BattleMove


@extend_schema(request=None)
class BattleUndo(BattleEndpoint, UndoMove):
    """Take back the battle's last move."""


urlpatterns = [
    path("campaigns/<int:id>/battles/", Battles.as_view()),
    path("battles/<int:id>/", BattleDetail.as_view()),
    path("battles/<int:id>/moves/", BattleMoves.as_view()),
    path("battles/<int:id>/undo/", BattleUndo.as_view()),
]
