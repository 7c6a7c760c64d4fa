"""The fleet's own front page, its rules and its tables."""

from collections.abc import Mapping, Sequence

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.combat.forms import NameForm
from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, paginate, reference_context, success_redirect
from campaign.crews.models import Member
from campaign.fleet.forms import TablesForm
from campaign.fleet.selectors import scenes
from campaign.fleet.services import ships
from campaign.fleet.views.access import fleet_gm_view, fleet_view
from campaign.players.request import Request
from rules.fleet.reference import CATALOGUES
from rules.fleet.tables import ROWS


@fleet_view
def fleet(request: Request, me: Member) -> HttpResponse:
    """Show the campaign's ships and battles."""
    campaign = me.campaign
    context = {
        "ships": scenes.vessels(campaign, campaign.starships.seen_by(me)),
        "engaged": scenes.battles_by_ship(campaign),
        "page": paginate(request, campaign.battles.seen_by(me).defer("state")),
        "form": NameForm(),
    }
    return render(request, "fleet/fleet.html", context)


@fleet_view
def reference(request: Request, me: Member, chapter: str) -> HttpResponse:
    """Show one chapter of the fleet rules."""
    return render(request, "fleet/reference.html", reference_context(request, CATALOGUES, chapter))


@fleet_view
def tables(request: Request, me: Member) -> HttpResponse:
    """Show the fleet's tables, and let a GM change them."""
    if request.method == "POST":
        me.require_gm()
    form = bind_form(request, TablesForm, tables=scenes.tables_of(me.campaign))
    if form.is_valid():
        with showing_refusals(form):
            return _set_tables(request, me, form.rows())
    return render(request, "fleet/tables.html", {"form": form})


@require_POST
@fleet_gm_view
def restore_tables(request: Request, me: Member) -> HttpResponse:
    """Put every figure of the tables back to its default."""
    return _set_tables(request, me, {row.key: row.usual for row in ROWS})


def _set_tables(request: Request, me: Member, rows: Mapping[str, Sequence[int]]) -> HttpResponse:
    """Save the rows, and go back to the tables with word of whether anything changed."""
    entry = ships.set_tables(rows=rows, by=me)
    message = entry.text if entry else "Nothing was changed."
    return success_redirect(request, message, "fleet-tables", me.campaign_id)
