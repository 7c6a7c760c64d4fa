from random import Random
from secrets import randbelow
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api import Body, validated_body
from rules.catalogue import Catalogue, Entry, words
from rules.dice import roller
from rules.encounters.animal_types import DIETS
from rules.encounters.terrains import TERRAINS
from rules.encounters.wilderness import roll_animal


class KeyField(serializers.ChoiceField):
    """An entry's key, or its name in any letter case."""

    def __init__(self, catalogue: Catalogue[Entry], **kwargs: Any) -> None:
        keys = [entry.key for entry in catalogue]
        super().__init__(keys, **kwargs)
        hint = f"Choose one of {', '.join(keys)}."
        self.error_messages = {**self.error_messages, "invalid_choice": hint}

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(words(str(data)).replace(" ", "-"))


class AnimalWanted(Body):
    terrain = KeyField(TERRAINS)
    type = KeyField(DIETS, default="", help_text="Rolled on the 1D6 template if it is left out.")
    seed = serializers.IntegerField(
        min_value=-(2**64),
        max_value=2**64,
        default=lambda: randbelow(10**9),
        help_text="The same seed gives the same animal.",
    )


class ThrowSerializer(Body):
    label = serializers.CharField()  # type: ignore[assignment]
    working = serializers.CharField()
    total = serializers.IntegerField()


class AnimalSerializer(Body):
    seed = serializers.IntegerField()
    type = serializers.CharField(source="animal.kind.diet.key")
    subtype = serializers.CharField(source="animal.subtype")
    weight_kg = serializers.IntegerField(source="animal.weight_kg")
    movement = serializers.CharField(
        source="animal.movement", help_text="`walker`, `flyer`, `swimmer` or `amphibian`."
    )
    profile = serializers.CharField(
        source="animal.profile",
        help_text="Strength, Dexterity, Endurance, Intelligence, Instinct and Pack, in pseudo-hex.",
    )
    stat_block = serializers.ListField(source="animal.stat_block", child=serializers.CharField())
    throws = ThrowSerializer(many=True)


class Animals(APIView):
    permission_classes = ()

    @extend_schema(request=AnimalWanted, responses=AnimalSerializer)
    def post(self, request: Request) -> Response:
        """Generate an animal for a terrain, with the throws behind it."""
        sent = validated_body(request, AnimalWanted)
        roll = roller(Random(str(sent["seed"])))
        found = roll_animal(TERRAINS[sent["terrain"]], DIETS.get(sent["type"]), roll)
        return Response(AnimalSerializer(dict(found) | {"seed": sent["seed"]}).data)


urlpatterns = [path("rules/encounters/animals/", Animals.as_view())]
