from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.views.decorators.http import require_safe

from campaign.pictures.drawing import draw
from campaign.pictures.faces import Face

A_MONTH = 30 * 24 * 60 * 60


@require_safe
@login_not_required
def face(request: HttpRequest, code: str) -> HttpResponse:
    """Draw the face that the address describes. It reads nothing else, so anyone may ask."""
    if not (found := Face.from_code(code)):
        return HttpResponseNotFound("There is no such face.", "text/plain")
    headers = {"Cache-Control": f"public, max-age={A_MONTH}, immutable"}
    return HttpResponse(draw(found), "image/svg+xml", headers=headers)
