from functools import cache
from typing import Any
from zoneinfo import available_timezones

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings

from campaign.core.forms import field_of, max_length_of
from campaign.players.models import LONGEST_PASSWORD, LONGEST_USERNAME, ApiToken, Player
from campaign.players.services.addresses import can_be_mailed, normalize_address

MAIL_HELP = (
    "Optional. If this site can send mail, it is for your news and a forgotten password. "
    "You confirm it by a link that is mailed to it."
)


@cache
def time_zones() -> list[tuple[str, str]]:
    """Return the choices for a time zone field."""
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return [(name, name.replace("_", " ")) for name in names]


class AddressField(forms.EmailField):
    """A mail address, cleaned to lower case, that mail can really be sent to."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="Mail address", max_length=max_length_of(Player, "email"), **kwargs)

    def to_python(self, value: Any) -> str:
        return normalize_address(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        super().validate(value)
        if value and not can_be_mailed(value):
            raise forms.ValidationError(self.default_validators[0].message)  # type: ignore[attr-defined]


class SignUpForm(forms.Form):
    username = forms.CharField(
        max_length=LONGEST_USERNAME,
        help_text="What your crew sees. Letters, digits and @ . + - _ only.",
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(
        max_length=LONGEST_PASSWORD,
        strip=False,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    email = AddressField(required=False, help_text=MAIL_HELP)
    time_zone = forms.ChoiceField(
        choices=time_zones, initial="UTC", widget=forms.Select({"data-guess-zone": True})
    )


class ProfileForm(forms.ModelForm[Player]):
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Times are shown in this zone.")

    class Meta:
        model = Player
        fields = ["time_zone", "wants_mail"]

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if not settings.MAIL_IS_SET_UP:
            del self.fields["wants_mail"]


class PasswordForm(forms.Form):
    """Asks a signed-in person for their password. A wrong one counts towards the lockout."""

    password = forms.CharField(
        label="Your password",
        max_length=LONGEST_PASSWORD,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: Player, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.player = player

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not get_adapter().reauthenticate(self.player, password):
            raise forms.ValidationError("That is not your password.")
        return password


class AddressForm(PasswordForm):
    email = AddressField(required=False, help_text=MAIL_HELP)
    field_order = ["email"]


class ResetForm(forms.Form):
    email = AddressField()


class TokenForm(forms.Form):
    name = field_of(ApiToken, "name", label="What will use it?")
