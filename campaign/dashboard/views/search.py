"""The search page."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.dashboard.selectors.search import find
from campaign.players.request import Request


@member_view
def search(request: Request, me: Member) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    only = request.GET.get("in", "")
    groups = find(me, query, only)
    total = sum(group.count for group in groups)
    context = {"query": query, "only": only, "groups": groups, "total": total}
    return render(request, "dashboard/search.html", context)
