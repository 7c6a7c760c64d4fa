"""The response for a request that is refused before any view has seen it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render


def error_response(request: HttpRequest, status: int, why: str) -> HttpResponse:
    """Return an error with this status: as JSON for the API, and otherwise as a page."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": why}, status=status)
    page = "429.html" if status == 429 else "400.html"
    return render(request, page, {"why": why}, status=status)
