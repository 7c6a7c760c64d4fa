"""The forms that ask what to throw, and where."""

from functools import cached_property
from typing import Any

from django import forms

from campaign.core.forms import checkbox_field, count_field
from campaign.crews.models import Campaign
from campaign.encounters.services.encounters import OCCASIONS, SOUGHT
from campaign.galaxy.models import World
from campaign.galaxy.selectors.labels import world_labels
from rules.encounters.animal_types import DIETS
from rules.encounters.habitats import Habitat
from rules.encounters.terrains import TERRAINS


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
    """A form with an optional choice of world."""

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["world"] = WorldField(campaign)


class PlaceForm(OnAWorld):
    terrain = forms.ChoiceField(choices=[("", "At random"), *TERRAINS.choices], required=False)
    lifeless = checkbox_field("Nothing lives here: events only")

    def list_first(self, habitat: Habitat) -> None:
        """List a world's own terrains before the others."""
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
    encounter_on = count_field("Lowest D6 roll for an encounter", 1, 6)


class WeekForm(OnAWorld):
    law_level = count_field("Law level", 0, 15)


class SeekForm(OnAWorld):
    """Asks whether to throw for a patron, a rumour or a stranger."""

    chart = forms.ChoiceField(choices=SOUGHT.items())


class SpaceForm(forms.Form):
    occasion = forms.ChoiceField(choices=OCCASIONS.items())
