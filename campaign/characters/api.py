from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.characters.models import Character, Revision
from campaign.characters.serializers import (
    CharacterSerializer,
    Edit,
    HandOver,
    NewCharacter,
    NewFace,
    PoolChange,
    RevisionSerializer,
)
from campaign.characters.services import changing_player, health, portraits, revisions
from campaign.core.api import created_response, faults_under
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.crews.models import Member
from rules.errors import Fault, Invalid


class Characters(CampaignList):
    """The campaign's characters, the dead and the retired included."""

    serializer_class = CharacterSerializer

    def get_queryset(self) -> QuerySet[Character]:
        return self.subject.characters.kept().with_sheets()

    @extend_schema(request=NewCharacter, responses={201: CharacterSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Make a character, played by the caller. The server rolls what the build leaves out."""
        sent = self.read(NewCharacter)
        with faults_under("build"):
            character = revisions.create(by=self.me, player=self.me, **sent)
        return created_response(self.get_serializer(character).data)


class CharacterEndpoint(MemberEndpoint[Character]):
    model = Character
    serializer_class: type[serializers.Serializer[Character]] = CharacterSerializer

    def character_response(self) -> Response:
        """Answer with the character as it now is."""
        character = get_object_or_404(self.me.campaign.characters.kept(), pk=self.subject.pk)
        return Response(self.get_serializer(character).data)


class CharacterDetail(CharacterEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """A character, with its inventory and every total on its sheet."""
        return self.character_response()

    @extend_schema(request=Edit)
    def patch(self, request: Request, id: int) -> Response:
        """Rename the character or replace its build, as when making level-up choices."""
        self.subject.require_control(self.me)
        sent = {"build": self.subject.build, "based_on": self.subject.current.number}
        sent |= self.read(Edit)
        with faults_under("build"):
            revisions.revise(character=self.subject, by=self.me, **sent)  # type: ignore[arg-type]
        return self.character_response()


class PlayedBy(CharacterEndpoint):
    gm_writes = True

    @extend_schema(request=HandOver)
    def put(self, request: Request, id: int) -> Response:
        """Hand the character to another member, or to nobody."""
        wanted = self.read(HandOver)["player"]
        member = self.me.campaign.members.present().filter(pk=wanted).first()
        if wanted is not None and not member:
            raise Invalid(Fault("player", f"This campaign has no member {wanted}."))
        changing_player.hand_over(character=self.subject, to=member, by=self.me)
        return self.character_response()


class DrawnFace(CharacterEndpoint):
    @extend_schema(request=NewFace)
    def put(self, request: Request, id: int) -> Response:
        """Choose another drawn face, by its seed. An uploaded picture is still shown instead."""
        self.subject.require_control(self.me)
        portraits.set_face(character=self.subject, seed=self.read(NewFace)["seed"], by=self.me)
        return self.character_response()


class Pools(CharacterEndpoint):
    @extend_schema(request=PoolChange)
    def post(self, request: Request, id: int) -> Response:
        """Take or heal damage, or spend or regain other points."""
        self.subject.require_control(self.me)
        sent = self.read(PoolChange)
        changes = {sent["pool"]: sent["change"]}
        health.change_pools(character=self.subject, changes=changes, by=self.me)
        return self.character_response()


class Revisions(MemberEndpoint[Character], ListAPIView[Revision]):
    """Every build that the character has had."""

    model = Character
    serializer_class = RevisionSerializer

    def get_queryset(self) -> QuerySet[Revision]:
        return self.subject.revisions.select_related("by")


class Removal(MemberEndpoint[Member]):
    model = Member

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Remove a member, or leave. Their characters stay with the crew."""
        changing_player.remove_member(member=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("campaigns/<int:id>/characters/", Characters.as_view()),
    path("characters/<int:id>/", CharacterDetail.as_view()),
    path("characters/<int:id>/player/", PlayedBy.as_view()),
    path("characters/<int:id>/face/", DrawnFace.as_view()),
    path("characters/<int:id>/pools/", Pools.as_view()),
    path("characters/<int:id>/revisions/", Revisions.as_view()),
    path("members/<int:id>/", Removal.as_view()),
]
