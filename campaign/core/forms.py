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
from rules import money
from rules.errors import Conflict, Invalid

F = TypeVar("F", bound=forms.BaseForm)

YEARS = range(2000, 2201)
WRONG_YEAR = "Enter a year between 2000 and 2200."

current_coin = ContextVar("current_coin", default=money.COINS)
"""What a `MoneyField` reads: the coin of the campaign whose page is being served."""


class BoundField(forms.BoundField):
    """Every field of every form is one of these."""

    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        super().__init__(form, field, name)
        if isinstance(field, forms.CharField) and type(field.widget) is forms.TextInput:
            field.validators.append(_require_readable)

    def as_hidden(self, attrs: Any = None, **kwargs: Any) -> SafeString:
        """Carry an `editing` page's opening value through a refusal, even an empty one.

        Django puts the refused value in place of an empty one, which then looks unchanged.
        """
        if not (kwargs.get("only_initial") and self.form.is_bound):
            return super().as_hidden(attrs, **kwargs)
        widget = self.field.hidden_widget()
        name = self.html_initial_name
        opened_with = widget.value_from_datadict(self.form.data, self.form.files, name)
        return widget.render(name, opened_with, renderer=self.form.renderer)


def _require_readable(text: str) -> None:
    if fault := names.fault_in(text):
        raise forms.ValidationError(fault)


class Renderer(TemplatesSetting):
    bound_field_class = BoundField
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


@contextmanager
def refusals(form: forms.BaseForm) -> Iterator[None]:
    """Show a service's refusal on the form, which keeps what was typed."""
    try:
        yield
    except Invalid as error:
        for field, message in error.faults:
            form.add_error(field if field in form.fields else None, message)
    except Conflict as error:
        form.add_error(None, str(error))


def problems(*checked: forms.BaseForm) -> list[str]:
    """Every error in the forms, each naming its field, for showing away from the fields."""
    return [
        f"{form[name].label}: {error}" if name in form.fields else str(error)
        for form in checked
        for name, errors in form.errors.items()
        for error in errors
    ]


def editing(form: F) -> F:
    """Have the page carry the values that it was opened with, for `changes`."""
    for field in form.fields.values():
        field.show_hidden_initial = True
    return form


def changes(form: forms.BaseForm) -> dict[str, Any]:
    """Only what was altered on the page, so that an old tab undoes nobody's work."""
    return {name: value for name, value in form.cleaned_data.items() if name in form.changed_data}


def valid(form: forms.BaseForm) -> dict[str, Any]:
    """The data from a control too small to have a page on which to show its errors."""
    if not form.is_valid():
        raise Invalid(*problems(form))
    return form.cleaned_data


class MoneyField(forms.Field):
    """An amount as people type it, cleaned to what the ledger counts."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})
    currency: money.Currency | None = None
    """Set it for an amount that is not in the `current_coin`."""

    def prepare_value(self, value: Any) -> Any:
        return (
            (self.currency or current_coin.get()).figure(value) if isinstance(value, int) else value
        )

    def to_python(self, value: Any) -> int | None:
        return _amount(self.currency or current_coin.get(), value)


class WholeNumberField(forms.IntegerField):
    """A count or an amount of XP, with or without commas between its thousands."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        return _amount(money.POINTS, value)


def _amount(currency: money.Currency, value: Any) -> int | None:
    if not (typed := str("" if value is None else value).strip()):
        return None
    try:
        return currency.parse(typed)
    except ValueError as error:
        raise forms.ValidationError(str(error)) from None


class ProseField(forms.CharField):
    """A browser sends each line break as CR LF, which is neither longer nor a change."""

    widget = forms.Textarea({"rows": 7})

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
    """A whole number that can be left blank."""
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, help_text=help_text
    )


def tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def name_field(label: str) -> forms.CharField:
    widget = forms.TextInput({"placeholder": "Optional"})
    return forms.CharField(label=label, max_length=80, required=False, widget=widget)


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
    """Return the data, unless it comes from a page that was too old to have this form."""
    return data if data and any(f"{prefix}-" in name for name in data) else None
