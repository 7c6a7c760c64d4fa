"""Choosing who travels and who pays, a ship's place, and the house rule's figures."""

from functools import cached_property
from typing import Any

from django import forms

from campaign.characters.models import Character
from campaign.core.forms import MoneyField, checkbox_field, count_field, field_of
from campaign.crews.models import Member
from campaign.ledger.models import Account
from campaign.market.services.purses import purse_of
from campaign.starships.forms.fields import world_field
from campaign.starships.models import Charge, VoyageRates
from campaign.starships.models.voyages import HIGHEST_RATE
from campaign.starships.selectors.trips import Trip
from campaign.starships.services.voyages import Ticket
from rules.parsing import Json

CREW = "crew"
COMPANIONS = "companions"
MOST_COMPANIONS = 50


class VoyageForm(forms.Form):
    """The choices for one trip. It carries the prices and the starting point that its page showed.

    Those hidden values are always drawn afresh, so a refused form can be sent again.
    """

    def __init__(self, *, trip: Trip, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.trip = trip
        campaign = me.campaign
        self.crew = list(campaign.characters.active().select_related("purse"))
        self.purses: dict[str, Character | None] = {CREW: None}
        self.purses |= {str(each.pk): each for each in self.crew}
        purses = [(key, str(each or "The crew purse")) for key, each in self.purses.items()]
        self.shown = {"origin": trip.origin.pk if trip.origin else 0}
        self.shown |= {"with-crew": int(trip.takes_crew), "cost": trip.running_cost.value}
        self.shown |= {f"fare-{key}": fare.price for key, fare in trip.fares.items()}
        for name in self.shown:
            self.fields[name] = forms.IntegerField(required=False, widget=forms.HiddenInput)
        if trip.running_cost.value:
            self.fields["payers"] = forms.MultipleChoiceField(
                label="Paid in even shares by",
                choices=purses,
                initial=[CREW],
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": "Choose who pays for the fuel and upkeep."},
            )
        if trip.drive_fault and me.is_gm:
            self.fields["overrule"] = checkbox_field("Overrule the drive, and go anyway")
        if trip.fares:
            berths = [
                (key, f"{fare.listing.entry.name}: {campaign.money(fare.price)}")
                for key, fare in trip.fares.items()
            ]
            for each in self.crew:
                self._add_ticket(str(each.pk), [*berths, ("", "No ticket")], purses, str(each.pk))
            self._add_ticket(COMPANIONS, berths, purses, CREW)
            self.fields[COMPANIONS] = count_field("How many", 0, MOST_COMPANIONS)

    def _add_ticket(self, who: str, berths: list[Any], purses: list[Any], payer: str) -> None:
        self.fields[f"berth-{who}"] = forms.ChoiceField(
            label="Class", choices=berths, initial=berths[0][0], required=False
        )
        self.fields[f"payer-{who}"] = forms.ChoiceField(
            label="Paid by", choices=purses, initial=payer, required=False
        )

    @property
    def ticket_rows(self) -> list[tuple[Character | None, list[forms.BoundField]]]:
        """Each character with the fields of their ticket, and last the companions."""
        rows: list[tuple[Character | None, list[forms.BoundField]]] = [
            (each, [self[f"berth-{each.pk}"], self[f"payer-{each.pk}"]]) for each in self.crew
        ]
        names = [COMPANIONS, f"berth-{COMPANIONS}", f"payer-{COMPANIONS}"]
        return [*rows, (None, [self[name] for name in names])]

    def clean(self) -> Json:
        sent = self.cleaned_data
        if any(sent.get(name) != self.shown[name] for name in ("origin", "with-crew")):
            raise forms.ValidationError(
                "The crew or the ship has moved since this page was opened. "
                "Check the voyage as it is now, and send it again."
            )
        return sent

    def _choice(self, name: str) -> Any:
        """Return a field's valid value if the form was sent, and otherwise its default."""
        if name not in self.fields:
            return None
        return self.cleaned_data.get(name) if self.is_bound else self.fields[name].initial

    def _tickets(self) -> list[Ticket]:
        """The tickets that the form asks for, one for each traveller who has a berth."""
        travellers = [(str(each.pk), each) for each in self.crew]
        companions = [(COMPANIONS, None) for _ in range(self._choice(COMPANIONS) or 0)]
        return [
            Ticket(
                traveller,
                berth,
                self.purses.get(self._choice(f"payer-{who}"), traveller),
                self._choice(f"fare-{berth}") or 0,
            )
            for who, traveller in [*travellers, *companions]
            if (berth := self._choice(f"berth-{who}"))
        ]

    def _payers(self) -> list[Character | None]:
        return [self.purses[key] for key in self._choice("payers") or ()]

    @property
    def order(self) -> Json:
        """The arguments for `voyages.set_out`."""
        return {
            "tickets": self._tickets(),
            "payers": self._payers(),
            "at_most": self._choice("cost") or 0,
            "overrule": bool(self._choice("overrule")),
        }

    @cached_property
    def bill(self) -> dict[Account, int]:
        """What each purse would pay today, for the choices on the page."""
        charges = [Charge(payer=each) for each in self._payers()]
        charges += [Charge(payer=each.payer, berth=each.berth) for each in self._tickets()]
        owed: dict[Character | None, int] = {}
        for charge, price in zip(charges, self.trip.prices(charges), strict=True):
            owed[charge.payer] = owed.get(charge.payer, 0) + price
        return {purse_of(self.trip.campaign, payer): amount for payer, amount in owed.items()}


class PlaceForm(forms.Form):
    def __init__(self, *, me: Member, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["world"] = world_field(
            me,
            empty_label="Wherever the crew is",
            help_text="This costs nothing and does not move the crew. It reveals a hidden world.",
        )


def _rate_field(name: str) -> MoneyField:
    def require_in_range(amount: int) -> None:
        if not 0 <= amount <= HIGHEST_RATE:
            raise forms.ValidationError("Enter an amount from 0 to 1,000,000.")

    return MoneyField(
        help_text=field_of(VoyageRates, name).help_text, validators=[require_in_range]
    )


class RatesForm(forms.Form):
    fuel = _rate_field("fuel")
    upkeep = _rate_field("upkeep")
    days = field_of(VoyageRates, "days", min_value=0)
