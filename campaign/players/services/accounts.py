"""Creating accounts, and the secret links that create the owner or reset a password."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaign.players.models import USERNAME_TAKEN, Player
from campaign.players.services.addresses import normalize_address
from rules.errors import Fault, Invalid, refuse


def register(
    *, username: str, password: str, email: str = "", time_zone: str = "", owner: bool = False
) -> Player:
    """Create an account and return it, or raise `Invalid` with every fault in what was typed."""
    player = Player(username=username, email=normalize_address(email), time_zone=time_zone or "UTC")
    player.is_superuser = owner
    faults = []
    try:
        player.clean_fields(exclude=["password"])
        player.clean()
    except ValidationError as error:
        faults += [Fault(field, " ".join(texts)) for field, texts in error.message_dict.items()]
    try:
        validate_password(password, player)
    except ValidationError as error:
        faults += [Fault("password", message) for message in error.messages]
    refuse(faults)
    player.set_password(password)
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise Invalid(Fault("username", USERNAME_TAKEN)) from None
    return player


def setup_code() -> str | None:
    """Return the secret in the link that creates the site owner, or None once they exist."""
    if Player.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("shoreleave.setup", "owner", algorithm="sha256").hexdigest()[:32]


def reset_path(player: Player) -> str:
    """Return the path of a link that sets a new password. It works once, for three days."""
    return reverse(
        "account_reset_password_from_key",
        kwargs={
            "uidb36": user_pk_to_url_str(player),
            "key": default_token_generator.make_token(player),
        },
    )
