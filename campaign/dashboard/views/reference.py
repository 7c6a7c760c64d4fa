"""The rules reference."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.pages import reference_context
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.players.request import Request


@member_view
def reference(request: Request, me: Member, table: str = "") -> HttpResponse:
    """Show one catalogue of the game's rules, or search them all."""
    game = me.campaign.rules
    context = reference_context(request, game.catalogues, table)
    context["tables"] = [] if context["query"] else game.tables.get(table, [])
    return render(request, "dashboard/reference.html", context)
