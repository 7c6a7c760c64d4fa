from typing import Any

from django import forms

from campaign.core.forms import (
    LinkingTextarea,
    ProseField,
    WholeNumberField,
    changed_values,
    checkbox_field,
    field_of,
    name_field,
    track_changes,
)
from campaign.galaxy.models import FARTHEST, Density, Sector, World
from rules.machinations.worlds.aspects import ASPECTS
from rules.machinations.worlds.planets import TYPES
from rules.parsing import Json


class SectorNameForm(forms.Form):
    name = field_of(Sector, "name")


class SectorForm(SectorNameForm):
    seed = field_of(
        Sector,
        "seed",
        required=False,
        help_text="The same words give you the same worlds again, and anyone else other worlds. "
        "Paste a sector’s full seed to copy it, or leave this blank for a surprise.",
    )
    density = forms.TypedChoiceField(
        label="Stars", choices=Density.choices, coerce=int, initial=Density.ORDINARY
    )
    quadrant = checkbox_field("A whole quadrant: 10 × 10 squares instead of 5 × 5")


class PositionForm(forms.Form):
    x = forms.IntegerField(
        label="East", min_value=-FARTHEST, max_value=FARTHEST, help_text="Below 0 is west."
    )
    y = forms.IntegerField(
        label="South", min_value=-FARTHEST, max_value=FARTHEST, help_text="Below 0 is north."
    )


class NewWorldForm(forms.Form):
    square = forms.ChoiceField()
    name = name_field("Name")

    def __init__(self, *, sector: Sector, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        taken = {world.square for world in sector.worlds.all()}
        self.fields["square"].choices = [  # type: ignore[attr-defined]
            (name, f"{name}: {sector.stars.get(name, 'Empty space')}")
            for name, square in sector.squares.items()
            if square not in taken
        ]


class PercentField(WholeNumberField):
    """A whole number, typed with or without a percent sign."""

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.strip(" %") if isinstance(value, str) else value)


class WorldForm(forms.ModelForm[World]):
    """Every editable aspect of a world. It saves nothing itself: `charting.edit` does that."""

    types = forms.MultipleChoiceField(
        label="Type", choices=TYPES.choices, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = World
        fields = [*ASPECTS, "description", "notes", "price_level"]
        field_classes = dict.fromkeys(["hook", "description", "notes"], ProseField) | {
            "price_level": PercentField
        }
        widgets = dict.fromkeys(["hook", "description", "notes"], LinkingTextarea(4))
        help_texts = {
            "stars": "Name a colour for each, and the map will draw it.",
            "government": "A balkanised world has no one authority, individualism or law level.",
            "description": "Players read this once the world is revealed.",
            "price_level": "Percent of the list price while the crew is here. "
            "Blank leaves the shop’s prices alone.",
        }

    def __init__(self, *, world: World, **kwargs: Any) -> None:
        super().__init__(initial=forms.model_to_dict(world, self.Meta.fields), **kwargs)
        track_changes(self)

    def edits(self) -> Json:
        """Return what was edited on the page, and what the page had shown in those fields."""
        altered = changed_values(self)
        return {"changes": altered, "seen": {name: self._opening_value(name) for name in altered}}

    def catch_up(self, world: World) -> None:
        """Mark a refused form as having shown what someone else wrote, so it may save over that."""
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        for name in self.errors.keys() & self.fields.keys():
            now = getattr(world, name)
            data.setlist(self.add_initial_prefix(name), now if name == "types" else [now])

    def _opening_value(self, name: str) -> Any:
        """Return the value that a field had when the page was opened."""
        field = self.fields[name]
        sent = field.hidden_widget().value_from_datadict(
            self.data, self.files, self.add_initial_prefix(name)
        )
        try:
            return field.clean(sent)
        except forms.ValidationError:
            return None
