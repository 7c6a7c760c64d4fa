from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.core.api import Body, created_response, validated_body
from campaign.players.models import LONGEST_PASSWORD, LONGEST_USERNAME
from campaign.players.services import tokens
from rules.errors import Invalid


class Credentials(Body):
    username = serializers.CharField(max_length=LONGEST_USERNAME)
    password = serializers.CharField(max_length=LONGEST_PASSWORD, trim_whitespace=False)


class Token(Body):
    token = serializers.CharField()


class Tokens(APIView):
    authentication_classes = permission_classes = ()

    @extend_schema(request=Credentials, responses={201: Token})
    def post(self, request: Request) -> Response:
        """Trade a username and password for a new token. Failures count towards the lockout."""
        try:
            player = get_adapter().authenticate(
                request._request, **validated_body(request, Credentials)
            )
        except ValidationError as locked_out:
            raise exceptions.Throttled(detail=locked_out.messages[0]) from None
        if not player:
            raise Invalid("That username and password do not match.")
        return created_response({"token": tokens.issue(player=player, name="Made through the API")})


urlpatterns = [path("tokens/", Tokens.as_view())]
