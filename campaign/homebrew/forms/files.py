"""The forms that make a pack, and that take a pack's or a character's file."""

from collections import defaultdict
from typing import Any

from django import forms

from campaign.core.forms import field_of
from campaign.crews.models import Campaign
from campaign.homebrew import files
from campaign.homebrew.hooks import packables_of
from campaign.homebrew.models import Pack
from rules.catalogue import words
from rules.parsing import Json


class FileForm(forms.Form):
    file = forms.FileField(
        widget=forms.FileInput(
            {"accept": ".json,application/json", "data-most-bytes": files.MOST_BYTES}
        ),
        help_text="Nothing changes until it has been looked over.",
    )

    def clean_file(self) -> bytes:
        return bytes(self.cleaned_data["file"].read(files.MOST_BYTES + 1))


class PackForm(forms.Form):
    """A name, and a tick box for everything that a pack can hold.."""

    name = field_of(Pack, "name", help_text="Whatever a ticked thing needs goes in with it.")

    def __init__(self, campaign: Campaign, pack: Pack | None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        entries = sorted(campaign.own_entries.accepted(), key=lambda each: words(each.name))
        by_kind = defaultdict(list)
        for each in entries:
            label = f"{each} (secret)" if each.is_secret else each.name
            by_kind[each.kind].append((each.key, label))
        self.kinds = list(by_kind)
        self.sorts = []
        in_pack = [each["key"] for each in pack.contents["entries"]] if pack else None
        ticked = [each.key for each in entries if each.is_open] if in_pack is None else in_pack
        for kind, choices in by_kind.items():
            self._add(kind, campaign.rules.homebrew_kinds[kind].label, choices, ticked)
        for key, packable in packables_of(campaign).items():
            if names := list(packable.read(campaign)):
                ticked = list(pack.contents["things"].get(key, ())) if pack else []
                self._add(f"things-{key}", packable.title, [(n, n) for n in names], ticked)
                self.sorts.append(key)
        self.initial["name"] = pack.name if pack else ""

    def _add(
        self, name: str, label: str, choices: list[tuple[str, str]], ticked: list[str]
    ) -> None:
        self.fields[name] = forms.MultipleChoiceField(
            label=label,
            choices=choices,
            initial=ticked,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    @property
    def choice(self) -> Json:
        """What was entered, as `publish` takes it."""
        data = self.cleaned_data
        return {
            "name": data["name"],
            "entries": [key for kind in self.kinds for key in data[kind]],
            "things": {key: data[f"things-{key}"] for key in self.sorts},
        }
