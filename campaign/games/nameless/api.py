from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.characters.models import Character
from campaign.core.api import Body, created_response, validated_body
from campaign.crews.access import MemberEndpoint
from campaign.games.nameless.services import karma
from campaign.market.serializers import Outcome
from rules.nameless import checks
from rules.nameless.game import Nameless
from rules.nameless.karma import CHANCES, YANG, YIN
from rules.nameless.traits import MOST_DICE
from rules.parsing import parse


def _points_field(most: int) -> serializers.IntegerField:
    """Return the field for a trait's points, which default to none."""
    return serializers.IntegerField(min_value=0, max_value=most, default=0)


class SuccessCheck(Body):
    rating = serializers.IntegerField(min_value=-9999, max_value=9999)
    modifier = serializers.IntegerField(min_value=-9999, max_value=9999, default=0)
    gifted = _points_field(MOST_DICE)
    inept = _points_field(MOST_DICE)
    lucky = _points_field(4)
    unlucky = _points_field(4)
    narcolepsy = _points_field(4)
    no_criticals = serializers.BooleanField(default=False, help_text="As with Bad Odor.")


class CheckOdds(Body):
    target = serializers.IntegerField()
    success = serializers.CharField(help_text="A fraction, criticals included.")
    critical = serializers.CharField()
    fumble = serializers.CharField()
    asleep = serializers.CharField()


class KarmaAward(Body):
    kind = serializers.ChoiceField([YIN, YANG, CHANCES])
    amount = serializers.IntegerField(min_value=-999, max_value=999, default=1)
    reason = serializers.CharField(max_length=80, default="")


class Odds(APIView):
    permission_classes = ()

    @extend_schema(request=SuccessCheck, responses=CheckOdds)
    def post(self, request: Request) -> Response:
        """The exact odds of a success check in The Game With No Name."""
        sent = validated_body(request, SuccessCheck)
        target = sent.pop("rating") + sent.pop("modifier")
        knack = parse(checks.DiceTraits, sent)
        odds = {outcome.name.lower(): each for outcome, each in knack.odds(target).items()}
        return Response(CheckOdds(odds | {"target": target, "success": knack.success(target)}).data)


class Karma(MemberEndpoint[Character]):
    model = Character
    gm_writes = True

    @extend_schema(request=KarmaAward, responses={201: Outcome})
    def post(self, request: Request, id: int) -> Response:
        """In The Game With No Name, award Yin, Yang or Second Chances."""
        if self.me.campaign.game != Nameless.key:
            raise Http404
        entry = karma.award(character=self.subject, by=self.me, **self.read(KarmaAward))
        return created_response({"detail": entry.text})


urlpatterns = [
    path("rules/nameless/odds/", Odds.as_view()),
    path("characters/<int:id>/karma/", Karma.as_view()),
]
