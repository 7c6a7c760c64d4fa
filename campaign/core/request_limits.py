"""How large a request may be, whichever server it came through."""

import re

from django.http import HttpRequest, HttpResponse

from campaign.core.error_pages import error_response
from campaign.core.limits import MB, MOST_EXPORT_MEGABYTES, MOST_PICTURE_MEGABYTES
from campaign.core.pages import GetResponse

MOST_WITHOUT_A_FILE = 5 * MB // 2
MOST_WITH_A_FILE = 32 * MB
MOST_WITH_AN_EXPORT = (MOST_EXPORT_MEGABYTES + 1) * MB
API_IMPORT = "/api/v1/campaigns/import/"
TOO_LARGE = (
    "That is too large. "
    f"A campaign can be at most {MOST_EXPORT_MEGABYTES} MB, a vault 30 MB "
    f"and a picture {MOST_PICTURE_MEGABYTES} MB."
)


def refuse_oversized(get_response: GetResponse) -> GetResponse:
    """Middleware that refuses a request, unread, if its stated length is over its limit."""

    def middleware(request: HttpRequest) -> HttpResponse:
        stated = request.headers.get("Content-Length", "")
        size = float(stated) if stated.isdecimal() else 0
        if size > MOST_WITHOUT_A_FILE and not _may_carry_a_file(request):
            return error_response(request, 413, "This request can be at most 2.5 MB.")
        is_export = request.path in ("/import/", API_IMPORT)
        if size > (MOST_WITH_AN_EXPORT if is_export else MOST_WITH_A_FILE):
            return error_response(request, 413, TOO_LARGE)
        return get_response(request)

    return middleware


def is_api_upload(request: HttpRequest) -> bool:
    """Say whether the request's body is a vault, or a picture for a journal or a map."""
    routes = r"campaigns/\d+/(notes/import|pictures)|fights/\d+/map/picture"
    return bool(re.fullmatch(rf"/api/v1/({routes})/", request.path))


def _may_carry_a_file(request: HttpRequest) -> bool:
    """Say whether this is an upload by someone who is signed in, or one through the API."""
    is_upload = request.content_type == "multipart/form-data" and request.user.is_authenticated
    return is_upload or request.path == API_IMPORT or is_api_upload(request)
