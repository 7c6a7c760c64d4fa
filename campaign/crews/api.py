from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api import Body, created_response, validated_body
from campaign.core.rate_limits import secret_link
from campaign.crews.access import CampaignList, MemberEndpoint
from campaign.crews.models import Activity, Invitation, Member, Notice
from campaign.crews.services import membership
from campaign.players.api import Credentials
from campaign.players.services import tokens


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    url = serializers.CharField(source="get_absolute_url")

    class Meta:
        model = Invitation
        fields = ["id", "code", "url", "expires_at", "revoked", "seat"]


class NewInvitation(Body):
    days = serializers.IntegerField(min_value=1, max_value=90, required=False)


class Acceptance(Body):
    campaign = serializers.IntegerField()
    token = serializers.CharField(required=False, help_text="Only for a new account.")


class MemberSerializer(serializers.ModelSerializer[Member]):
    class Meta:
        model = Member
        fields = ["id", "name", "role"]


class ActivitySerializer(serializers.ModelSerializer[Activity]):
    by = serializers.CharField(allow_null=True)

    class Meta:
        model = Activity
        fields = ["id", "at", "by", "text"]


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    class Meta:
        model = Notice
        fields = ["digest", "id", "at", "text", "url"]


class Invitations(CampaignList):
    """Every invitation, for the GM."""

    serializer_class = InvitationSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Invitation]:
        self.me.require_gm()
        return self.subject.invitations.all()

    @extend_schema(request=NewInvitation, responses={201: InvitationSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Make a link that any number of players can join by. It lasts a week by default."""
        invitation = membership.invite(by=self.me, **self.read(NewInvitation))
        return created_response(InvitationSerializer(invitation).data)


class Revocation(MemberEndpoint[Invitation]):
    model = Invitation
    serializer_class = InvitationSerializer

    def delete(self, request: Request, id: int) -> Response:
        """Revoke an invitation. Those who joined by it stay."""
        membership.revoke(invitation=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Accept(APIView):
    permission_classes = ()

    @extend_schema(request=Credentials, responses={201: Acceptance})
    def post(self, request: Request, code: str) -> Response:
        """Join with a new account or, given a token and no body, with one's own."""
        invitation = get_object_or_404(Invitation, code=code)
        answer: dict[str, object] = {"campaign": invitation.campaign_id}
        if request.user.is_authenticated:
            membership.join(invitation=invitation, user=request.user)
        else:
            player = membership.sign_up(
                invitation=invitation, **validated_body(request, Credentials)
            )
            answer["token"] = tokens.issue(player=player, name="Made through the API")
        return created_response(answer)


class Members(CampaignList):
    """Everyone in the campaign, with their roles."""

    serializer_class = MemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return self.subject.members.present()


class ActivityLog(CampaignList):
    """The campaign's log, newest first."""

    serializer_class = ActivitySerializer

    def get_queryset(self) -> QuerySet[Activity]:
        return self.subject.activity.select_related("by")


class Notices(CampaignList):
    """The caller's own notices that they have not dismissed."""

    serializer_class = NoticeSerializer

    def get_queryset(self) -> QuerySet[Notice]:
        return self.me.notices.all()


urlpatterns = [
    path("campaigns/<int:id>/invitations/", Invitations.as_view()),
    path("campaigns/<int:id>/members/", Members.as_view()),
    path("campaigns/<int:id>/activity/", ActivityLog.as_view()),
    path("campaigns/<int:id>/notices/", Notices.as_view()),
    path("invitations/<int:id>/", Revocation.as_view()),
    path("invitations/<slug:code>/accept/", secret_link(Accept.as_view())),
]
