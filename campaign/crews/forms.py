from django import forms

from campaign.crews.models import Role


class InvitationForm(forms.Form):
    days = forms.TypedChoiceField(
        label="The link lasts",
        coerce=int,
        initial=7,
        choices=[(1, "A day"), (7, "A week"), (30, "A month")],
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role)
