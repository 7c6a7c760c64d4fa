"""Sparing a phone the second round trip of a form that redirects."""

from copy import copy
from urllib.parse import unquote, urlsplit

from django.http import HttpRequest, HttpResponse, QueryDict

from campaign.core.pages import GetResponse


def follow_redirect(get_response: GetResponse) -> GetResponse:
    """Middleware that answers a POST with the campaign's page that it redirects to.

    Only a script that sends `Follow-Redirect` gets this, and `Content-Location` tells it which page
    it got. A form that the browser sends needs the redirect, or a reload would send it again.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_asked = request.method == "POST" and "Follow-Redirect" in request.headers
        target = response.get("Location", "")
        if is_asked and response.status_code == 302 and target.startswith("/campaigns/"):
            response = get_response(_as_get(request, target))
            response["Content-Location"] = target
        return response

    return middleware


def _as_get(post: HttpRequest, address: str) -> HttpRequest:
    """Return the request that would follow a redirect, with the same visitor and messages."""
    parts = urlsplit(address)
    request = copy(post)
    request.method = "GET"
    request.path = request.path_info = unquote(parts.path)
    request.GET = QueryDict(parts.query)
    request.POST = QueryDict()
    request.META["QUERY_STRING"] = parts.query  # Shared, since it says when to set a CSRF cookie.
    return request
