"""The fleet's own front page, its rules and its tables."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.combat.forms import FightForm
from campaign.core.forms import refusals
from campaign.core.pages import bound, done, looked_up, page_of
from campaign.crews.models import Member
from campaign.fleet import records
from campaign.fleet.forms import TablesForm
from campaign.fleet.services import ships
from campaign.fleet.views.access import fleet_gm_view, fleet_view
from campaign.players.request import Request
from rules.fleet.reference import CATALOGUES
from rules.fleet.tables import ROWS


@fleet_view
def fleet(request: Request, me: Member) -> HttpResponse:
    campaign = me.campaign
    context = {
        "ships": records.vessels(campaign, campaign.starships.seen_by(me)),
        "engaged": records.engagements(campaign),
        "page": page_of(request, campaign.battles.seen_by(me).defer("state")),
        "form": FightForm(),
    }
    return render(request, "fleet/fleet.html", context)


@fleet_view
def reference(request: Request, me: Member, chapter: str) -> HttpResponse:
    return render(request, "fleet/reference.html", looked_up(request, CATALOGUES, chapter))


@fleet_view
def tables(request: Request, me: Member) -> HttpResponse:
    if request.method == "POST":
        me.require_gm()
    form = bound(request, TablesForm, tables=records.tables_of(me.campaign))
    if form.is_valid():
        with refusals(form):
            return done(request, ships.set_tables(rows=form.rows(), by=me), request.path)
    return render(request, "fleet/tables.html", {"form": form})


@require_POST
@fleet_gm_view
def restore_tables(request: Request, me: Member) -> HttpResponse:
    said = ships.set_tables(rows={row.key: row.usual for row in ROWS}, by=me)
    return done(request, said, "fleet-tables", me.campaign_id)
