"""The API of exports, of importing a campaign, and of its unclaimed seats."""

from io import BytesIO

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.archive.character_file import export_character
from campaign.archive.models import Import, ImportState
from campaign.archive.services import imports
from campaign.archive.services.exporting import export_campaign
from campaign.characters.models import Character
from campaign.core.api import created_response
from campaign.core.limits import MB
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint, membership
from campaign.crews.api import InvitationSerializer, MemberSerializer, NewInvitation
from campaign.crews.models import Member
from campaign.crews.services import membership as crews
from campaign.dashboard.api import CampaignSerializer

LARGEST_AWAITED = 30 * MB


class Export(CampaignEndpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> Response:
        """The whole campaign, secrets and all, for its GM."""
        return Response(export_campaign(by=self.me))


class ImportSerializer(serializers.ModelSerializer[Import]):
    campaign = serializers.SerializerMethodField(help_text="Its id, once the import is done.")
    faults = serializers.SerializerMethodField(help_text="Why it failed.")

    class Meta:
        model = Import
        fields = ["id", "state", "percent", "campaign", "faults"]

    def get_campaign(self, job: Import) -> int | None:
        return job.campaign_id if job.state == ImportState.DONE else None

    def get_faults(self, job: Import) -> list[str]:
        return [why for _, why in job.faults]


class Imports(APIView):
    @extend_schema(
        request=OpenApiTypes.OBJECT, responses={201: CampaignSerializer, 202: ImportSerializer}
    )
    def post(self, request: Request) -> Response:
        """Make a new campaign from an export, with the caller as its GM.

        A file of over 30 MB is answered at once with a 202. Follow it at `imports/{id}/`.
        """
        assert request.user.is_authenticated
        key = request.headers.get("Idempotency-Key", "")
        job = imports.accept(file=request.stream or BytesIO(), user=request.user, key=key)
        if job.size <= LARGEST_AWAITED:
            imports.finish(job)
            imports.raise_if_failed(job)
            if job.state == ImportState.DONE:
                seat = membership(request.user, job.campaign_id or 0)
                return created_response(CampaignSerializer(seat.campaign).data)
        headers = {"Location": f"/api/v1/imports/{job.pk}/"}
        return Response(ImportSerializer(job).data, status.HTTP_202_ACCEPTED, headers=headers)


class ImportProgress(APIView):
    @extend_schema(responses=ImportSerializer)
    def get(self, request: Request, id: int) -> Response:
        """How far one of the caller's imports has got."""
        job = get_object_or_404(Import, user=request.user.pk, pk=id)
        return Response(ImportSerializer(job).data)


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
        return created_response(InvitationSerializer(invitation).data)


urlpatterns = [
    path("campaigns/import/", Imports.as_view()),
    path("imports/<int:id>/", ImportProgress.as_view()),
    path("campaigns/<int:id>/export/", Export.as_view()),
    path("campaigns/<int:id>/seats/", Seats.as_view()),
    path("characters/<int:id>/export/", CharacterExport.as_view()),
    path("members/<int:id>/invitations/", SeatInvitation.as_view()),
]
