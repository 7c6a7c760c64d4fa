"""The jobs board, a job's page, and its part of the note editor."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render

from campaign.core.forms import data_if_sent, track_changes
from campaign.core.pages import paginate
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.journal.models import Note
from campaign.players.request import Request
from campaign.story import hooks
from campaign.story.forms.jobs import JobForm, LayerForm, LoadForm
from campaign.story.models import Job, JobState
from campaign.story.selectors import jobs as selectors
from campaign.story.services import jobs


@member_view
def board(request: Request, me: Member) -> HttpResponse:
    page = paginate(request, selectors.board(me))
    context = {
        "page": page,
        "listings": selectors.listings(page, me),
        "new_job": selectors.new_job_url(me),
        **hooks.board_context(me),
    }
    return render(request, "story/jobs/board.html", context)


def show(request: Request, me: Member, note: Note, context: dict[str, Any]) -> HttpResponse:
    """Show a job's note with its terms, and the layers that this member may read."""
    job = me.campaign.jobs.select_related("patron__note", "world", "closed_in").get(note=note)
    job.note = note
    prefetch_related_objects([job], "layers")
    context |= {
        "job": job,
        "patron": job.patron_for(me),
        "world": job.world_for(me),
        "layers": job.layers_for(me),
        "layer_form": LayerForm(),
    }
    if job.state == JobState.TAKEN and job.has_more_to_load and me.campaign.ships.exists():
        context["load_form"] = LoadForm(me)
    return render(request, "story/jobs/job.html", context)


def terms_form(request: Request, me: Member, note: Note | None) -> JobForm | None:
    """Return a GM's fields for a job. A new one starts with the address's `patron` and `world`."""
    sent = data_if_sent(request.POST, "job")
    if not me.is_gm or (request.method == "POST" and not sent):
        return None
    asked = {} if note else {name: request.GET.get(name) for name in ("patron", "world")}
    return track_changes(JobForm(me=me, job=note.job if note else Job(), data=sent, initial=asked))


def save_terms(form: JobForm, note: Note, me: Member) -> None:
    jobs.edit(job=note.job, by=me, **form.entered)
