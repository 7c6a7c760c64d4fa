"""A person's mail address: tidying it, changing it and confirming it."""

import unicodedata
from datetime import timedelta

from django.core import signing
from django.core.mail.message import sanitize_address
from django.db import transaction
from django.urls import reverse

from campaign.players.models import Player

LINK_LIFETIME = timedelta(days=3)


def normalize_address(address: str) -> str:
    """Return the address in lower case, without the invisible marks that contact apps add."""
    visible = (letter for letter in address if unicodedata.category(letter) != "Cf")
    return "".join(visible).strip().lower()


def can_be_mailed(address: str) -> bool:
    """Return whether Django can put this address in a mail's header."""
    try:
        sanitize_address(address, "utf-8")
    except ValueError:
        return False
    return True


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
    """Return the path of a link that confirms the person's present address."""
    code = _signer(player).sign("address")
    return reverse("confirm-address", args=[code])


def confirm(*, player: Player, code: str) -> bool:
    """Confirm the person's address if the code was made for it, and say whether it was."""
    try:
        _signer(player).unsign(code, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return False
    unchanged = Player.objects.filter(pk=player.pk, email=player.email)
    return bool(unchanged.update(email_is_confirmed=True))


def _signer(player: Player) -> signing.TimestampSigner:
    """Return a signer whose codes hold only for this person and this address."""
    return signing.TimestampSigner(sep=".", salt=f"confirm {player.pk} {player.email}")
