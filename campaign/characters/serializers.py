"""The shapes of the characters' API requests and answers."""

from copy import deepcopy
from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from campaign.characters import hooks
from campaign.characters.forms import LARGEST_POOL_CHANGE, LONGEST_POOL_KEY
from campaign.characters.models import Character, Revision
from campaign.core.api import Body, request_examples
from campaign.core.forms import max_length_of
from campaign.pictures.faces import SEEDS, face_of
from rules import money


class CharacterSerializer(serializers.ModelSerializer[Character]):
    url = serializers.CharField(source="get_absolute_url")
    purse = serializers.SerializerMethodField(help_text="Null in a game without money.")
    level = serializers.SerializerMethodField(help_text="Null in a game without levels.")
    counters = serializers.SerializerMethodField(help_text="The game's other currencies.")
    portrait = serializers.SerializerMethodField(help_text="The uploaded or the drawn picture.")
    xp = serializers.IntegerField(source="xp.balance")
    revision = serializers.IntegerField(source="current.number")
    build = serializers.DictField()
    sheet = serializers.DictField(source="sheet.as_json")
    pools = serializers.SerializerMethodField()
    conditions = serializers.ListField(source="conditions.all", child=serializers.CharField())

    class Meta:
        model = Character
        fields = [
            *("id", "url", "campaign", "name", "player", "status", "purse", "xp", "level"),
            *("pools", "conditions", "biography", "revision", "build", "sheet"),
            *("counters", "face_seed", "portrait"),
        ]

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | deepcopy(hooks.API_FIELDS)

    def get_purse(self, character: Character) -> str | None:
        return money.decimal(character.purse.balance) if character.campaign.has_money else None

    def get_level(self, character: Character) -> int | None:
        return character.level if character.campaign.rules.levels else None

    def get_counters(self, character: Character) -> dict[str, int]:
        accounts = character.accounts.items()
        return {key: each.balance for key, each in accounts if key not in (money.MONEY, money.XP)}

    def get_portrait(self, character: Character) -> str:
        return face_of(character).url

    def get_pools(self, character: Character) -> dict[str, int]:
        return {key: gauge.current for key, gauge in character.gauges.items()}


@extend_schema_serializer(
    examples=request_examples(
        killer={"name": "Brick", "build": {"class": "killer", "traits": {"tough": 1}}}
    )
)
class NewCharacter(Body):
    name = serializers.CharField(max_length=max_length_of(Character, "name"))
    build = serializers.DictField()


class Edit(Body):
    name = serializers.CharField(max_length=max_length_of(Character, "name"), required=False)
    build = serializers.DictField(required=False)
    revision = serializers.IntegerField(
        source="based_on", required=False, help_text="409 unless this is still the current one."
    )


class NewFace(Body):
    seed = serializers.IntegerField(min_value=0, max_value=SEEDS - 1)


class HandOver(Body):
    player = serializers.IntegerField(allow_null=True, help_text="A member's id.")


class PoolChange(Body):
    pool = serializers.CharField(max_length=LONGEST_POOL_KEY)
    change = serializers.IntegerField(min_value=-LARGEST_POOL_CHANGE, max_value=LARGEST_POOL_CHANGE)


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    by = serializers.CharField(allow_null=True)
    level = serializers.SerializerMethodField()

    class Meta:
        model = Revision
        fields = ["number", "at", "by", "reason", "level", "build"]

    def get_level(self, revision: Revision) -> int | None:
        return revision.level if revision.character.campaign.rules.levels else None
