from hashlib import sha256
from secrets import token_hex

from rest_framework import authentication, exceptions

from campaign.players.models import ApiToken, Player
from rules.errors import Conflict

MOST_TOKENS = 500


def _digest(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def issue(*, player: Player, name: str) -> str:
    """Make a token and return its key, which cannot be shown again."""
    if player.tokens.count() >= MOST_TOKENS:
        raise Conflict(
            f"An account can have at most {MOST_TOKENS} tokens. Revoke one under Account."
        )
    key = token_hex(20)
    player.tokens.create(name=name, digest=_digest(key))
    return key


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Player, ApiToken]:
        tokens = ApiToken.objects.select_related("player").filter(player__is_active=True)
        if token := tokens.filter(digest=_digest(key)).first():
            return token.player, token
        raise exceptions.AuthenticationFailed("That token is unknown or has been revoked.")
