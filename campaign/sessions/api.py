from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_serializer
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import Body, MomentField, MoneyField, body, created, examples
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.market.serializers import CharacterField, FoundItem
from campaign.sessions import hooks, tasks
from campaign.sessions.models import Answer, Award, Division, Reply, Session, Share
from campaign.sessions.services import awards, evaporation, fight_awards, planning, replies, reports
from campaign.sessions.services.payout import Line
from rules.parsing import Json


class Failure(Body):
    tries = serializers.IntegerField(source="failures")
    reason = serializers.CharField(source="failure")
    next_try = serializers.DateTimeField(source="retry_at")


class SessionSerializer(serializers.ModelSerializer[Session]):
    url = serializers.CharField(source="get_absolute_url")
    attending = serializers.SerializerMethodField()
    shore_leave_ends = serializers.DateTimeField(source="deadline", allow_null=True)
    stuck = serializers.BooleanField(source="is_stuck", help_text="Its step keeps failing.")
    failure = serializers.SerializerMethodField(help_text="For a GM, while it is stuck.")

    class Meta:
        model = Session
        fields = [
            *("id", "url", "campaign", "title", "state", "number", "planned_for", "attending"),
            *("ending", "continued", "ended_at", "shore_leave_ends", "closed_at", "recap"),
            *("stuck", "failure"),
        ]

    def get_attending(self, session: Session) -> list[int]:
        return [each.character_id for each in session.attendances.all()]

    @extend_schema_field(Failure(allow_null=True))
    def get_failure(self, session: Session) -> Json | None:
        return Failure(session).data if session.is_stuck and self.context["me"].is_gm else None


class AwardSerializer(serializers.ModelSerializer[Award]):
    class Meta:
        model = Award
        fields = ["id", "label", "data", "item"]


class ReplySerializer(serializers.ModelSerializer[Reply]):
    name = serializers.CharField(source="member.name")

    class Meta:
        model = Reply
        fields = ["member", "name", "answer", "outdated"]


class Answering(Body):
    answer = serializers.ChoiceField(Answer.choices)


class Plan(Body):
    title = serializers.CharField(max_length=120)
    attending = serializers.ListField(child=CharacterField(allow_null=False), max_length=100)
    planned_for = MomentField(required=False)


class Replan(Plan):
    title = serializers.CharField(max_length=120, required=False)
    attending = serializers.ListField(
        child=CharacterField(allow_null=False), max_length=100, required=False
    )


class ShareOf(Body):
    character = serializers.IntegerField()
    attended = serializers.BooleanField(required=False, help_text="Adds or removes them.")
    xp = serializers.ChoiceField(Share.choices, source="xp_share", required=False)
    loot = serializers.ChoiceField(Share.choices, source="loot_share", required=False)
    amount = MoneyField(source="loot_by_hand", required=False, help_text="If divided by hand.")


class Correction(Body):
    """Also takes the game's own fields: for Machinations, `hours` and `outcome`."""

    division = serializers.ChoiceField(Division.choices, default="")
    loans_first = serializers.BooleanField(
        default=None, allow_null=True, help_text="Pay the crew's loans before dividing the loot."
    )
    shares = serializers.ListField(child=ShareOf(), default=list, max_length=100)
    add = serializers.ListField(child=serializers.DictField(), default=list, max_length=100)
    strike = serializers.ListField(child=serializers.IntegerField(), default=list, max_length=500)
    take_back_levels = serializers.BooleanField(
        default=False, help_text="In a correction: roll back the levels that are no longer earned."
    )


class Deadline(Body):
    shore_leave_ends = MomentField()


@extend_schema_serializer(examples=examples(win={"hours": 2.5, "outcome": "win"}))
class Ending(Correction):
    """Also takes the game's own fields: for Machinations, `hours` and `outcome`."""

    shore_leave_ends = MomentField(default=None)
    continued = serializers.BooleanField(default=False)
    deaths = serializers.ListField(
        child=CharacterField(allow_null=False),
        default=list,
        max_length=100,
        help_text="Which of the preview's `unrecorded_deaths` to record. The crew inherits.",
    )
    fights = serializers.ListField(
        child=serializers.IntegerField(),
        default=list,
        max_length=100,
        help_text="Which of the preview's `unawarded` fights to award, as each suggests.",
    )


class PayoutLine(Body):
    character = serializers.IntegerField(source="character.pk")
    xp = serializers.IntegerField(source="xp.value")
    loot = MoneyField()
    level = serializers.SerializerMethodField()

    def get_level(self, line: Line) -> int | None:
        return line.level if line.character.campaign.rules.levels else None


class Preview(Body):
    lines = PayoutLine(many=True)
    to_crew = MoneyField()
    refusal = serializers.CharField(help_text="Why a correction would be refused, or empty.")
    unrecorded_deaths = serializers.ListField(
        child=serializers.IntegerField(), help_text="Characters whom the rules hold dead."
    )
    unawarded = serializers.ListField(
        child=serializers.IntegerField(), help_text="Finished fights that have XP to award."
    )
    running_fight = serializers.IntegerField(allow_null=True)


class StakeSerializer(Body):
    character = serializers.IntegerField(source="character.pk", allow_null=True)
    name = serializers.CharField(source="purse.name")
    loss = MoneyField()
    spared = MoneyField()


class Sessions(CampaignList):
    """The campaign's sessions, newest first."""

    serializer_class = SessionSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Session]:
        return self.subject.sessions.prefetch_related("attendances")

    @extend_schema(request=Plan, responses={201: SessionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Plan a session."""
        return created(self.show(SessionSerializer, planning.plan(by=self.me, **self.read(Plan))))


class Stakes(CampaignEndpoint):
    pagination_class = None

    @extend_schema(responses=StakeSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """What each purse would lose if shore leave closed now."""
        return Response(StakeSerializer(evaporation.stakes(self.subject), many=True).data)


class SessionEndpoint(MemberEndpoint[Session]):
    model = Session
    serializer_class: type[serializers.Serializer[Session]] = SessionSerializer
    gm_writes = True

    def shown(self, code: int = status.HTTP_200_OK) -> Response:
        return Response(self.show(SessionSerializer, self.subject), code)

    def report(self, shape: type[Correction]) -> tuple[reports.Report, Json]:
        """The report in the request, and the rest of the shape's fields."""
        sent = self.read(shape)
        report = reports.Report(
            ending={key: value for key, value in body(self.request).items() if key not in sent},
            shares={share.pop("character"): share for share in sent.pop("shares")},
            **{key: sent.pop(key) for key in ("division", "loans_first", "add", "strike")},
            take_back_levels=sent.pop("take_back_levels"),
        )
        return report, sent


class SessionDetail(SessionEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """A session, and the `state` that it has reached."""
        return self.shown()

    @extend_schema(request=Replan)
    def patch(self, request: Request, id: int) -> Response:
        """Change the title, time or attendance, until the session ends."""
        planning.edit(session=self.subject, by=self.me, **self.read(Replan))
        return self.shown()

    def delete(self, request: Request, id: int) -> Response:
        """Cancel a planned session."""
        planning.cancel(session=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Replies(MemberEndpoint[Session], ListAPIView[Reply]):
    """Who has said whether they can come."""

    model = Session
    serializer_class = ReplySerializer

    def get_queryset(self) -> QuerySet[Reply]:
        return replies.given(self.subject)

    @extend_schema(request=Answering, responses={201: ReplySerializer})
    def post(self, request: Request, id: int) -> Response:
        """Answer for yourself. A yes adds your characters to those attending; a no removes them."""
        reply = replies.reply(session=self.subject, by=self.me, **self.read(Answering))
        return created(ReplySerializer(reply).data)


class Open(SessionEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Start play and pay stipends. 409 while another session is not settled."""
        planning.open_session(session=self.subject, by=self.me)
        return self.shown()


class TakeBack(SessionEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Undo an opening, stipends included."""
        planning.take_back(session=self.subject, by=self.me)
        return self.shown()


class Awards(MemberEndpoint[Session], ListAPIView[Award]):
    """What has been logged in the session."""

    model = Session
    serializer_class = AwardSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Award]:
        return self.subject.awards.all()

    @extend_schema(
        request=OpenApiTypes.OBJECT,
        responses={201: AwardSerializer},
        examples=examples(
            kill={"kind": "kill", "hit_dice": 2, "count": 4, "grade": "goon"},
            trap={"kind": "trap", "disarm": -1, "effect": "d8"},
            loot={"kind": "loot", "amount": "3000", "name": "The till"},
            xp={"kind": "xp", "amount": 100, "each": True},
        ),
    )
    def post(self, request: Request, id: int) -> Response:
        """Log one of the game's kinds of award in an open session."""
        award = awards.log_award(session=self.subject, award=body(request), by=self.me)
        return created(AwardSerializer(award).data)


class Finds(SessionEndpoint):
    @extend_schema(request=FoundItem, responses={201: AwardSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Log a found item, which is handed over at once."""
        award = awards.log_find(session=self.subject, by=self.me, **self.read(FoundItem))
        return created(AwardSerializer(award).data)


class Strike(SessionEndpoint):
    def delete(self, request: Request, id: int, award: int) -> Response:
        """Strike an award from an open session."""
        awards.strike(award=get_object_or_404(self.subject.awards, pk=award), by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PreviewPayout(SessionEndpoint):
    @extend_schema(request=Ending, responses=Preview)
    def post(self, request: Request, id: int) -> Response:
        """What ending or correcting the session with this body would pay. Nothing is stored."""
        session = self.subject
        me = self.me
        report, after = self.report(Ending)
        report = fight_awards.with_offers(session, report, dict.fromkeys(after["fights"]), me)
        running = hooks.fights.running(me.campaign)
        shown = vars(reports.preview(session, report)) | {
            "refusal": "",
            "unrecorded_deaths": [each.pk for each in reports.unrecorded_deaths(me.campaign)],
            "unawarded": [fight.id for fight in hooks.fights.unawarded(me)],
            "running_fight": running.id if running else None,
        }
        if session.is_paid:
            shown["refusal"] = reports.refusal(session=session, report=report, by=me)
        return Response(self.show(Preview, shown))


class End(SessionEndpoint):
    @extend_schema(request=Ending, responses={202: SessionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """The worker pays out. Poll the session's `state`."""
        report, after = self.report(Ending)
        after["deaths"] = dict.fromkeys(after["deaths"])
        chosen = dict.fromkeys(after.pop("fights"))
        fight_awards.end_session(
            session=self.subject, report=report, chosen=chosen, by=self.me, **after
        )
        return self.shown(status.HTTP_202_ACCEPTED)


class Correct(SessionEndpoint):
    @extend_schema(request=Correction)
    def post(self, request: Request, id: int) -> Response:
        """Recompute a paid session and post the differences."""
        reports.correct(session=self.subject, report=self.report(Correction)[0], by=self.me)
        return self.shown()


class SetDeadline(SessionEndpoint):
    @extend_schema(request=Deadline)
    def put(self, request: Request, id: int) -> Response:
        """Move the end of shore leave or, with null, leave it to the GM."""
        deadline = self.read(Deadline)["shore_leave_ends"]
        evaporation.set_deadline(session=self.subject, deadline=deadline, by=self.me)
        return self.shown()


class Close(SessionEndpoint):
    @extend_schema(request=None, responses={202: SessionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """The worker closes shore leave. Poll the session's `state`."""
        planning.call_time(session=self.subject, by=self.me)
        return self.shown(status.HTTP_202_ACCEPTED)


class Reopen(SessionEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Reopen the last shore leave, and give back what evaporated."""
        evaporation.reopen(session=self.subject, by=self.me)
        return self.shown()


class Retry(SessionEndpoint):
    @extend_schema(request=None, responses={202: SessionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """The worker tries a failed payout or closing again now. 409 if none has failed."""
        tasks.retry(session=self.subject, by=self.me)
        return self.shown(status.HTTP_202_ACCEPTED)


urlpatterns = [
    path("campaigns/<int:id>/sessions/", Sessions.as_view()),
    path("campaigns/<int:id>/stakes/", Stakes.as_view()),
    path("sessions/<int:id>/", SessionDetail.as_view()),
    path("sessions/<int:id>/replies/", Replies.as_view()),
    path("sessions/<int:id>/open/", Open.as_view()),
    path("sessions/<int:id>/take-back/", TakeBack.as_view()),
    path("sessions/<int:id>/awards/", Awards.as_view()),
    path("sessions/<int:id>/awards/<int:award>/", Strike.as_view()),
    path("sessions/<int:id>/finds/", Finds.as_view()),
    path("sessions/<int:id>/preview/", PreviewPayout.as_view()),
    path("sessions/<int:id>/end/", End.as_view()),
    path("sessions/<int:id>/correct/", Correct.as_view()),
    path("sessions/<int:id>/deadline/", SetDeadline.as_view()),
    path("sessions/<int:id>/close/", Close.as_view()),
    path("sessions/<int:id>/reopen/", Reopen.as_view()),
    path("sessions/<int:id>/retry/", Retry.as_view()),
]
