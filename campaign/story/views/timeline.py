"""The campaign's recaps, strung together."""

from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.pages import paginate
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.sessions.models import Attendance

SESSIONS_A_PAGE = 12


@member_view
def timeline(request: Request, me: Member) -> HttpResponse:
    """Show the sessions that have paid out. The first page has the latest, oldest first."""
    attending = Attendance.objects.select_related("character__revision", "character__campaign")
    told = me.campaign.sessions.played().paid().prefetch_related(Prefetch("attendances", attending))
    return render(
        request, "story/timeline.html", {"page": paginate(request, told, SESSIONS_A_PAGE)}
    )
