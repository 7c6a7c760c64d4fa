"""What jobs plug into the journal, search, Home and a world's page."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.template import Context

from campaign.core.prepared import prepared
from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.core.slots import Piece, add_to_slot
from campaign.crews.models import Member
from campaign.journal import hooks as journal
from campaign.journal import markdown
from campaign.journal.models import Note, Subject
from campaign.story.models import Job
from campaign.story.selectors import jobs as selectors
from campaign.story.services import jobs, merging_jobs
from campaign.story.views import jobs as views

MOST_ON_HOME = 5


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    journal.DETAILS[Subject.JOB] = JobDetails()
    journal.PAGES[Subject.JOB] = journal.Pages(views.show, views.terms_form, views.save_terms)
    add_source(Group(13, "jobs", "Jobs’ terms and truths"), _terms_and_truths)
    jobs = [Job.objects.filter(note__done=False)]
    add_to_slot("home-place", Piece(20, "story/jobs/card.html", _open_jobs, needs=jobs))
    add_to_slot("world", Piece(20, "story/jobs/card.html", _jobs_on_world))


class JobDetails(journal.Details):
    def after_saving(self, note: Note, by: Member) -> None:
        """Give a new note its job, and follow a tick in its `done` box."""
        job, _ = Job.objects.get_or_create(campaign=note.campaign, note=note)
        job.note = note
        if note.done and not job.is_closed:
            jobs.tick_as_done(job)
        elif job.is_closed and not note.done:
            jobs.reopen(job=job, by=by)

    def before_deleting(self, note: Note, by: Member) -> None:
        """Refuse a player who would do away with a job whose terms they can see were set."""
        job = note.job
        if not by.is_gm and (job.reward or job.payment_id or job.revealed_layers or job.has_failed):
            gm = by.campaign.rules.gm
            raise PermissionDenied(f"Only {gm} can delete this job, or make it another kind.")

    def merge(self, secret: Note, public: Note, by: Member) -> None:
        merging_jobs.merge(secret.job, Job.objects.get(note=public))


def _terms_and_truths(me: Member) -> Iterator[Findable]:
    """Yield each job by what its note lacks. The journal finds its title and its text."""
    seen = me.campaign.jobs.seen_by(me).defer("note__body", "note__gm_part")
    for job in seen.prefetch_related("layers"):
        texts = [job.cargo, job.passengers, *(layer.text for layer in job.layers_for(me))]
        if me.is_gm:
            texts += [job.needs, job.other_reward, *job.own_twists.values()]
        if any(texts):
            entry = searchable(str(job), *filter(None, texts))
            yield Findable(entry, job.get_state_display(), job.get_absolute_url, markdown.plain)


def _open_jobs(page: Context) -> dict[str, Any]:
    """List the first few jobs that are under way or on offer, as the crew knows them."""
    listings = selectors.listings(_first_open(page["me"]), page["me"])
    return {"heading": "Open jobs", "listings": listings, "new_job": ""}


@prepared
def _first_open(reader: Member) -> QuerySet[Job]:
    return selectors.board(reader).filter(note__done=False, note__secret=False)[:MOST_ON_HOME]


def _jobs_on_world(page: Context) -> dict[str, Any]:
    me = page["me"]
    return {
        "heading": "Jobs here",
        "listings": selectors.listings(selectors.board(me).filter(world=page["world"]), me),
        "new_job": selectors.new_job_url(me, world=page["world"].pk) if me.is_gm else "",
    }
