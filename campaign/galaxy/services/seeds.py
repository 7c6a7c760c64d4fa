"""Turning the seed that a GM types into one that a player cannot guess.

A full seed is 32 hex digits, of which the last 8 are a checksum. Only the app makes them, so one
that is typed in is safe to use as it is, and gives the same worlds to anyone on any site.
"""

from hashlib import sha256
from secrets import token_hex

from django.utils.crypto import salted_hmac

from campaign.crews.models import Member
from rules.parsing import folded

SECRET_DIGITS = 24
CHECK_DIGITS = 8


def random_seed() -> str:
    """Return a new full seed."""
    return _with_checksum(token_hex())


def full_seed(typed: str, gm: Member) -> str:
    """Return the full seed for typed words, mixed with the site's key and the GM's account."""
    typed = folded(typed)
    if typed == _with_checksum(typed):
        return typed
    mixed = salted_hmac("sector seed", f"{gm.user_id}/{typed}", algorithm="sha256")
    return _with_checksum(mixed.hexdigest())


def _with_checksum(digits: str) -> str:
    """Return the first 24 of these digits, followed by their checksum."""
    secret = digits[:SECRET_DIGITS]
    return secret + sha256(secret.encode()).hexdigest()[:CHECK_DIGITS]
