"""How the API recognises a caller by their token."""

from rest_framework import authentication, exceptions

from campaign.players.models import ApiToken, Player
from campaign.players.services.tokens import digest_of


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[Player, ApiToken]:
        tokens = ApiToken.objects.select_related("player").filter(player__is_active=True)
        if token := tokens.filter(digest=digest_of(key)).first():
            return token.player, token
        raise exceptions.AuthenticationFailed("That token is unknown or has been revoked.")
