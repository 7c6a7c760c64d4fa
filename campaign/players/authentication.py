"""How the API recognises a caller by their token."""

from typing import Any

from rest_framework import authentication, exceptions
from rest_framework.request import Request

from campaign.core import rate_limits
from campaign.players.models import ApiToken, Player
from campaign.players.services.tokens import digest_of


class TokenAuthentication(authentication.TokenAuthentication):
    """Finds the account that a token belongs to."""

    def authenticate_credentials(self, key: str) -> tuple[Player, ApiToken]:
        tokens = ApiToken.objects.select_related("player").filter(player__is_active=True)
        if token := tokens.filter(digest=digest_of(key)).first():
            return token.player, token
        raise exceptions.AuthenticationFailed("That token is unknown or has been revoked.")


class LimitedTokenAuthentication(TokenAuthentication):
    """The API's authentication. Past its limit of wrong tokens, an address is answered with 429."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        try:
            return super().authenticate(request)
        except exceptions.AuthenticationFailed:
            if rate_limits.count_failure(request._request, "wrong_token"):
                raise
            raise exceptions.Throttled(rate_limits.WAIT_SECONDS, "Too many wrong tokens.") from None
