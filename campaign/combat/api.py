from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.combat import dice, records, services
from campaign.combat.board import Board, Row
from campaign.combat.models import Fight, Line, Phase
from campaign.core.api import Body, created
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.crews.real_dice import MOST_FACES
from rules.dice import RealDice
from rules.expressions import MOST_CHARACTERS
from rules.fights.moves import Choice, Move
from rules.parsing import Json


class Rolling(Body):
    dice = serializers.ListField(
        child=serializers.IntegerField(),
        max_length=MOST_FACES,
        required=False,
        help_text="The faces of real dice, in order. With too few, a 400 names the next die.",
    )


class NewRoll(Rolling):
    expression = serializers.CharField(max_length=MOST_CHARACTERS)
    label = serializers.CharField(max_length=80, required=False, allow_blank=True)  # type: ignore[assignment]
    secret = serializers.BooleanField(required=False)


class NewFight(Body):
    name = serializers.CharField(max_length=80, default="", allow_blank=True)


class NewMove(Rolling):
    combatant = serializers.IntegerField(source="who", required=False, allow_null=True)
    move = serializers.SlugField(max_length=80)
    answers = serializers.DictField(required=False, help_text="The rest take their `initial`.")


class Awarding(Body):
    offers = serializers.ListField(
        source="chosen",
        child=serializers.IntegerField(),
        max_length=100,
        required=False,
        help_text="Their places in the fight's `offers`. By default, those that are suggested.",
    )


class LineSerializer(serializers.ModelSerializer[Line]):
    by = serializers.CharField()
    text = serializers.CharField(source="shown")

    class Meta:
        model = Line
        fields = ["id", "at", "by", "text", "total", "is_typed", "fight"]


class FightSerializer(serializers.ModelSerializer[Fight]):
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Fight
        fields = ["id", "url", "name", "phase", "is_awarded"]


class BoardSerializer(FightSerializer):
    """Only for the schema."""

    round = serializers.IntegerField()
    combatants = serializers.ListField(child=serializers.DictField())
    moves = serializers.ListField(child=serializers.DictField())
    offers = serializers.ListField(child=serializers.DictField())

    class Meta(FightSerializer.Meta):
        fields = [*FightSerializer.Meta.fields, "round", "combatants", "moves", "offers"]


def read_dice(view: MemberEndpoint[Any], shape: type[Rolling]) -> Json:
    sent = view.read(shape)
    if "dice" in sent:
        view.me.roll = RealDice(sent.pop("dice"))
    return sent


class Rolls(CampaignList):
    """The table's log, newest first: rolls, and what happened in fights."""

    serializer_class = LineSerializer

    def get_queryset(self) -> QuerySet[Line]:
        return self.me.campaign.lines.read_by(self.me)

    @extend_schema(request=NewRoll, responses={201: LineSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Roll a dice expression, such as `2d6+1d4+2`, `d6 x 100`, `4d6kh3`, `2d6!` or `4dF`."""
        line = dice.roll(by=self.me, **read_dice(self, NewRoll))
        return created(self.show(LineSerializer, self.get_queryset().get(pk=line.pk)))


class Fights(CampaignList):
    """Every fight, newest first. Players see only those that have started."""

    serializer_class = FightSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Fight]:
        return self.me.campaign.fights.seen_by(self.me).defer("state")

    @extend_schema(request=NewFight, responses={201: FightSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Prepare a fight, with the characters who are expected in it."""
        return created(
            self.show(FightSerializer, services.prepare(by=self.me, **self.read(NewFight)))
        )


class FightEndpoint(MemberEndpoint[Fight]):
    model = Fight
    serializer_class = BoardSerializer
    has_secrets = True

    def board(self) -> Response:
        board = Board(fight := self.subject, scene := records.scene_of(fight, self.me))
        is_offering = self.me.is_gm and fight.phase == Phase.OVER and not fight.is_awarded
        return Response(
            self.show(FightSerializer, fight)
            | {
                "round": board.round,
                "combatants": [*map(_combatant, board.rows)],
                "moves": [shown_move(each.move) for each in board.moves],
                "offers": [each._asdict() for each in scene.offers() if is_offering],
            }
        )


class FightDetail(FightEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """The tracker as the caller may see it, with the moves that are open to them."""
        return self.board()


class CombatantDetail(FightEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int, who: int) -> Response:
        """One combatant, with every move that the caller can make for it, in or out of turn."""
        scene = records.scene_of(self.subject, self.me)
        return Response(_combatant(Row(self.subject, scene, services.combatant(scene, who)), True))


class Moves(FightEndpoint):
    @extend_schema(request=NewMove, responses=BoardSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Make one of the moves that the fight lists. With no combatant, it is one of the GM's."""
        services.act(fight=self.subject, by=self.me, **read_dice(self, NewMove))
        return self.board()


class Undo(FightEndpoint):
    gm_writes = True

    @extend_schema(request=None, responses=BoardSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Take back the last move."""
        services.undo(fight=self.subject, by=self.me)
        return self.board()


class Awards(FightEndpoint):
    gm_writes = True

    @extend_schema(request=Awarding, responses=BoardSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Log a finished fight's offers in the open session. It can be done once."""
        services.award(fight=self.subject, by=self.me, **self.read(Awarding))
        return self.board()


def _combatant(row: Row, in_full: bool = False) -> Json:
    shown = ["id", "name", "character", "hostile", "hidden", "is_up", "actions", "fate"]
    shown += ["health", "labels"]
    buttons = [*row.moves, *row.overrides] if in_full or row.is_up else []
    return {name: getattr(row, name) for name in shown} | {
        "life": row.life and row.life._asdict(),
        "moves": [shown_move(each.move) for each in buttons],
    }


def shown_move(move: Move) -> Json:
    asks = [
        {"name": ask.name, "label": ask.label, "initial": ask.initial}
        | ({"options": {o.key: o.label for o in ask.options}} if isinstance(ask, Choice) else {})
        for ask in move.asks
    ]
    return {"key": move.key, "label": move.label, "cost": move.cost, "asks": asks}


urlpatterns = [
    path("campaigns/<int:id>/rolls/", Rolls.as_view()),
    path("campaigns/<int:id>/fights/", Fights.as_view()),
    path("fights/<int:id>/", FightDetail.as_view()),
    path("fights/<int:id>/combatants/<int:who>/", CombatantDetail.as_view()),
    path("fights/<int:id>/moves/", Moves.as_view()),
    path("fights/<int:id>/undo/", Undo.as_view()),
    path("fights/<int:id>/awards/", Awards.as_view()),
]
