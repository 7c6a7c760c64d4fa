"""The API of rolls on a campaign's own tables."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.combat.api.rolls import LineSerializer, WithDice, read_with_dice
from campaign.core.api import created_response
from campaign.homebrew.api.entries import OwnEntryEndpoint
from campaign.homebrew.services.rolling import roll_table


class TableRoll(WithDice):
    secret = serializers.BooleanField(required=False)


class OwnTableRolls(OwnEntryEndpoint):
    @extend_schema(request=TableRoll, responses={201: LineSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Roll on an entry of the kind `table`, into the table's log."""
        line, _ = roll_table(key=self.subject.key, by=self.me, **read_with_dice(self, TableRoll))
        read = self.me.campaign.lines.read_by(self.me).get(pk=line.pk)
        return created_response(self.show(LineSerializer, read))


urlpatterns = [path("homebrew/<int:id>/rolls/", OwnTableRolls.as_view())]
