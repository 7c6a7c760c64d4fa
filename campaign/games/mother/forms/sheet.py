"""The forms behind the buttons on a sheet."""

from django import forms

from rules.mother.weapons_and_equipment import DAMAGE_TYPES


class WoundForm(forms.Form):
    amount = forms.IntegerField(label="Damage", min_value=1, max_value=9999)
    kind = forms.ChoiceField(choices=[(key, key) for key in DAMAGE_TYPES])
    bypass = forms.BooleanField(required=False)
    item = forms.IntegerField(required=False)


class RecoveryForm(forms.Form):
    sides = forms.TypedChoiceField(choices=[(n, n) for n in (6, 8, 10, 12, 20)], coerce=int)
