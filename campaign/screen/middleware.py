"""Keeping a GM on the screen, whose buttons post to other apps' routes."""

from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from campaign.core.pages import GetResponse, previous_page


def back_to_the_screen(get_response: GetResponse) -> GetResponse:
    """Middleware that answers a form sent from the screen with the screen.

    A redirect with no message leads to a next step, which the screen opens in its side panel.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method == "POST" and response.status_code == 302:
            origin = urlsplit(previous_page(request)).path
            target = response["Location"]
            if _is_the_screen(origin) and urlsplit(target).path != origin:
                is_done = messages.get_messages(request).added_new  # type: ignore[union-attr]
                query = "" if is_done else "?" + urlencode({"open": target})
                response["Location"] = origin + query
        return response

    return middleware


def _is_the_screen(path: str) -> bool:
    try:
        return resolve(path).url_name == "screen"
    except Resolver404:
        return False
