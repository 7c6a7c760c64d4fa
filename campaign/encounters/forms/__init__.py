from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms

from campaign.core.forms import changes, count_field, tick
from campaign.crews.models import Campaign
from campaign.encounters.models import Person
from campaign.encounters.services.encounters import OCCASIONS, SOUGHT
from campaign.galaxy.models import World
from campaign.galaxy.selectors.labels import world_labels
from rules.encounters.charts import Chart
from rules.encounters.habitats import Habitat
from rules.encounters.people import TRUTHS
from rules.encounters.subtypes import DIETS
from rules.encounters.terrains import TERRAINS


def lines(rows: int) -> forms.Textarea:
    return forms.Textarea({"rows": rows})


class WorldField(forms.ModelChoiceField[World]):
    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        worlds = campaign.worlds.order_by("name")
        super().__init__(worlds, required=False, empty_label="No world in particular", **kwargs)
        self.campaign = campaign

    @cached_property
    def labels(self) -> dict[int, str]:
        return world_labels(self.campaign, self.campaign.worlds.all())

    def label_from_instance(self, world: World) -> str:
        return self.labels.get(world.pk, world.name)


class OnAWorld(forms.Form):
    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["world"] = WorldField(campaign)


class PlaceForm(OnAWorld):
    terrain = forms.ChoiceField(choices=[("", "At random"), *TERRAINS.choices], required=False)
    lifeless = tick("Nothing lives here: events only")

    def favour(self, habitat: Habitat) -> None:
        """List the world's own terrains first."""
        own = [(each.key, each.name) for each in habitat.terrains]
        if others := [each for each in TERRAINS.choices if each not in own]:
            choices = [("", "Any here"), ("On this world", own), ("Others", others)]
            self.fields["terrain"] = forms.ChoiceField(choices=choices, required=False)


class AnimalForm(PlaceForm):
    diet = forms.ChoiceField(
        label="Animal type", choices=[("", "At random"), *DIETS.choices], required=False
    )


class TableForm(PlaceForm):
    dice = forms.TypedChoiceField(choices=[(2, "2D6"), (1, "1D6")], coerce=int)


class DayForm(forms.Form):
    encounter_on = count_field("1D6 needed", 1, 6)


class WeekForm(OnAWorld):
    law_level = count_field("Law level", 0, 15)


class SeekForm(OnAWorld):
    chart = forms.ChoiceField(choices=SOUGHT.items())


class SpaceForm(forms.Form):
    occasion = forms.ChoiceField(choices=OCCASIONS.items())


class ThemeForm(forms.Form):
    text = forms.CharField(
        label="Theme",
        max_length=500,
        required=False,
        widget=lines(3),
        help_text="Such as: three legs, no eyes, and everything hums.",
    )


class RowForm(forms.Form):
    name = forms.CharField(max_length=80)
    text = forms.CharField(label="Description", max_length=2_000, required=False, widget=lines(5))


class ChartForm(forms.Form):
    """A field for each row. A blank one shows the book's entry, and means it."""

    def __init__(
        self, chart: Chart, own: Mapping[str, str], caption: str = "", **kwargs: Any
    ) -> None:
        super().__init__(initial=dict(own), **kwargs)
        for total, entry in chart.rows.items():
            self.fields[str(total)] = forms.CharField(
                label=f"{caption}{total}",
                max_length=300 if chart is TRUTHS else 80,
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
        widgets = {"notes": lines(3), "job": lines(3)}

    def __init__(self, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["world"] = WorldField(campaign)

    @property
    def entered(self) -> dict[str, Any]:
        """All of someone new, and of anyone else only what was altered."""
        return changes(self) if self.instance.pk else self.cleaned_data


class MetForm(forms.Form):
    """Where someone new was met, as the address of a Keep button gives it."""

    finding = forms.IntegerField()
    role = forms.CharField()

    def __init__(self, campaign: Campaign, *args: Any) -> None:
        super().__init__(*args)
        self.fields["encounter"] = forms.ModelChoiceField(campaign.encounters.all())

    @property
    def place(self) -> dict[str, Any]:
        """The encounter and the finding, unless that has since been discarded or thrown again."""
        if not self.is_valid():
            return {}
        encounter = self.cleaned_data["encounter"]
        at = self.cleaned_data["finding"]
        found = encounter.found.get(at)
        is_same = found and found.name == self.cleaned_data["role"]
        return {"encounter": encounter, "finding": at} if is_same else {}
