"""The middleware that applies a person's time zone."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.core.pages import GetResponse
from campaign.pictures import views as pictures


def local_time(get_response: GetResponse) -> GetResponse:
    """Show and read every time in the signed-in person's own zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(f"/{pictures.FOLDER}"):
            return get_response(request)  # A page has many, and the zone costs two queries.
        with timezone.override(getattr(request.user, "time_zone", None)):
            return get_response(request)

    return middleware
