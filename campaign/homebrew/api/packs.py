"""The API of packs."""

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, created_response, raw_body
from campaign.core.limits import LONGEST_NAME
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.homebrew.api.entries import HomebrewImpact
from campaign.homebrew.models import Pack
from campaign.homebrew.pack_file import file_of
from campaign.homebrew.services import pack_imports, publishing
from campaign.homebrew.services.editions import MOST_ENTRIES


class PackSerializer(serializers.ModelSerializer[Pack]):
    class Meta:
        model = Pack
        fields = ["id", "name", "version", "is_own"]


class NewPack(Body):
    name = serializers.CharField(max_length=LONGEST_NAME)
    entries = serializers.ListField(
        child=serializers.CharField(max_length=LONGEST_NAME),
        max_length=MOST_ENTRIES,
        required=False,
        help_text="Keys of homebrew entries.",
    )
    things = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField(), max_length=MOST_ENTRIES),
        required=False,
        help_text="Names, under `wares`, `enemies`, `designs` or `races`.",
    )


class Packs(CampaignList):
    """The packs that the campaign has made or imported, for its GM."""

    serializer_class = PackSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Pack]:
        self.me.require_gm()
        return self.me.campaign.packs.defer("contents")

    @extend_schema(request=NewPack, responses={201: PackSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Make a pack or, with the name of one that was made here, its next version."""
        pack = publishing.publish(by=self.me, **self.read(NewPack))
        return created_response(self.show(PackSerializer, pack))


class PackDetail(MemberEndpoint[Pack]):
    model = Pack

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, id: int) -> Response:
        """A pack's file."""
        self.me.require_gm()
        return Response(file_of(self.subject))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Forget a pack. Its content stays."""
        publishing.forget(pack=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PackLine(Body):
    id = serializers.CharField()
    sort = serializers.CharField()
    name = serializers.CharField()
    fate = serializers.ChoiceField(pack_imports.Fate.values)
    is_taken = serializers.BooleanField()


class PackReport(Body):
    lines = PackLine(many=True)
    impacts = HomebrewImpact(many=True)


TAKE = OpenApiParameter("take", many=True, description="The `id` of a clash for the pack to win.")


class PackImport(CampaignEndpoint):
    gm_writes = True

    @extend_schema(request=OpenApiTypes.OBJECT, responses=PackReport, parameters=[TAKE])
    def post(self, request: Request, id: int) -> Response:
        """Import a pack's file, all or nothing. Where it clashes, the campaign's own stays."""
        take = request.query_params.getlist("take")
        report = pack_imports.import_pack(file=raw_body(request), take=take, by=self.me)
        return Response(self.show(PackReport, report))


class PackPreview(CampaignEndpoint):
    gm_writes = True

    @extend_schema(request=OpenApiTypes.OBJECT, responses=PackReport, parameters=[TAKE])
    def post(self, request: Request, id: int) -> Response:
        """What importing a pack's file would do. Nothing is kept."""
        take = request.query_params.getlist("take")
        report = pack_imports.preview(file=raw_body(request), take=take, by=self.me)
        return Response(self.show(PackReport, report))


urlpatterns = [
    path("campaigns/<int:id>/packs/", Packs.as_view()),
    path("campaigns/<int:id>/packs/import/", PackImport.as_view()),
    path("campaigns/<int:id>/packs/preview/", PackPreview.as_view()),
    path("packs/<int:id>/", PackDetail.as_view()),
]
