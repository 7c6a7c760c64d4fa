"""The shapes of the API's requests and answers about jobs."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign.core.api import Body, MoneyField
from campaign.core.forms import max_length_of
from campaign.journal.models import LONGEST_TEXT, LONGEST_TITLE
from campaign.sessions.serializers import BodyWithSession
from campaign.starships.api.fields import ShipField, TonsField, WorldField
from campaign.starships.forms.hold import MOST_PASSENGERS
from campaign.story import hooks
from campaign.story.forms.jobs import LONGEST_TWIST
from campaign.story.models import Contact, Job, JobState, Layer
from campaign.story.models.jobs import MOST_STEPS
from rules.encounters.people_tables import TRUTHS
from rules.parsing import Json


def _text(longest: int) -> serializers.CharField:
    return serializers.CharField(max_length=longest, required=False, allow_blank=True)


class LayerSerializer(serializers.ModelSerializer[Layer]):
    """Only a GM gets `id`, since a gap in the ids would tell of a hidden layer."""

    id = serializers.IntegerField(required=False)
    revealed = serializers.BooleanField(source="is_revealed")

    class Meta:
        model = Layer
        fields = ["id", "text", "revealed"]

    def to_representation(self, layer: Layer) -> Json:
        shown = super().to_representation(layer)
        if not self.context["me"].is_gm:
            del shown["id"]
        return shown


class JobSerializer(serializers.ModelSerializer[Job]):
    """Only a GM gets `gm_part`, `needs`, `other_reward`, `twists` and `twist`."""

    url = serializers.CharField(source="get_absolute_url")
    title = serializers.CharField(source="note.title")
    body = serializers.CharField(source="note.body")
    gm_part = serializers.CharField(source="note.gm_part", required=False)
    secret = serializers.BooleanField(source="note.secret")
    patron = serializers.SerializerMethodField(help_text="Null if secret from the caller.")
    world = serializers.SerializerMethodField(help_text="Null if hidden from the caller.")
    reward = MoneyField()
    advance = MoneyField()
    tons = TonsField(source="kilograms")
    layers = serializers.SerializerMethodField(help_text="A player gets only the revealed ones.")
    twists = serializers.DictField(child=serializers.CharField(), required=False)
    award = serializers.IntegerField(source="payment_id", allow_null=True)
    session = serializers.IntegerField(source="closed_in_id", allow_null=True)
    votes = serializers.SerializerMethodField(help_text="How many members want it next.")

    GM_ONLY = ("gm_part", "needs", "other_reward", "twists", "twist")

    class Meta:
        model = Job
        fields = [
            *("id", "url", "note", "title", "body", "gm_part", "secret", "state", "patron"),
            *("world", "reward", "advance", "standing_steps", "cargo", "tons", "passengers"),
            *("berths", "layers", "needs", "other_reward", "twists", "twist", "award", "session"),
            "votes",
        ]

    @cached_property
    def vote_counts(self) -> Mapping[int, int]:
        return hooks.count_votes(self.context["campaign"])

    def get_votes(self, job: Job) -> int:
        return self.vote_counts.get(job.pk, 0)

    def get_patron(self, job: Job) -> int | None:
        return job.patron_id if job.patron_for(self.context["me"]) else None

    def get_world(self, job: Job) -> int | None:
        return job.world_id if job.world_for(self.context["me"]) else None

    @extend_schema_field(LayerSerializer(many=True))
    def get_layers(self, job: Job) -> Any:
        shown = job.layers_for(self.context["me"])
        return LayerSerializer(shown, many=True, context=self.context).data

    def to_representation(self, job: Job) -> Json:
        shown = super().to_representation(job)
        if self.context["me"].is_gm:
            return shown
        return {name: value for name, value in shown.items() if name not in self.GM_ONLY}


class NewJob(Body):
    title = serializers.CharField(max_length=LONGEST_TITLE)
    body = _text(LONGEST_TEXT)
    gm_part = _text(LONGEST_TEXT)
    secret = serializers.BooleanField(required=False)
    state = serializers.ChoiceField(JobState.choices, required=False)
    patron = serializers.IntegerField(required=False, allow_null=True, help_text="A contact.")
    world = WorldField(required=False, allow_null=True)
    reward = MoneyField(required=False, help_text="In a game without money, XP to share.")
    advance = MoneyField(required=False)
    standing_steps = serializers.IntegerField(min_value=0, max_value=MOST_STEPS, required=False)
    cargo = _text(max_length_of(Job, "cargo"))
    tons = TonsField(source="kilograms", required=False)
    passengers = _text(max_length_of(Job, "passengers"))
    berths = serializers.IntegerField(min_value=0, max_value=MOST_PASSENGERS, required=False)
    needs = _text(max_length_of(Job, "needs"))
    other_reward = _text(max_length_of(Job, "other_reward"))
    twists = serializers.DictField(
        child=_text(LONGEST_TWIST), required=False, help_text="By number. Blank for the usual one."
    )
    twist = serializers.IntegerField(
        min_value=1, max_value=len(TRUTHS.rows), required=False, allow_null=True
    )

    def validate_patron(self, pk: int | None) -> Contact | None:
        found: Contact | None = self.context["campaign"].contacts.kept().filter(pk=pk).first()
        if pk is not None and not found:
            raise serializers.ValidationError("This campaign has no such contact.")
        return found

    def validate_twists(self, twists: dict[str, str]) -> dict[str, str]:
        if twists.keys() - set(map(str, TRUTHS.rows)):
            raise serializers.ValidationError(f"Twists are numbered 1 to {len(TRUTHS.rows)}.")
        return twists


class Paying(BodyWithSession):
    session = serializers.IntegerField(help_text="One in play or, as a correction, paid out.")


class Loading(Body):
    ship = ShipField()
    overrule = serializers.BooleanField(default=False, help_text="A GM's: even if it does not fit.")


class NewLayer(Body):
    text = serializers.CharField(max_length=max_length_of(Layer, "text"))


class LayerChanges(NewLayer):
    revealed = serializers.BooleanField()
