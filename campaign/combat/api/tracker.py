"""The API views that fights and fleet battles share. Each subclass documents its own route."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.combat.api.rolls import WithDice, read_with_dice
from campaign.combat.models import Combat
from campaign.combat.selectors.buttons import Button
from campaign.combat.services import tracker, undoing
from campaign.combat.views.tracker import missing_actor_as_404
from campaign.core.api import Body, created_response
from campaign.core.forms import max_length_of
from campaign.crews.access import CampaignList, MemberEndpoint
from rules.fights.moves import Choice, Move
from rules.parsing import Json


class NewFight(Body):
    name = serializers.CharField(
        max_length=max_length_of(Combat, "name"), default="", allow_blank=True
    )


class ChosenMove(WithDice):
    move = serializers.SlugField(max_length=80)
    answers = serializers.DictField(required=False, help_text="The rest take their `initial`.")


class MoveQuestion(Body):
    """Something that a move asks. Its answer goes into `answers`, under its `name`."""

    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    initial = serializers.JSONField(allow_null=True)
    options = serializers.DictField(child=serializers.CharField(), required=False)


class OfferedMove(Body):
    """A move that the caller can make."""

    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    cost = serializers.IntegerField(help_text="In actions.")
    asks = MoveQuestion(many=True)

    def to_representation(self, button: Button) -> Json:
        return move_as_json(button.move)


class CombatList(CampaignList):
    kind: type[Combat]
    serializer_class: Any
    gm_writes = True

    def get_queryset(self) -> QuerySet[Combat]:
        return self.kind.objects.filter(campaign=self.me.campaign).seen_by(self.me).defer("state")

    def post(self, request: Request, id: int) -> Response:
        combat = tracker.prepare(kind=self.kind, by=self.me, **self.read(NewFight))
        return created_response(self.show(self.serializer_class, combat))


class CombatEndpoint(MemberEndpoint[Any]):
    has_secrets = True

    def board(self) -> Response:
        """Answer with the fight or the battle as the caller may see it."""
        raise NotImplementedError


class ShowBoard(CombatEndpoint):
    def get(self, request: Request, id: int) -> Response:
        return self.board()


class MakeMove(CombatEndpoint):
    move_body: type[ChosenMove]

    def post(self, request: Request, id: int) -> Response:
        sent = read_with_dice(self, self.move_body)
        with missing_actor_as_404():
            tracker.make_move(combat=self.subject, by=self.me, **sent)
        return self.board()


class UndoMove(CombatEndpoint):
    gm_writes = True

    def post(self, request: Request, id: int) -> Response:
        undoing.undo(combat=self.subject, by=self.me)
        return self.board()


def move_as_json(move: Move) -> Json:
    """Return a move and its questions in the shape of `OfferedMove`."""
    asks = []
    for ask in move.asks:
        shown = {"name": ask.name, "label": ask.label, "initial": ask.initial}
        if isinstance(ask, Choice):
            shown["options"] = {option.key: option.label for option in ask.options}
        asks.append(shown)
    return {"key": move.key, "label": move.label, "cost": move.cost, "asks": asks}
