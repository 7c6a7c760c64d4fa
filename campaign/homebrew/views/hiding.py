"""The page on which a GM hides some of a catalogue's book entries."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.core.pages import success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.homebrew.services import editions
from campaign.players.request import Request
from rules.errors import Conflict, Invalid
from rules.registry import GAMES


@gm_view
def hide(request: Request, me: Member, table: str) -> HttpResponse:
    """Save only the boxes that were changed, so that an old tab undoes nobody's work."""
    if table not in me.rules.hideable:
        raise Http404
    book = GAMES[me.campaign.game].catalogues[table]
    was = ticked = editions.hidden_in(me.campaign, table)
    errors = []
    if request.method == "POST":
        was = {*request.POST.getlist("was")}
        ticked = {*request.POST.getlist("hidden")}
        try:
            editions.hide(catalogue=table, hidden=ticked - was, shown=was - ticked, by=me)
            return success_redirect(request, "Saved.", "reference", me.campaign_id, table)
        except (Conflict, Invalid) as why:
            errors = [str(why)]
    context = {"book": book, "was": sorted(was), "ticked": ticked, "errors": errors}
    return render(request, "homebrew/hiding.html", context)
