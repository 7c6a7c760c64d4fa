"""A craft's picture, and the page where its crew picks its colours."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, is_preview, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.pictures.views import svg_response
from campaign.players.request import Request
from campaign.starships.drawing import draw
from campaign.starships.forms.paint import PaintForm
from campaign.starships.picture import ShipPicture
from campaign.starships.services.paint import repaint
from campaign.starships.views.access import get_ship


@require_safe
def picture(request: HttpRequest, code: str) -> HttpResponse:
    """Draw the craft that the address describes."""
    found = ShipPicture.from_code(code)
    return svg_response(draw(found) if found else None)


@member_view
def paint(request: Request, me: Member, pk: int) -> HttpResponse:
    """Pick a craft's two colours. A preview gets only the picture."""
    ship = get_ship(me, pk)
    ship.item.require_control(me)
    form = bind_form(request, PaintForm, initial={"paint": ship.paint, "trim": ship.trim})
    if form.is_valid() and is_preview(request):
        ship.paint = form.cleaned_data["paint"]
        ship.trim = form.cleaned_data["trim"]
    elif form.is_valid():
        with showing_refusals(form):
            repaint(ship=ship, by=me, **form.cleaned_data)
            return success_redirect(request, f"{ship} has its new colours.", ship)
    return render(request, "starships/paint.html", {"ship": ship, "form": form})
