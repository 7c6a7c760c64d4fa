"""Issuing API tokens."""

from hashlib import sha256
from secrets import token_hex

from campaign.players.models import Player
from rules.errors import Conflict

MOST_TOKENS = 500


def digest_of(key: str) -> str:
    """Return the hash that is stored in place of a token's key."""
    return sha256(key.encode()).hexdigest()


def issue(*, player: Player, name: str) -> str:
    """Make a token and return its key, which cannot be shown again."""
    if player.tokens.count() >= MOST_TOKENS:
        raise Conflict(
            f"An account can have at most {MOST_TOKENS} tokens. Revoke one under Account."
        )
    key = token_hex(20)
    player.tokens.create(name=name, digest=digest_of(key))
    return key
