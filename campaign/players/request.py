"""The type that views give to a signed-in request."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from campaign.players.models import Player


class Request(HttpRequest):
    """The type of a signed-in request, as the middleware leaves it."""

    user: Player
    htmx: HtmxDetails
