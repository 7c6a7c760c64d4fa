"""The middleware that applies a person's time zone."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.core.pages import GetResponse


def local_time(get_response: GetResponse) -> GetResponse:
    """Show and read every time in the signed-in person's own zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(getattr(request.user, "time_zone", None)):
            return get_response(request)

    return middleware
