"""The API that brings a character over from another campaign."""

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.archive.models import Newcomer
from campaign.archive.services import newcomers
from campaign.characters.serializers import CharacterSerializer
from campaign.core.api import created_response, raw_body
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.crews.lock import locked


class NewcomerSerializer(serializers.ModelSerializer[Newcomer]):
    class Meta:
        model = Newcomer
        fields = ["id", "name", "sender"]


class CharacterImport(CampaignEndpoint):
    @extend_schema(
        request=OpenApiTypes.OBJECT, responses={201: CharacterSerializer, 202: NewcomerSerializer}
    )
    def post(self, request: Request, id: int) -> Response:
        """Take a character's export. A GM's joins at once, and a player's waits for a GM."""
        file = raw_body(request)
        with locked(self.me.campaign):
            newcomer = newcomers.send(file=file, by=self.me)
            if not self.me.is_gm:
                return Response(self.show(NewcomerSerializer, newcomer), status.HTTP_202_ACCEPTED)
            character = newcomers.accept(newcomer=newcomer, player=self.me, by=self.me)
        return created_response(self.show(CharacterSerializer, character))


class Newcomers(CampaignList):
    """The imported characters that wait for a GM. A player gets only their own."""

    serializer_class = NewcomerSerializer

    def get_queryset(self) -> QuerySet[Newcomer]:
        return self.me.campaign.newcomers.seen_by(self.me).defer("file")


class NewcomerSheet(MemberEndpoint[Newcomer]):
    model = Newcomer

    @extend_schema(responses=CharacterSerializer)
    def get(self, request: Request, id: int) -> Response:
        """For a GM: the character as it would be once accepted. Its ids mean nothing yet."""
        self.me.require_gm()
        with newcomers.tried(self.subject, self.me) as (character, _):
            return Response(self.show(CharacterSerializer, character))


class NewcomerDetail(MemberEndpoint[Newcomer]):
    model = Newcomer
    has_secrets = True

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Turn it away, or withdraw it."""
        newcomers.decline(newcomer=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class AcceptNewcomer(MemberEndpoint[Newcomer]):
    model = Newcomer
    gm_writes = True

    @extend_schema(request=None, responses={201: CharacterSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Add it to the crew, played by whoever sent it if they are still here."""
        player = self.me.campaign.members.present().filter(pk=self.subject.sender_id).first()
        character = newcomers.accept(newcomer=self.subject, player=player, by=self.me)
        return created_response(self.show(CharacterSerializer, character))


urlpatterns = [
    path("campaigns/<int:id>/characters/import/", CharacterImport.as_view()),
    path("campaigns/<int:id>/newcomers/", Newcomers.as_view()),
    path("newcomers/<int:id>/", NewcomerDetail.as_view()),
    path("newcomers/<int:id>/sheet/", NewcomerSheet.as_view()),
    path("newcomers/<int:id>/accept/", AcceptNewcomer.as_view()),
]
