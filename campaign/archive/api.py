from io import BytesIO

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.api import created
from campaign.archive.character import export_character
from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.bridge.api import CampaignSerializer
from campaign.characters.models import Character
from campaign.crews import services as crews
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.crews.api import InvitationSerializer, MemberSerializer, NewInvitation
from campaign.crews.models import Member


class Export(CampaignEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> Response:
        """The whole campaign, secrets and all, for its GM."""
        return Response(export_campaign(by=self.me))


class Import(APIView):
    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: CampaignSerializer})
    def post(self, request: Request) -> Response:
        """Make a new campaign from an export, with the caller as its GM."""
        assert request.user.is_authenticated
        gm = import_campaign(file=request.stream or BytesIO(), user=request.user)
        return created(CampaignSerializer(gm.campaign).data)


class CharacterExport(MemberEndpoint[Character]):
    model = Character

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> Response:
        """A character with its history and statements, for its player or the GM."""
        return Response(export_character(character=self.subject, by=self.me))


class Seats(CampaignList):
    """The imported seats that nobody has claimed, for the GM."""

    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        self.me.require_gm()
        return self.subject.members.vacant()


class SeatInvitation(MemberEndpoint[Member]):
    model = Member
    gm_writes = True

    @extend_schema(request=NewInvitation, responses={201: InvitationSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Make a link by which one person claims this seat and its characters."""
        invitation = crews.invite(by=self.me, seat=self.subject, **self.read(NewInvitation))
        return created(InvitationSerializer(invitation).data)


urlpatterns = [
    path("campaigns/import/", Import.as_view()),
    path("campaigns/<int:id>/export/", Export.as_view()),
    path("campaigns/<int:id>/seats/", Seats.as_view()),
    path("characters/<int:id>/export/", CharacterExport.as_view()),
    path("members/<int:id>/invitations/", SeatInvitation.as_view()),
]
