"""The forms for editing themes, tables and kept people."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.core.forms import changed_values, field_of
from campaign.core.limits import LONGEST_NAME
from campaign.crews.models import Campaign
from campaign.encounters.forms.throwing import WorldField
from campaign.encounters.models import Person, Theme
from rules.encounters.charts import Chart
from rules.encounters.people_tables import TRUTHS


def textarea(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows})


class ThemeForm(forms.Form):
    text = field_of(
        Theme,
        "text",
        label="Theme",
        required=False,
        widget=textarea(3),
        help_text="Such as: three legs, no eyes, and everything hums.",
    )


class RowForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
    text = forms.CharField(
        label="Description", max_length=2_000, required=False, widget=textarea(5)
    )


class ChartForm(forms.Form):
    """A field for each row of a table. One that is left blank keeps the book's entry."""

    def __init__(
        self, chart: Chart, own: Mapping[str, str], caption: str = "", **kwargs: Any
    ) -> None:
        super().__init__(initial=dict(own), **kwargs)
        for total, entry in chart.rows.items():
            self.fields[str(total)] = forms.CharField(
                label=f"{caption}{total}",
                max_length=300 if chart is TRUTHS else LONGEST_NAME,
                required=False,
                show_hidden_initial=True,
                widget=forms.TextInput({"placeholder": entry}),
            )


class PersonForm(forms.ModelForm[Person]):
    class Meta:
        model = Person
        fields = [
            *("name", "role", "world", "attitude", "notes"),
            *("is_patron", "job", "needs", "reward", "truth"),
        ]
        widgets = {"notes": textarea(3), "job": textarea(3)}

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["world"] = WorldField(campaign)

    @property
    def entered(self) -> dict[str, Any]:
        """Every field for someone new, and for anyone else only what was edited."""
        return changed_values(self) if self.instance.pk else self.cleaned_data


class MetForm(forms.Form):
    """Where someone new was met, as the address of a Keep button gives it."""

    finding = forms.IntegerField()
    role = forms.CharField()

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.fields["encounter"] = forms.ModelChoiceField(campaign.encounters.all())

    @property
    def place(self) -> dict[str, Any]:
        """The encounter and the finding, unless that was since discarded or thrown again."""
        if not self.is_valid():
            return {}
        encounter = self.cleaned_data["encounter"]
        at = self.cleaned_data["finding"]
        found = encounter.found.get(at)
        is_same = found and found.name == self.cleaned_data["role"]
        return {"encounter": encounter, "finding": at} if is_same else {}
