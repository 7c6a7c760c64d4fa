"""Where clocks show: on their owner's page, the briefing and the screen, and in search."""

from collections.abc import Iterator
from heapq import nsmallest
from typing import Any

from django.db.models import QuerySet
from django.template import Context

from campaign.core.prepared import prepared
from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.core.slots import Piece, add_to_slot
from campaign.crews.models import Member
from campaign.journal import hooks as journal
from campaign.journal.models import Note
from campaign.plot.models import Clock
from campaign.plot.services.clocks import OWNER_KINDS

CARD = "plot/clocks/card.html"
MOST_CLOCKS = 6


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    add_to_slot("note-side", Piece(10, CARD, _of_note))
    projects = [Clock.objects.filter(character__isnull=False)]
    add_to_slot(
        "character-story", Piece(20, CARD, _of_character, needs=projects, has_gm_buttons=True)
    )
    add_to_slot("briefing", Piece(25, CARD, _running, needs=[Clock.objects.running()]))
    add_to_slot("screen-side", Piece(10, CARD, _running))
    add_source(Group(15, "clocks", "Clocks"), _findable)
    journal.WHEN_MERGING.append(_hand_over)


def _of_note(page: Context) -> dict[str, Any]:
    note = page["note"]
    if note.kind not in OWNER_KINDS:
        return {"clocks": [], "clock_owner": ""}
    return {"clocks": note.clocks.seen_by(page["me"]), "clock_owner": f"note-{note.pk}"}


def _of_character(page: Context) -> dict[str, Any]:
    character = page["character"]
    clocks = character.clocks.seen_by(page["me"])
    return {"clocks": clocks, "clock_owner": f"character-{character.pk}", "are_projects": True}


def _running(page: Context) -> dict[str, Any]:
    """List the running clocks that are nearest to full, in an order that a tick does not change."""
    running = _running_clocks(page["me"])
    nearest = nsmallest(MOST_CLOCKS, running, key=lambda each: each.segments - each.filled)
    shown = [each for each in running if each in nearest]
    return {"clocks": shown, "more_clocks": len(running) - len(shown)}


@prepared
def _running_clocks(me: Member) -> QuerySet[Clock]:
    return me.campaign.clocks.seen_by(me).running()


def _findable(me: Member) -> Iterator[Findable]:
    for clock in me.campaign.clocks.seen_by(me):
        progress = f"{clock.filled} of {clock.segments}"
        yield Findable(searchable(clock.name), progress, clock.get_absolute_url)


def _hand_over(secret: Note, public: Note) -> None:
    secret.clocks.update(note=public)
