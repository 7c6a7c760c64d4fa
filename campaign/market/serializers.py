"""The shapes of the market's API requests and answers."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from campaign.core.api import Body, MoneyField, request_examples
from campaign.core.forms import max_length_of
from campaign.core.limits import LONGEST_REASON, MOST_XP_AT_ONCE
from campaign.market.models import Homebrew, Item, Loan, Market
from campaign.market.services.baskets import MOST_LINES
from campaign.market.services.inventory import MOST_IN_A_STACK
from campaign.market.services.proposals import GROUPS
from rules.money import MOST


class ItemSerializer(serializers.ModelSerializer[Item]):
    paid = MoneyField(help_text="For the whole stack.")
    value = MoneyField(help_text="Of one. Selling gives half.")
    pawned_for = MoneyField()

    class Meta:
        model = Item
        fields = ["id", "name", "quantity", "paid", "value", "equipped", "holder", "goods"]
        fields += ["loan", "treasure", "pawned_for", "aboard", "wear", "replaced"]


class LoanSerializer(serializers.ModelSerializer[Loan]):
    price = MoneyField()
    total = MoneyField()
    instalment = MoneyField()
    paid = MoneyField()
    remaining = MoneyField()
    owed = MoneyField()
    arrears = MoneyField()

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
    name = serializers.CharField(max_length=max_length_of(Item, "name"), required=False)
    value = MoneyField(required=False)
    quantity = quantity_field(default=1)
    treasure = serializers.BooleanField(default=False)


@extend_schema_serializer(
    examples=request_examples(
        gear={"kind": "gear", "base": "space-suit", "quality": "good", "quantity": 2},
        weapon={"kind": "ranged-weapon", "base": "pistol-high-calibre", "damage_type": "impact"},
    )
)
class Order(Body):
    """Goods, with any further fields that the campaign's game gives them."""

    kind = serializers.CharField(max_length=80)
    base = serializers.CharField(max_length=80)
    quantity = quantity_field(default=1)
    crew_pays = serializers.BooleanField(default=False)
    deposit = MoneyField(default=None, help_text="Buys craft or property on a loan.")


class Enquiry(Order):
    character = CharacterField(default=None, help_text="For that character's own price.")


class Ware(Body):
    name = serializers.CharField(source="entry.name")
    summary = serializers.CharField(source="entry.summary")
    shelf = serializers.CharField(source="entry.section")
    price = MoneyField(help_text="Zero if it depends on what is asked for.")
    facts = serializers.ListField(source="features", child=serializers.CharField())
    goods = serializers.DictField()


class Terms(Body):
    is_open = serializers.BooleanField()
    percent = serializers.IntegerField(
        source="level", min_value=1, max_value=Market.HIGHEST_LEVEL, default=100
    )
    hidden = serializers.ListField(
        child=serializers.CharField(max_length=max_length_of(Homebrew, "shelf")),
        max_length=600,
        default=list,
    )


class PricePart(Body):
    label = serializers.CharField()  # type: ignore[assignment]
    value = MoneyField()


class Price(Body):
    name = serializers.CharField()
    price = MoneyField()
    parts = PricePart(many=True)


class BasketLine(Body):
    key = serializers.CharField(max_length=200)
    quantity = serializers.IntegerField(min_value=1, max_value=MOST, default=1)
    price = MoneyField(help_text="The most to pay for one.")


class ProposedLine(BasketLine):
    group = serializers.ChoiceField(GROUPS)
    name = serializers.CharField()
    reason = serializers.CharField()


class ProposedBasket(Body):
    balance = MoneyField()
    lines = ProposedLine(many=True)
    total = MoneyField()
    left = MoneyField()
    promised = MoneyField(help_text="Of what is left, to standing orders and pledges.")
    evaporates = MoneyField(help_text="Of what is left, when this shore leave closes.")


@extend_schema_serializer(
    examples=request_examples(rope={"lines": [{"key": "gear/climbing-rope", "price": "8"}]})
)
class AcceptedBasket(Body):
    lines = serializers.ListField(child=BasketLine(), min_length=1, max_length=MOST_LINES)
    balance = MoneyField(default=None, help_text="Refuses it if the purse holds any other sum.")


class Spent(Body):
    total = MoneyField()


class Some(Body):
    quantity = quantity_field(required=False, help_text="The whole stack by default.")


class Handing(Some):
    to = CharacterField(help_text="Null for the crew locker.")


class Equipping(Body):
    equipped = serializers.BooleanField()


class Outcome(Body):
    detail = serializers.CharField()


class Using(Some):
    reason = serializers.CharField(
        max_length=LONGEST_REASON, required=False, help_text="For a GM's taking."
    )


class Gift(Body):
    giver = CharacterField(help_text="Null for the crew purse.")
    to = CharacterField(help_text="Null for the crew purse.")
    amount = MoneyField()
    note = serializers.CharField(max_length=LONGEST_REASON, required=False, allow_blank=True)


class Payment(Body):
    payer = CharacterField(help_text="Null for the crew purse.")
    amount = MoneyField()


class Grant(Body):
    to = CharacterField(help_text="Null for the crew purse.")
    money = MoneyField(default=0)
    xp = serializers.IntegerField(min_value=0, max_value=MOST_XP_AT_ONCE, default=0)
    take = serializers.BooleanField(default=False)
    reason = serializers.CharField(max_length=LONGEST_REASON)


class ItemGrant(FoundItem):
    reason = serializers.CharField(max_length=LONGEST_REASON)
