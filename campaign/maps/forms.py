from collections.abc import Sequence
from typing import Any

from django import forms

from campaign.characters.services.portraits import MOST_BYTES
from campaign.combat.forms import field_for
from campaign.core.forms import checkbox_field, track_changes
from campaign.core.limits import PICTURE_FORMATS
from rules.fights.moves import Ask, Metres
from rules.maps.battle_map import LEAST_METRES
from rules.maps.shapes import METRES_A_FOOT, MOST_METRES


class LengthField(forms.FloatField):
    """Asks for a length in the game's own unit, and cleans it to metres."""

    def __init__(self, ask: Metres, in_feet: bool) -> None:
        self.unit = METRES_A_FOOT if in_feet else 1
        self.ask = ask
        least, most, initial = (
            round(metres / self.unit, 1) for metres in (ask.least, ask.most, ask.initial)
        )
        super().__init__(
            label=f"{ask.label}, in {'feet' if in_feet else 'metres'}",
            help_text=ask.help,
            min_value=least,
            max_value=most,
            initial=f"{initial:g}",
        )

    def clean(self, value: Any) -> float:
        """Return metres, within the real limits. Those in the form are rounded."""
        metres: float = round(super().clean(value) * self.unit, 2)
        return min(self.ask.most, max(self.ask.least, metres))


def _side_field(label: str, in_feet: bool, feet: int, metres: int, help: str = "") -> LengthField:
    """Return a field for one side of a map, which starts at a round number in either unit."""
    initial = feet * METRES_A_FOOT if in_feet else metres
    ask = Metres("", label, MOST_METRES, least=LEAST_METRES, initial=initial, help=help)
    return LengthField(ask, in_feet)


class GridForm(forms.Form):
    def __init__(self, in_feet: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["width"] = _side_field("Width", in_feet, feet=100, metres=30)
        self.fields["height"] = _side_field("Height", in_feet, feet=65, metres=20)


class PictureForm(forms.Form):
    picture = forms.FileField(
        help_text=PICTURE_FORMATS,
        widget=forms.FileInput({"accept": "image/*,.heic,.heif", "data-most-bytes": MOST_BYTES}),
    )

    def __init__(self, in_feet: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        scale = "If it has a grid, multiply the squares across by the size of one."
        self.fields["width"] = _side_field("From edge to edge", in_feet, 100, 30, scale)
        self.fields["is_covered"] = checkbox_field("Start with all of it in fog")


class RulesForm(forms.Form):
    """The house rules of a map."""

    def __init__(self, asks: Sequence[Ask], in_feet: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for ask in asks:
            field = LengthField(ask, in_feet) if isinstance(ask, Metres) else field_for(ask)
            self.fields[ask.name] = field
        track_changes(self)


class PointForm(forms.Form):
    x = forms.FloatField(min_value=0, max_value=MOST_METRES)
    y = forms.FloatField(min_value=0, max_value=MOST_METRES)
