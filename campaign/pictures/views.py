from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.views.decorators.http import require_safe

from campaign.pictures.drawing import draw
from campaign.pictures.faces import Face

FOLDER = "pictures/"
"""Every address in here describes its picture in full. So it needs no sign-in and no query."""

A_MONTH = 30 * 24 * 60 * 60


def svg_response(svg: str | None) -> HttpResponse:
    """Answer with a drawing that any cache may keep or, with none, a 404."""
    if not svg:
        return HttpResponseNotFound("There is no such picture.", "text/plain")
    headers = {"Cache-Control": f"public, max-age={A_MONTH}, immutable"}
    return HttpResponse(svg, "image/svg+xml", headers=headers)


@require_safe
def face(request: HttpRequest, code: str) -> HttpResponse:
    """Draw the face that the address describes."""
    found = Face.from_code(code)
    return svg_response(draw(found) if found else None)
