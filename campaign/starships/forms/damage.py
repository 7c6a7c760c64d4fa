from typing import Any

from django import forms

from campaign.characters.forms import character_field
from campaign.crews.models import Member
from campaign.market.forms.fields import PriceShownField
from campaign.market.forms.spending import SpendingForm


class RepairForm(SpendingForm):
    at_most = PriceShownField()
    points = forms.IntegerField(label="Hit points", min_value=1, max_value=9999)

    def __init__(self, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["payer"] = character_field(me, "Who pays", "The crew purse", mine=True)
