"""Jobs as one member may see them in a list."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Case, QuerySet, When
from django.urls import reverse

from campaign.crews.models import Member
from campaign.galaxy.models import World
from campaign.story.models import Contact, Job, JobState

HEADINGS = {JobState.TAKEN: "Under way", JobState.OFFERED: "On offer"}


class Listing(NamedTuple):
    """A job, with its patron and its world only if the reader may know them."""

    job: Job
    patron: Contact | None
    world: World | None

    @property
    def heading(self) -> str:
        return HEADINGS.get(JobState(self.job.state), "Closed")


def board(reader: Member) -> QuerySet[Job]:
    """Return the jobs that a member sees: taken, then on offer, then closed, each newest first."""
    order = Case(*(When(state=state, then=at) for at, state in enumerate(HEADINGS)), default=2)
    jobs = reader.campaign.jobs.seen_by(reader).select_related("patron__note", "world")
    return jobs.defer("note__body", "note__gm_part").order_by(order, "-id")


def listings(jobs: Iterable[Job], reader: Member) -> list[Listing]:
    return [Listing(job, job.patron_for(reader), job.world_for(reader)) for job in jobs]


def new_job_url(author: Member, **given: Any) -> str:
    """Return the address of the editor for a new job. A GM's starts secret."""
    query = {"kind": "job", **given}
    if author.is_gm:
        query["secret"] = "on"
    return reverse("new-note", args=[author.campaign_id], query=query)
