"""The tables: as the book has them, and as a campaign rewrites them."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.core.forms import changed_values
from campaign.core.pages import bind_form, reference_context, success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.encounters.forms.editing import ChartForm
from campaign.encounters.services import charts
from campaign.players.request import Request
from rules.encounters.reference import CATALOGUES, CHARTS, TABLES


@gm_view
def index(request: Request, me: Member) -> HttpResponse:
    """List the encounter tables, with how many entries of each the campaign has rewritten."""
    own = charts.own_entries(me.campaign)
    listed = [(chart, len(own.get(key, ()))) for key, chart in CHARTS.items()]
    return render(request, "encounters/charts.html", {"charts": listed})


@gm_view
def edit(request: Request, me: Member, chart: str) -> HttpResponse:
    """Rewrite the entries of one encounter table."""
    if chart not in CHARTS:
        raise Http404
    own = charts.own_entries(me.campaign).get(chart, {})
    form = bind_form(request, ChartForm, chart=CHARTS[chart], own=own)
    if form.is_valid():
        charts.rewrite(key=chart, entries=changed_values(form), by=me)
        return success_redirect(
            request, f"{CHARTS[chart].title}: saved.", "encounter-charts", me.campaign_id
        )
    return render(request, "encounters/chart.html", {"chart": CHARTS[chart], "form": form})


@gm_view
def reference(request: Request, me: Member, catalogue: str) -> HttpResponse:
    """Show one catalogue of the encounter rules."""
    context = reference_context(request, CATALOGUES, catalogue)
    context["tables"] = [] if context["query"] else TABLES.get(catalogue, [])
    return render(request, "encounters/reference.html", context)
