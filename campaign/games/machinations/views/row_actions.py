"""The view behind each button that only calls a service on one row."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import LogEntry, previous_page, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.market.forms.spending import PriceShownForm
from campaign.players.request import Request


def row_action(
    service: Callable[..., LogEntry], name: str, rows: str, *, pays: bool = False
) -> Callable[..., HttpResponse]:
    """Return a view that passes one of the campaign's `rows` to a service, as its `name`.

    The service decides who may. One that `pays` is also given the price that the page showed.
    """

    @require_POST
    @member_view
    def view(request: Request, me: Member, pk: int) -> HttpResponse:
        shown = cleaned_or_refuse(PriceShownForm(request.GET)) if pays else {}
        row = get_object_or_404(getattr(me.campaign, rows), pk=pk)
        said = service(by=me, **{name: row}, **shown)
        return success_redirect(request, said, previous_page(request))

    return view
