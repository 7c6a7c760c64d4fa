"""The form for any kind of entry, made from its definition's fields."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django import forms

from campaign.core.forms import ProseField, changed_values, showing_refusals
from campaign.core.limits import LONGEST_REASON
from rules.errors import Fault, Invalid
from rules.homebrew.definitions import LONGEST_EFFECTS, LONGEST_LINE, Definition
from rules.parsing import Json


class DefinitionForm(forms.Form):
    """Draws a definition's fields. The definition itself checks what is typed in them."""

    def __init__(self, shape: type[Definition], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.initial = {**defaults_of(shape), **self.initial}
        schema = schema_of(shape)
        for name, about in schema["properties"].items():
            field = self.fields[name] = _field(about, schema.get("$defs", {}))
            field.label = shape.model_fields[name].title
            field.help_text = about.get("description", "")
            field.required = name == "name"

    @property
    def details(self) -> Json:
        """What was entered or, with `track_changes`, edited. An empty number is left out."""
        is_tracked = self.fields["name"].show_hidden_initial
        values = changed_values(self) if is_tracked else self.cleaned_data
        return {name: value for name, value in values.items() if value is not None}

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """Show a refusal beside its field, without the field's name that the API needs."""
        with showing_refusals(self):
            try:
                yield
            except Invalid as error:
                raise Invalid(*map(_without_field_name, error.faults)) from None


def _without_field_name(fault: Fault) -> Fault:
    name = fault.field.replace("_", " ").capitalize()
    return Fault(fault.field, fault.message.removeprefix(f"{name}: "))


@cache
def schema_of(shape: type[Definition]) -> Json:
    return shape.model_json_schema()


def defaults_of(shape: type[Definition]) -> Json:
    return shape.model_construct(name="").as_json()


def _field(about: Json, shared: Json) -> forms.Field:
    """Return the form field for one property of a JSON schema."""
    if about.get("type") == "array":
        choices = _choices(about["items"], about, shared)
        return forms.MultipleChoiceField(choices=choices, widget=forms.CheckboxSelectMultiple)
    if "$ref" in about or "enum" in about:
        return forms.ChoiceField(choices=_choices(about, about, shared))
    if about["type"] == "boolean":
        return forms.BooleanField()
    if "maximum" in about and about.get("format") != "money":
        return forms.IntegerField(min_value=about["minimum"], max_value=about["maximum"])
    if about["type"] == "integer":
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        return forms.CharField(widget=widget, empty_value=None)
    if about["maxLength"] > LONGEST_LINE:
        is_table = about["maxLength"] > LONGEST_EFFECTS
        attrs = {"rows": 12, "class": "pasted", "wrap": "off"} if is_table else {"rows": 3}
        return ProseField(widget=forms.Textarea(attrs), strip=False)
    return forms.CharField(max_length=about["maxLength"])


def _choices(of: Json, about: Json, shared: Json) -> list[tuple[Any, str]]:
    """Return the values of an enum, each with the label that the field gives it, or its own."""
    values = shared[of["$ref"].rpartition("/")[2]]["enum"] if "$ref" in of else of["enum"]
    labels = about.get("labels", {})
    return [
        (each, labels.get(str(each)) or str(each).replace("-", " ").capitalize()) for each in values
    ]


class VersionForm(forms.Form):
    """The version of an entry that a page showed."""

    version = forms.IntegerField(min_value=1, required=False)


class DeclineForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_REASON, required=False)
