"""The API of the book's entries that a campaign hides."""

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body
from campaign.crews.access import CampaignEndpoint
from campaign.crews.lock import locked
from campaign.homebrew.services import editions


class HiddenKeys(Body):
    hidden = serializers.ListField(child=serializers.CharField(max_length=80), max_length=500)


class HiddenEntries(CampaignEndpoint):
    serializer_class = HiddenKeys
    gm_writes = True

    def get(self, request: Request, id: int, table: str) -> Response:
        """The keys of the book's entries that are hidden in this catalogue."""
        if table not in self.me.rules.hideable:
            raise Http404
        return Response({"hidden": sorted(editions.hidden_in(self.me.campaign, table))})

    @extend_schema(request=HiddenKeys)
    def put(self, request: Request, id: int, table: str) -> Response:
        """Hide exactly these. Whoever has one keeps it."""
        if table not in self.me.rules.hideable:
            raise Http404
        hidden = {*self.read(HiddenKeys)["hidden"]}
        with locked(self.me.campaign) as campaign:
            shown = editions.hidden_in(campaign, table) - hidden
            editions.hide(catalogue=table, hidden=hidden, shown=shown, by=self.me)
        return self.get(request, id, table)


urlpatterns = [path("campaigns/<int:id>/rules/<slug:table>/hidden/", HiddenEntries.as_view())]
