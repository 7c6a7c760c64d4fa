"""The forms for editing themes and tables."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.core.forms import LinkingTextarea, field_of
from campaign.core.limits import LONGEST_NAME
from campaign.encounters.models import Theme
from rules.encounters.charts import Chart
from rules.encounters.people_tables import TRUTHS


class ThemeForm(forms.Form):
    text = field_of(
        Theme,
        "text",
        label="Theme",
        required=False,
        widget=LinkingTextarea(3),
        help_text="Such as: three legs, no eyes, and everything hums.",
    )


class RowForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
    text = forms.CharField(
        label="Description", max_length=2_000, required=False, widget=LinkingTextarea(5)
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
