"""The middleware that answers for pictures before anything looks up who is asking."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.urls import Resolver404, resolve

from campaign.core.pages import GetResponse
from campaign.pictures.views import FOLDER


def serve_pictures(get_response: GetResponse) -> GetResponse:
    """Call a picture's view at once. A page has many, and a session would cost each two queries."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(f"/{FOLDER}"):
            return get_response(request)
        try:
            route = resolve(request.path_info)
        except Resolver404:
            return HttpResponseNotFound()
        response: HttpResponse = route.func(request, **route.kwargs)
        return response

    return middleware
