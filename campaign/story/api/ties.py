"""The API of ties."""

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, created_response
from campaign.core.forms import max_length_of
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.story.models import Tie
from campaign.story.models.ties import Tieable
from campaign.story.selectors.ties import find
from campaign.story.services import ties

AN_END = "Such as `contact/3`, `character/1`, `world/2` or `job/5`."


class TieSerializer(serializers.ModelSerializer[Tie]):
    source = serializers.CharField(source="source.key", help_text=AN_END)  # type: ignore[assignment]
    target = serializers.CharField(source="target.key", help_text=AN_END)
    secret = serializers.BooleanField(source="is_secret")

    class Meta:
        model = Tie
        fields = ["id", "source", "target", "label", "secret"]


class NewTie(Body):
    source = serializers.CharField(max_length=40, help_text=AN_END)  # type: ignore[assignment]
    target = serializers.CharField(max_length=40, help_text=AN_END)
    label = serializers.CharField(max_length=max_length_of(Tie, "label"))  # type: ignore[assignment]
    secret = serializers.BooleanField(source="is_secret", required=False)

    def validate_source(self, key: str) -> Tieable:
        if found := find(key, self.context["me"]):
            return found
        raise serializers.ValidationError(f"This campaign has no such thing. {AN_END}")

    validate_target = validate_source


class Ties(CampaignList):
    """The ties, oldest first. Players get the public ones between things that they can see."""

    serializer_class = TieSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Tie]:
        return self.me.campaign.ties.seen_by(self.me)

    @extend_schema(request=NewTie, responses={201: TieSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Tie two things together. For a GM."""
        return created_response(self.show(TieSerializer, ties.add(by=self.me, **self.read(NewTie))))


class TieDetail(MemberEndpoint[Tie]):
    model = Tie
    serializer_class = TieSerializer
    has_secrets = True

    def get(self, request: Request, id: int) -> Response:
        """A tie."""
        return Response(self.show(TieSerializer, self.subject))

    @extend_schema(request=NewTie)
    def patch(self, request: Request, id: int) -> Response:
        """Change the fields that are given. For a GM."""
        self.me.require_gm()
        tie = ties.edit(tie=self.subject, by=self.me, **self.read(NewTie, partial=True))
        return Response(self.show(TieSerializer, tie))

    def delete(self, request: Request, id: int) -> Response:
        """Cut it. For a GM."""
        ties.cut(tie=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("campaigns/<int:id>/ties/", Ties.as_view()),
    path("ties/<int:id>/", TieDetail.as_view()),
]
