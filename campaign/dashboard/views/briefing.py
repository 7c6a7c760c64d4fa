"""What the GM should have in mind for the next session, on one page."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaign import games
from campaign.combat.models import Phase
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.galaxy.services.charting import location
from campaign.journal.models import Note
from campaign.journal.selectors import Directory
from campaign.market.models.loans import with_progress
from campaign.players.request import Request


@gm_view
def briefing(request: Request, me: Member) -> HttpResponse:
    campaign = me.campaign
    directory = Directory(me)
    sessions = {
        "In play": campaign.sessions.in_play().first(),
        "Next session": campaign.sessions.upcoming().first(),
    }
    loans = campaign.loans.filter(called_in=False).prefetch_related("items__holder")
    context = {
        "sessions": [
            (heading, session, _rendered(session.notes.all(), directory))
            for heading, session in sessions.items()
            if session
        ],
        "last": campaign.sessions.played().exclude(recap="").first(),
        "world": location(campaign),
        "jobs": _rendered(campaign.notes.open_jobs(), directory),
        "patrons": campaign.people.filter(is_patron=True),
        "loans": [loan for loan in with_progress(loans) if loan.remaining],
        "pawned": campaign.items.filter(pawned_for__gt=0).select_related("holder"),
        "enemies": campaign.people.filter(attitude__lt=0).order_by("attitude", "name"),
        "grudges": games.lore(campaign.game).grudges(campaign),
        "fights": campaign.fights.filter(phase=Phase.PREPARED).defer("state"),
        "crew": [
            (character, low)
            for character in campaign.characters.active().with_sheets()
            if (low := [each for each in character.gauges.values() if each.current < each.maximum])
            or character.conditions.all()
            or character.sheet.open_choices
        ],
    }
    return render(request, "dashboard/briefing.html", context)


def _rendered(notes: QuerySet[Note], directory: Directory) -> list[tuple[Note, str, str]]:
    """Return each note with its text and its secret part, as HTML."""
    return [
        (note, directory.show(note), directory.show(note, gm_part=True))
        for note in notes.prefetch_related("links")
    ]
