from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.core.api import created_response, json_body, request_examples
from campaign.crews.access import CampaignEndpoint, CampaignList, MemberEndpoint
from campaign.market.serializers import FoundItem
from campaign.sessions import hooks, tasks
from campaign.sessions.models import Award, Moment, Reply, Session
from campaign.sessions.selectors import story
from campaign.sessions.serializers import (
    Answering,
    AwardSerializer,
    Correction,
    Deadline,
    Ending,
    MomentSerializer,
    Plan,
    Preview,
    Replan,
    ReplySerializer,
    SessionSerializer,
    StakeSerializer,
    Story,
)
from campaign.sessions.services import (
    awards,
    evaporation,
    fight_awards,
    planning,
    replies,
    reports,
    stories,
)
from rules.parsing import Json


class Sessions(CampaignList):
    """The campaign's sessions, newest first."""

    serializer_class = SessionSerializer
    gm_writes = True

    def get_queryset(self) -> QuerySet[Session]:
        return self.subject.sessions.prefetch_related("attendances")

    @extend_schema(request=Plan, responses={201: SessionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Plan a session."""
        return created_response(
            self.show(SessionSerializer, planning.plan(by=self.me, **self.read(Plan)))
        )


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

    def session_response(self, code: int = status.HTTP_200_OK) -> Response:
        """Answer with the session as it now is."""
        return Response(self.show(SessionSerializer, self.subject), code)

    def read_report(self, shape: type[Correction]) -> tuple[reports.Report, Json]:
        """Return the report in the request, and the rest of the serializer's fields."""
        sent = self.read(shape)
        report = reports.Report(
            ending={
                key: value for key, value in json_body(self.request).items() if key not in sent
            },
            shares={share.pop("character"): share for share in sent.pop("shares")},
            **{key: sent.pop(key) for key in ("division", "loans_first", "add", "strike")},
            take_back_levels=sent.pop("take_back_levels"),
        )
        return report, sent


class SessionDetail(SessionEndpoint):
    def get(self, request: Request, id: int) -> Response:
        """A session, and the `state` that it has reached."""
        return self.session_response()

    @extend_schema(request=Replan)
    def patch(self, request: Request, id: int) -> Response:
        """Change the title, time or attendance, until the session ends."""
        planning.edit(session=self.subject, by=self.me, **self.read(Replan))
        return self.session_response()

    def delete(self, request: Request, id: int) -> Response:
        """Cancel a planned session."""
        planning.cancel(session=self.subject, by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class Replies(MemberEndpoint[Session], ListAPIView[Reply]):
    """Who has said whether they can come."""

    model = Session
    serializer_class = ReplySerializer

    def get_queryset(self) -> QuerySet[Reply]:
        return replies.current_replies(self.subject)

    @extend_schema(request=Answering, responses={201: ReplySerializer})
    def post(self, request: Request, id: int) -> Response:
        """Answer for yourself. A yes adds your characters to those attending; a no removes them."""
        reply = replies.reply(session=self.subject, by=self.me, **self.read(Answering))
        return created_response(ReplySerializer(reply).data)


class Open(SessionEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Start play and pay stipends. 409 while another session is not settled."""
        planning.open_session(session=self.subject, by=self.me)
        return self.session_response()


class TakeBack(SessionEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Undo an opening, stipends included."""
        planning.undo_opening(session=self.subject, by=self.me)
        return self.session_response()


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
        examples=request_examples(
            kill={"kind": "kill", "hit_dice": 2, "count": 4, "grade": "goon"},
            trap={"kind": "trap", "disarm": -1, "effect": "d8"},
            loot={"kind": "loot", "amount": "3000", "name": "The till"},
            xp={"kind": "xp", "amount": 100, "each": True},
            favour={"kind": "favour", "name": "The Duchess", "text": "A berth, unasked"},
        ),
    )
    def post(self, request: Request, id: int) -> Response:
        """Log one of the game's kinds of award, or a story reward, in an open session."""
        award = awards.log_award(session=self.subject, award=json_body(request), by=self.me)
        return created_response(AwardSerializer(award).data)


class Finds(SessionEndpoint):
    @extend_schema(request=FoundItem, responses={201: AwardSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Log a found item, which is handed over at once."""
        award = awards.log_find(session=self.subject, by=self.me, **self.read(FoundItem))
        return created_response(AwardSerializer(award).data)


class Strike(SessionEndpoint):
    def delete(self, request: Request, id: int, award: int) -> Response:
        """Remove an award from an open session."""
        awards.strike(award=get_object_or_404(self.subject.awards, pk=award), by=self.me)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PreviewPayout(SessionEndpoint):
    @extend_schema(request=Ending, responses=Preview)
    def post(self, request: Request, id: int) -> Response:
        """What ending or correcting the session with this body would pay. Nothing is stored."""
        session = self.subject
        me = self.me
        report, after = self.read_report(Ending)
        report = fight_awards.with_offers(session, report, dict.fromkeys(after["fights"]), me)
        running = hooks.fights.running(me.campaign)
        shown = vars(reports.preview(session, report)) | {
            "refusal": "",
            "unrecorded_deaths": [each.pk for each in reports.unrecorded_deaths(me.campaign)],
            "unawarded": [fight.id for fight in hooks.fights.unawarded(me)],
            "running_fight": running.id if running else None,
        }
        if session.is_paid:
            shown["refusal"] = reports.why_refused(session=session, report=report, by=me)
        return Response(self.show(Preview, shown))


class End(SessionEndpoint):
    @extend_schema(request=Ending, responses={202: SessionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """The worker pays out. Poll the session's `state`."""
        report, after = self.read_report(Ending)
        after["deaths"] = dict.fromkeys(after["deaths"])
        chosen = dict.fromkeys(after.pop("fights"))
        fight_awards.end_session(
            session=self.subject, report=report, chosen=chosen, by=self.me, **after
        )
        return self.session_response(status.HTTP_202_ACCEPTED)


class Correct(SessionEndpoint):
    @extend_schema(request=Correction)
    def post(self, request: Request, id: int) -> Response:
        """Recompute a paid session and post the differences."""
        reports.correct(session=self.subject, report=self.read_report(Correction)[0], by=self.me)
        return self.session_response()


class SessionStory(SessionEndpoint):
    serializer_class = Story

    def get(self, request: Request, id: int) -> Response:
        """For a GM: the story that begins the recap or, before the payout, its draft."""
        self.me.require_gm()
        session = self.subject
        return Response({"story": story.current(session), "edited": session.story_is_edited})

    def put(self, request: Request, id: int) -> Response:
        """Tell it in your own words, which no correction or closing then changes."""
        stories.edit(session=self.subject, text=self.read(Story)["story"], by=self.me)
        return self.get(request, id)


class SetDeadline(SessionEndpoint):
    @extend_schema(request=Deadline)
    def put(self, request: Request, id: int) -> Response:
        """Move the end of shore leave or, with null, leave it to the GM."""
        deadline = self.read(Deadline)["shore_leave_ends"]
        evaporation.set_deadline(session=self.subject, deadline=deadline, by=self.me)
        return self.session_response()


class Close(SessionEndpoint):
    @extend_schema(request=None, responses={202: SessionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """The worker closes shore leave. Poll the session's `state`."""
        planning.request_closing(session=self.subject, by=self.me)
        return self.session_response(status.HTTP_202_ACCEPTED)


class Reopen(SessionEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, id: int) -> Response:
        """Reopen the last shore leave, and give back what evaporated."""
        evaporation.reopen(session=self.subject, by=self.me)
        return self.session_response()


class Retry(SessionEndpoint):
    @extend_schema(request=None, responses={202: SessionSerializer})
    def post(self, request: Request, id: int) -> Response:
        """The worker tries a failed payout or closing again now. 409 if none has failed."""
        tasks.retry(session=self.subject, by=self.me)
        return self.session_response(status.HTTP_202_ACCEPTED)


class Moments(CampaignList):
    """The figures of the caller's notices of a payout, a level, evaporation or a night out."""

    serializer_class = MomentSerializer

    def get_queryset(self) -> QuerySet[Moment]:
        return Moment.objects.filter(notice__member=self.me).reverse()


urlpatterns = [
    path("campaigns/<int:id>/moments/", Moments.as_view()),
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
    path("sessions/<int:id>/story/", SessionStory.as_view()),
    path("sessions/<int:id>/deadline/", SetDeadline.as_view()),
    path("sessions/<int:id>/close/", Close.as_view()),
    path("sessions/<int:id>/reopen/", Reopen.as_view()),
    path("sessions/<int:id>/retry/", Retry.as_view()),
]
