"""A person's mail address: typing it, changing it and confirming it."""

import unicodedata
from datetime import timedelta
from typing import Any

from django import forms
from django.core import signing
from django.core.mail.message import sanitize_address
from django.db import transaction
from django.urls import reverse

from campaign.players.models import Player

LINK_LIFE = timedelta(days=3)


def tidied(address: str) -> str:
    """Return the address in lower case, without the invisible marks that contact apps add."""
    visible = (letter for letter in address if unicodedata.category(letter) != "Cf")
    return "".join(visible).strip().lower()


def can_be_mailed(address: str) -> bool:
    try:
        sanitize_address(address, "utf-8")
    except ValueError:
        return False
    return True


class AddressField(forms.EmailField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="Mail address", max_length=254, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidied(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        super().validate(value)
        if value and not can_be_mailed(value):
            raise forms.ValidationError(self.default_validators[0].message)  # type: ignore[attr-defined]


@transaction.atomic
def change(*, player: Player, email: str, password: str) -> None:
    """Give the account a new address, or none. `password` is its present one, already checked."""
    if email == player.email:
        return
    if player.email:
        # A password that is salted afresh ends sessions, tokens and reset links as a new one does.
        player.set_password(password)
    player.email = email
    player.email_is_confirmed = False
    player.save()
    player.letters.all().delete()


def confirmation_path(player: Player) -> str:
    code = _signer(player).sign("address")
    return reverse("confirm-address", args=[code])


def confirm(*, player: Player, code: str) -> bool:
    """Confirm the person's address if the code was made for it, and say whether it was."""
    try:
        _signer(player).unsign(code, max_age=LINK_LIFE)
    except signing.BadSignature:
        return False
    unchanged = Player.objects.filter(pk=player.pk, email=player.email)
    return bool(unchanged.update(email_is_confirmed=True))


def _signer(player: Player) -> signing.TimestampSigner:
    return signing.TimestampSigner(sep=".", salt=f"confirm {player.pk} {player.email}")
