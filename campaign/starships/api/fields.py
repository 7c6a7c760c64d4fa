"""Fields that the ships' routes share."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign.galaxy.models import World
from campaign.starships.models import Ship
from rules.machinations.equipment.capacity import as_tons, parse_tons


@extend_schema_field(OpenApiTypes.NUMBER)
class TonsField(serializers.Field[int, Any, float, Any]):
    """A weight: a number of tons, with at most two decimals. It is kept in kilograms."""

    def to_representation(self, value: int) -> float:
        tons = as_tons(value)
        return int(tons) if tons == int(tons) else float(tons)

    def to_internal_value(self, data: Any) -> int:
        try:
            return parse_tons(str(data))
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None


class WorldField(serializers.IntegerField):
    """The id of a world that the caller can see."""

    def to_internal_value(self, data: Any) -> Any:
        pk = super().to_internal_value(data)
        if world := World.objects.seen_by(self.context["me"]).filter(pk=pk).first():
            return world
        raise serializers.ValidationError(f"The map has no world {pk}.")


class ShipField(serializers.IntegerField):
    """The id of one of the campaign's ships."""

    def to_internal_value(self, data: Any) -> Any:
        pk = super().to_internal_value(data)
        if ship := Ship.objects.filter(campaign=self.context["campaign"], pk=pk).first():
            return ship
        raise serializers.ValidationError(f"This campaign has no ship {pk}.")
