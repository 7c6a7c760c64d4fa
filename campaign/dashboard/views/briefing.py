"""What the GM should have in mind for the next session. Each app's `cards` adds to it."""

from django.http import HttpResponse
from django.shortcuts import render

from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.dashboard.selectors.briefing import briefing_for
from campaign.players.request import Request


@gm_view
def briefing(request: Request, me: Member) -> HttpResponse:
    return render(request, "dashboard/briefing.html", briefing_for(me))
