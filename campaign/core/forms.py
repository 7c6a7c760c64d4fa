"""What every app's forms share."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django import forms
from django.db import models
from django.forms.renderers import TemplatesSetting
from django.http import QueryDict
from django.utils.safestring import SafeString

from campaign.core import names
from campaign.core.limits import LONGEST_NAME, LONGEST_REASON
from rules import money
from rules.errors import Conflict, Invalid

F = TypeVar("F", bound=forms.BaseForm)

YEARS = range(2000, 2201)
WRONG_YEAR = "Enter a year between 2000 and 2200."

current_coin = ContextVar("current_coin", default=money.COINS)
"""What a `MoneyField` reads: the coin of the campaign whose page is being served."""


class BoundField(forms.BoundField):
    """A field on a form. It refuses unreadable one-line text, and keeps opening values."""

    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        super().__init__(form, field, name)
        if isinstance(field, forms.CharField) and type(field.widget) is forms.TextInput:
            field.validators.append(_require_readable)

    def as_hidden(self, attrs: Any = None, **kwargs: Any) -> SafeString:
        """Draw the hidden copy of the value that the page opened with, even if that was empty.

        Django puts a refused value in place of an empty one, which then looks unchanged.
        """
        if not (kwargs.get("only_initial") and self.form.is_bound):
            return super().as_hidden(attrs, **kwargs)
        widget = self.field.hidden_widget()
        name = self.html_initial_name
        opened_with = widget.value_from_datadict(self.form.data, self.form.files, name)
        return widget.render(name, opened_with, renderer=self.form.renderer)


def _require_readable(text: str) -> None:
    """Refuse text that has control characters, or only invisible ones."""
    if fault := names.fault_in(text):
        raise forms.ValidationError(fault)


class Renderer(TemplatesSetting):
    """Draws every form and field with this project's templates."""

    bound_field_class = BoundField
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@contextmanager
def showing_refusals(form: forms.BaseForm) -> Iterator[None]:
    """Catch a service's refusal and add it to the form's errors, keeping what was typed."""
    try:
        yield
    except Invalid as error:
        for field, message in error.faults:
            form.add_error(field if field in form.fields else None, message)
    except Conflict as error:
        form.add_error(None, str(error))


def error_list(*checked: forms.BaseForm) -> list[str]:
    """Return every error in the forms, each with its field's label, to show as one list."""
    return [
        f"{form[name].label}: {error}" if name in form.fields else str(error)
        for form in checked
        for name, errors in form.errors.items()
        for error in errors
    ]


def track_changes(form: F) -> F:
    """Have the form carry its opening values, so `changed_values` can tell what was edited."""
    for field in form.fields.values():
        field.show_hidden_initial = True
    return form


def changed_values(form: forms.BaseForm) -> dict[str, Any]:
    """Return only the values edited on the page, so that an old tab undoes nobody's work."""
    return {name: value for name, value in form.cleaned_data.items() if name in form.changed_data}


def cleaned_or_refuse(form: forms.BaseForm) -> dict[str, Any]:
    """Return a form's cleaned data, or raise `Invalid`. For a control with no page of its own."""
    if not form.is_valid():
        raise Invalid(*error_list(form))
    return form.cleaned_data


class MoneyField(forms.Field):
    """An amount as people type it, cleaned to what the ledger counts."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})
    currency: money.Currency | None = None
    """Set it for an amount that is not in the `current_coin`."""

    def prepare_value(self, value: Any) -> Any:
        currency = self.currency or current_coin.get()
        return currency.figure(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        return _parse_amount(self.currency or current_coin.get(), value)


class WholeNumberField(forms.IntegerField):
    """A count or an amount of XP, with or without commas between its thousands."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        return _parse_amount(money.POINTS, value)


def _parse_amount(currency: money.Currency, value: Any) -> int | None:
    """Return a typed amount as the ledger counts it, or None if nothing was typed."""
    if not (typed := str("" if value is None else value).strip()):
        return None
    try:
        return currency.parse(typed)
    except ValueError as error:
        raise forms.ValidationError(str(error)) from None


class LinkingTextarea(forms.Textarea):
    """A box for long text, in which `[[` completes a name. Show the text with `{% linked %}`."""

    def __init__(self, rows: int = 7) -> None:
        super().__init__({"rows": rows, "data-links": True})


class ProseField(forms.CharField):
    """Several lines of text. A browser's CR LF counts as one character, and as no change."""

    widget = LinkingTextarea()

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


def field_of(model: type[models.Model], name: str, **options: Any) -> forms.Field:
    """Return the form field for a model's column, with its limits. `options` override them."""
    column: Any = model._meta.get_field(name)
    field: forms.Field = column.formfield(**options)
    return field


def max_length_of(model: type[models.Model], name: str) -> int:
    """Return the most characters that a model's column holds."""
    column: Any = model._meta.get_field(name)
    return int(column.max_length)


def count_field(label: str, least: int, most: int, help_text: str = "") -> forms.IntegerField:
    """Return an optional field for a whole number within these limits."""
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, help_text=help_text
    )


def checkbox_field(label: str) -> forms.BooleanField:
    """Return a checkbox that may be left empty."""
    return forms.BooleanField(label=label, required=False)


def reason_field() -> forms.CharField:
    """Return a field for the reason that a GM gives for a change."""
    return forms.CharField(max_length=LONGEST_REASON, help_text="The log shows this.")


def name_field(label: str) -> forms.CharField:
    """Return an optional field for a short name."""
    widget = forms.TextInput({"placeholder": "Optional"})
    return forms.CharField(label=label, max_length=LONGEST_NAME, required=False, widget=widget)


class MomentField(forms.DateTimeField):
    """A date and time in the person's own time zone."""

    widget = forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    # Only year-first dates are read: 01/02/2027 means different days to different people.
    input_formats = ["%Y-%m-%d %H:%M"]
    default_error_messages = {"invalid": "Enter a date and time, year first: 2027-03-20 19:00."}

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(WRONG_YEAR)


class FoldedCheckboxes(forms.CheckboxSelectMultiple):
    """Groups of checkboxes, each folded away under its heading."""

    template_name = "forms/folded.html"


def data_if_sent(data: QueryDict | None, prefix: str) -> QueryDict | None:
    """Return the posted data if it has any field with this prefix. An older page lacks the form."""
    return data if data and any(f"{prefix}-" in name for name in data) else None
