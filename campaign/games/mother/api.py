from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api import Body, validated_body
from rules.mother.attack_rolls import Aim
from rules.mother.rolls import Attempt
from rules.parsing import parse


def _word_field(help_text: str) -> serializers.CharField:
    """Return the field for a keyword that can be left out."""
    return serializers.CharField(
        max_length=80, default=None, allow_null=True, allow_blank=True, help_text=help_text
    )


class Shot(Body):
    area = serializers.IntegerField(help_text="The target's width in feet.")
    distance = serializers.FloatField(default=0, help_text="In feet, from edge to edge.")
    size = _word_field("`small` or `large`. Leave it out for a bodily attack.")
    shot = _word_field("`standard`, `burst`, `automatic` or `barrage`. Likewise.")
    pinpoint = serializers.BooleanField(default=False)
    accuracy = serializers.IntegerField(min_value=0, max_value=999)


class ShotOdds(Body):
    target = serializers.IntegerField()
    success = serializers.CharField(help_text="A fraction.")


class Odds(APIView):
    permission_classes = ()

    @extend_schema(request=Shot, responses=ShotOdds)
    def post(self, request: Request) -> Response:
        """The number to hit in Mother, and the exact odds of reaching it."""
        sent = validated_body(request, Shot)
        accuracy = sent.pop("accuracy")
        target = parse(Aim, sent).to_hit.value
        odds = Attempt(target, accuracy, is_attack=True).odds
        return Response(ShotOdds({"target": target, "success": odds}).data)


urlpatterns = [path("rules/mother/odds/", Odds.as_view())]
