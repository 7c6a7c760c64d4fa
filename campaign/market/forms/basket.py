"""Reading a basket as its page sends it back."""

from contextlib import suppress
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from campaign.characters.models import Character
from campaign.market.services.baskets import MOST_LINES, Wanted
from campaign.market.services.proposals import Line
from rules.errors import Conflict, Invalid
from rules.money import MOST

NUMBER = forms.IntegerField(min_value=0, max_value=100 * MOST)
NOT_A_BASKET = "That basket could not be read."


class Row(NamedTuple):
    """A proposed line as the visitor has edited it."""

    line: Line
    is_ticked: bool
    quantity: int


class BasketForm:
    """The lines that were ticked, as `take`, and each line's price and quantities under its key.

    Its fields come from the basket that was shown, which may no longer be the one proposed.
    """

    def __init__(self, data: QueryDict) -> None:
        self.data = data

    @property
    def balance(self) -> int:
        """What the purse held when the page was drawn."""
        return self._number("balance")

    def require_for(self, buyer: Character | None) -> None:
        """Refuse a basket that was made for another purse, such as one whose owner has died."""
        if self.data.get("buyer") != (str(buyer.pk) if buyer else ""):
            raise Conflict("That basket was for someone whom you can no longer shop for.")

    def wanted(self) -> list[Wanted]:
        """Return the ticked lines, without any whose quantity is 0."""
        keys = self.data.getlist("take")
        if len(keys) > MOST_LINES:
            raise Invalid(f"A basket has at most {MOST_LINES} lines.")
        lines = [
            Wanted(
                key,
                self._number(f"quantity:{key}", "Each quantity must be a whole number."),
                self._number(f"price:{key}"),
            )
            for key in keys
        ]
        return [each for each in lines if each.quantity]

    def row(self, line: Line) -> Row:
        """Return a line with the tick and the quantity that the visitor gave it, if any."""
        if f"price:{line.key}" not in self.data:
            return Row(line, True, line.quantity)
        quantity = line.quantity
        with suppress(Invalid):
            typed = self._number(f"quantity:{line.key}")
            if typed != self._number(f"proposed:{line.key}"):
                quantity = min(typed, line.most)
        is_ticked = line.key in self.data.getlist("take")
        return Row(line, is_ticked and bool(quantity), quantity or line.quantity)

    def _number(self, name: str, fault: str = NOT_A_BASKET) -> int:
        """Return the whole number in a posted field, or refuse with this fault."""
        try:
            number: int = NUMBER.clean(self.data.get(name))
        except forms.ValidationError:
            raise Invalid(fault) from None
        return number
