"""How large a request may be, whichever server it came through."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaign.errors import error_response
from campaign.players.middleware import GetResponse

MB = 1024 * 1024
MOST_WITHOUT_A_FILE = 5 * MB // 2
IMPORT = "/api/v1/campaigns/import/"


def refuse_oversized(get_response: GetResponse) -> GetResponse:
    """It goes by the stated length, and reads nothing. Django never reads past that length."""

    def middleware(request: HttpRequest) -> HttpResponse:
        stated = request.headers.get("Content-Length", "")
        if not stated.isdecimal() and "Transfer-Encoding" in request.headers:
            # Under gunicorn, Django would take a chunked body for an empty one.
            return error_response(request, 411, "Send the request with a Content-Length.")
        size = float(stated) if stated.isdecimal() else 0
        if size > MOST_WITHOUT_A_FILE and not _may_carry_a_file(request):
            return error_response(request, 413, "This request can be at most 2.5 MB.")
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            why = "That is too large. A campaign can be at most 30 MB, and a portrait 8 MB."
            return error_response(request, 413, why)
        return get_response(request)

    return middleware


def _may_carry_a_file(request: HttpRequest) -> bool:
    is_upload = request.content_type == "multipart/form-data" and request.user.is_authenticated
    return is_upload or request.path == IMPORT
