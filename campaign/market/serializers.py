from typing import Any

from rest_framework import serializers

from campaign.core.api import Body, MoneyField
from campaign.market.models import Item, Loan
from campaign.market.services.inventory import MOST_IN_A_STACK


class ItemSerializer(serializers.ModelSerializer[Item]):
    paid = MoneyField(help_text="For the whole stack.")
    value = MoneyField(help_text="Of one. Selling gives half.")
    pawned_for = MoneyField()

    class Meta:
        model = Item
        fields = ["id", "name", "quantity", "paid", "value", "equipped", "holder", "goods"]
        fields += ["loan", "treasure", "pawned_for", "aboard", "wear"]


class LoanSerializer(serializers.ModelSerializer[Loan]):
    price, total, instalment, paid, remaining, owed, arrears = (MoneyField() for _ in range(7))

    class Meta:
        model = Loan
        fields = ["id", "name", "price", "total", "instalment", "paid", "remaining", "owed"]
        fields += ["arrears", "called_in"]


class CharacterField(serializers.IntegerField):
    """The id of a character in the campaign that the request is about."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"allow_null": True, **kwargs})

    def to_internal_value(self, data: Any) -> Any:
        pk = super().to_internal_value(data)
        if character := self.context["campaign"].characters.kept().filter(pk=pk).first():
            return character
        raise serializers.ValidationError(f"This campaign has no character {pk}.")


def quantity_field(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MOST_IN_A_STACK, **kwargs)


class FoundItem(Body):
    to = CharacterField(default=None, help_text="Null for the crew locker.")
    goods = serializers.DictField(required=False)
    name = serializers.CharField(max_length=120, required=False)
    value = MoneyField(required=False)
    quantity = quantity_field(default=1)
    treasure = serializers.BooleanField(default=False)
