from dataclasses import fields
from typing import Any, cast

from django.db.models import QuerySet
from django.http import Http404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api import Body, created_response, validated_body
from campaign.core.forms import max_length_of
from campaign.crews.access import CampaignEndpoint
from campaign.crews.models import Campaign, Member
from campaign.dashboard.forms import MOST_XP
from campaign.dashboard.selectors import search
from campaign.dashboard.selectors.search import find
from campaign.dashboard.services import campaign_setup
from campaign.ledger.services import crew_purse
from campaign.players.models import Player
from rules import money
from rules.catalogue import Entry
from rules.game import coin_of
from rules.registry import BOOKS, DEFAULT, GAMES


class CampaignSerializer(serializers.ModelSerializer[Campaign]):
    url = serializers.CharField(source="get_absolute_url")
    purse = serializers.SerializerMethodField()

    class Meta:
        model = Campaign
        fields = ["id", "url", "name", "game", "purse", "house_rules", "options", "newcomer_xp"]
        fields += ["has_fleet", "has_downtime", "archived_at"]

    def get_purse(self, campaign: Campaign) -> str | None:
        return money.decimal(crew_purse(campaign).balance) if campaign.has_money else None


class NewCampaign(Body):
    name = serializers.CharField(max_length=max_length_of(Campaign, "name"))
    game = serializers.ChoiceField(list(GAMES), default=DEFAULT)


class Settings(Body):
    name = serializers.CharField(max_length=max_length_of(Campaign, "name"), required=False)
    house_rules = serializers.ListField(
        child=serializers.CharField(max_length=80), max_length=100, required=False
    )
    newcomer_xp = serializers.IntegerField(min_value=0, max_value=MOST_XP, required=False)
    options = serializers.DictField(required=False, help_text="The game's own. The rest are kept.")
    has_fleet = serializers.BooleanField(required=False)
    has_downtime = serializers.BooleanField(required=False, help_text="A house rule.")


class EntrySerializer(Body):
    """Each catalogue adds plain fields of its own, such as `price` or `level`."""

    key = serializers.CharField()
    name = serializers.CharField()
    summary = serializers.CharField()
    section = serializers.CharField()
    homebrew = serializers.BooleanField(source="is_homebrew")
    facts = serializers.ListField(child=serializers.CharField())

    def to_representation(self, entry: Entry) -> dict[str, Any]:
        own = {field.name: getattr(entry, field.name) for field in fields(entry)}
        plain = {name: value for name, value in own.items() if isinstance(value, str | int)}
        if "price" in plain:
            plain["price"] = self.context["coin"].as_json(own["price"])
        return plain | super().to_representation(entry)


class HitSerializer(Body):
    title = serializers.CharField()
    detail = serializers.CharField()
    snippet = serializers.CharField()
    url = serializers.CharField()


class GroupSerializer(Body):
    key = serializers.CharField()
    title = serializers.CharField()
    count = serializers.IntegerField()
    hits = HitSerializer(many=True)


class Findings(Body):
    results = GroupSerializer(many=True)


class Campaigns(ListAPIView[Campaign]):
    """The campaigns that the caller is in."""

    serializer_class = CampaignSerializer

    def get_queryset(self) -> QuerySet[Campaign]:
        seats = Member.objects.present().filter(user=self.request.user.pk)
        return Campaign.objects.filter(members__in=seats)

    @extend_schema(request=NewCampaign, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Start a campaign, with the caller as its GM."""
        gm = campaign_setup.start_campaign(
            user=cast(Player, request.user), **validated_body(request, NewCampaign)
        )
        return created_response(CampaignSerializer(gm.campaign).data)


class CampaignDetail(CampaignEndpoint):
    serializer_class = CampaignSerializer
    gm_writes = True

    @extend_schema(request=Settings)
    def patch(self, request: Request, id: int) -> Response:
        """Change its name, its house rules or its game's options."""
        campaign_setup.configure(by=self.me, **self.read(Settings))
        return Response(CampaignSerializer(self.me.campaign).data)

    def get(self, request: Request, id: int) -> Response:
        """A campaign, with what is in the crew purse."""
        return Response(CampaignSerializer(self.subject).data)


class Search(CampaignEndpoint):
    serializer_class = Findings

    @extend_schema(
        parameters=[
            OpenApiParameter("q", description="Every word must be found."),
            OpenApiParameter("in", enum=search.group_keys(), description="One group, at length."),
        ]
    )
    def get(self, request: Request, id: int) -> Response:
        """Search the rules, and whatever the caller may read of the campaign."""
        asked = request.query_params
        groups = find(self.me, asked.get("q", ""), asked.get("in", ""))
        return Response(self.show(Findings, {"results": groups}))


class CampaignRules(CampaignEndpoint):
    @extend_schema(responses=EntrySerializer(many=True))
    def get(self, request: Request, id: int, table: str) -> Response:
        """A catalogue as this campaign has it: with its homebrew, and without what it hides."""
        catalogue = self.me.rules.catalogues.get(table)
        if catalogue is None:
            raise Http404
        context = {"coin": self.me.campaign.coin}
        return Response(EntrySerializer(list(catalogue), many=True, context=context).data)


class Rules(APIView):
    permission_classes = ()

    @extend_schema(responses=EntrySerializer(many=True))
    def get(self, request: Request, system: str, table: str) -> Response:
        """A whole catalogue. The system is a game's key, `encounters` or `fleet`."""
        if table not in BOOKS.get(system, ()):
            raise Http404
        entries = list(BOOKS[system][table])
        coin = coin_of(GAMES[system]) if system in GAMES else money.COINS
        return Response(EntrySerializer(entries, many=True, context={"coin": coin}).data)


urlpatterns = [
    path("campaigns/", Campaigns.as_view()),
    path("campaigns/<int:id>/", CampaignDetail.as_view()),
    path("campaigns/<int:id>/search/", Search.as_view()),
    path("campaigns/<int:id>/rules/<slug:table>/", CampaignRules.as_view()),
    path("rules/<slug:system>/<slug:table>/", Rules.as_view()),
]
