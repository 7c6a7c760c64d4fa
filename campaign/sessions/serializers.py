"""The shapes of the sessions' API requests and answers."""

from drf_spectacular.utils import extend_schema_field, extend_schema_serializer
from rest_framework import serializers

from campaign.characters.services.revisions import MOST_CHARACTERS
from campaign.core.api import Body, MomentField, MoneyField, request_examples
from campaign.core.forms import max_length_of
from campaign.market.serializers import CharacterField
from campaign.sessions.models import Answer, Award, Division, Moment, Reply, Session, Share
from campaign.sessions.services.awards import MOST_AWARDS
from campaign.sessions.services.payout import Line
from campaign.sessions.services.stories import LONGEST_STORY
from rules.parsing import Json


class Failure(Body):
    tries = serializers.IntegerField(source="failures")
    reason = serializers.CharField(source="failure")
    next_try = serializers.DateTimeField(source="retry_at")


class SessionSerializer(serializers.ModelSerializer[Session]):
    url = serializers.CharField(source="get_absolute_url")
    attending = serializers.SerializerMethodField()
    shore_leave_ends = serializers.DateTimeField(source="deadline", allow_null=True)
    recap = serializers.CharField(source="whole_recap", help_text="The story, then the figures.")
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


class Story(Body):
    story = serializers.CharField(
        max_length=LONGEST_STORY,
        allow_blank=True,
        allow_null=True,
        help_text="Markdown. Send null to have the app write it again.",
    )
    edited = serializers.BooleanField(read_only=True)


class AwardSerializer(serializers.ModelSerializer[Award]):
    class Meta:
        model = Award
        fields = ["id", "label", "data", "item", "reward"]


class ReplySerializer(serializers.ModelSerializer[Reply]):
    name = serializers.CharField(source="member.name")

    class Meta:
        model = Reply
        fields = ["member", "name", "answer", "outdated"]


class Answering(Body):
    answer = serializers.ChoiceField(Answer.choices)


class Plan(Body):
    title = serializers.CharField(max_length=max_length_of(Session, "title"))
    attending = serializers.ListField(
        child=CharacterField(allow_null=False), max_length=MOST_CHARACTERS
    )
    planned_for = MomentField(required=False)


class Replan(Plan):
    title = serializers.CharField(max_length=max_length_of(Session, "title"), required=False)
    attending = serializers.ListField(
        child=CharacterField(allow_null=False), max_length=MOST_CHARACTERS, required=False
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
    shares = serializers.ListField(child=ShareOf(), default=list, max_length=MOST_CHARACTERS)
    add = serializers.ListField(child=serializers.DictField(), default=list, max_length=100)
    strike = serializers.ListField(
        child=serializers.IntegerField(), default=list, max_length=MOST_AWARDS
    )
    take_back_levels = serializers.BooleanField(
        default=False, help_text="In a correction: roll back the levels that are no longer earned."
    )


class Deadline(Body):
    shore_leave_ends = MomentField()


@extend_schema_serializer(examples=request_examples(win={"hours": 2.5, "outcome": "win"}))
class Ending(Correction):
    """Also takes the game's own fields: for Machinations, `hours` and `outcome`."""

    shore_leave_ends = MomentField(default=None)
    continued = serializers.BooleanField(default=False)
    deaths = serializers.ListField(
        child=CharacterField(allow_null=False),
        default=list,
        max_length=MOST_CHARACTERS,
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


class MomentSerializer(serializers.ModelSerializer[Moment]):
    money = MoneyField(help_text="Paid out, or evaporated.")

    class Meta:
        model = Moment
        fields = [
            "notice",
            "kind",
            "character",
            "session",
            "xp",
            "money",
            "level",
            "story",
            "is_correction",
        ]


class BodyWithSession(Body):
    """Its `session` is the id of one of the campaign's sessions."""

    def validate_session(self, pk: int | None) -> Session | None:
        found: Session | None = self.context["campaign"].sessions.filter(pk=pk).first()
        if pk is not None and not found:
            raise serializers.ValidationError("This campaign has no such session.")
        return found
