"""The API of the GM's inbox, and of the news."""

from functools import cached_property

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body
from campaign.core.limits import LONGEST_NAME
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.plot.models import Consequence, Headline
from campaign.plot.selectors import previews
from campaign.plot.selectors.setting import usual_fee
from campaign.plot.services import consequences, inbox, planning, threads
from campaign.plot.services.consequences import LONGEST_WORDS


class ConsequenceSerializer(serializers.ModelSerializer[Consequence]):
    title = serializers.CharField(source="words.title")
    text = serializers.CharField(source="words.text")
    news = serializers.CharField(source="words.news", help_text="What players will read.")
    read_aloud = serializers.CharField(source="words.read_aloud")
    cause = serializers.CharField(source="thread.cause")
    kind = serializers.CharField(source="thread.kind")
    stage = serializers.IntegerField(help_text="How many of its thread came before it.")
    state = serializers.CharField(help_text="`waiting`, `accepted`, `dropped` or `withdrawn`.")
    makes = serializers.SerializerMethodField(help_text="What accepting it will make, in words.")
    person = serializers.IntegerField(source="thread.person_id", allow_null=True)

    class Meta:
        model = Consequence
        fields = ["id", "title", "text", "cause", "news", "read_aloud", "kind", "thread", "stage"]
        fields += ["state", "makes", "world", "person", "job", "fight"]

    def get_makes(self, consequence: Consequence) -> list[str]:
        is_waiting = consequence.state == Consequence.State.WAITING
        return list(previews.makes(consequence, self._usual_fee)) if is_waiting else []

    @cached_property
    def _usual_fee(self) -> int:
        return usual_fee(self.context["campaign"])


class NewWords(Body):
    title = serializers.CharField(max_length=LONGEST_NAME, required=False)
    text = serializers.CharField(max_length=LONGEST_WORDS, required=False)
    news = serializers.CharField(max_length=LONGEST_WORDS, required=False, allow_blank=True)
    read_aloud = serializers.CharField(max_length=LONGEST_WORDS, required=False, allow_blank=True)


class AcceptedAll(Body):
    accepted = serializers.IntegerField()
    refusals = serializers.ListField(child=serializers.CharField())


class PlannedSession(Body):
    session = serializers.IntegerField()
    scenes = serializers.ListField(child=serializers.IntegerField(), help_text="Those added.")


class HeadlineSerializer(serializers.ModelSerializer[Headline]):
    class Meta:
        model = Headline
        fields = ["id", "text", "world", "after_session"]


class Consequences(CampaignList):
    """The consequences that wait, the most pressing first. Only for a GM."""

    serializer_class = ConsequenceSerializer

    def get_queryset(self) -> QuerySet[Consequence]:
        self.me.require_gm()
        threads.review(self.me.campaign)
        return self.me.campaign.consequences.waiting()


class ConsequenceEndpoint(MemberEndpoint[Consequence]):
    model = Consequence
    serializer_class = ConsequenceSerializer
    has_secrets = True

    def answer(self) -> Response:
        return Response(self.show(ConsequenceSerializer, self.subject))


class ConsequenceDetail(ConsequenceEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """A consequence, in any state."""
        return self.answer()

    @extend_schema(request=NewWords)
    def patch(self, request: Request, id: int) -> Response:
        """Reword one that waits."""
        consequences.edit(consequence=self.subject, by=self.me, **self.read(NewWords))
        return self.answer()


class Accept(ConsequenceEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Make its person, job, fight and news. A second time is a 409."""
        consequences.accept(consequence=self.subject, by=self.me)
        return self.answer()


class Reroll(ConsequenceEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Propose another version of it."""
        consequences.reroll(consequence=self.subject, by=self.me)
        return self.answer()


class Drop(ConsequenceEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Turn it down, which ends its thread."""
        consequences.drop(consequence=self.subject, by=self.me)
        return self.answer()


class AcceptAll(CampaignEndpoint):
    gm_writes = True

    @extend_schema(request=None, responses=AcceptedAll)
    def post(self, request: Request, id: int) -> Response:
        """Accept everything that waits in the inbox."""
        threads.review(self.me.campaign)
        return Response(self.show(AcceptedAll, inbox.accept_all(by=self.me)))


class PlanNextSession(CampaignEndpoint):
    gm_writes = True

    @extend_schema(request=None, responses=PlannedSession)
    def post(self, request: Request, id: int) -> Response:
        """Turn the winning job and the accepted threads into scenes of the next session."""
        session, added = planning.plan_next_session(by=self.me)
        return Response({"session": session.pk, "scenes": [scene.pk for scene in added]})


class Headlines(CampaignList):
    """The news on the star map, newest first."""

    serializer_class = HeadlineSerializer

    def get_queryset(self) -> QuerySet[Headline]:
        return self.me.campaign.headlines.seen_by(self.me)


class HeadlineDetail(MemberEndpoint[Headline]):
    model = Headline
    serializer_class = HeadlineSerializer
    has_secrets = True
    gm_writes = True

    def delete(self, request: Request, id: int) -> Response:
        """Delete a piece of news."""
        consequences.delete_headline(headline=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("campaigns/<int:id>/consequences/", Consequences.as_view()),
    path("consequences/<int:id>/", ConsequenceDetail.as_view()),
    path("consequences/<int:id>/accept/", Accept.as_view()),
    path("consequences/<int:id>/reroll/", Reroll.as_view()),
    path("consequences/<int:id>/drop/", Drop.as_view()),
    path("campaigns/<int:id>/inbox/accept/", AcceptAll.as_view()),
    path("campaigns/<int:id>/inbox/plan/", PlanNextSession.as_view()),
    path("campaigns/<int:id>/headlines/", Headlines.as_view()),
    path("headlines/<int:id>/", HeadlineDetail.as_view()),
]
