"""What jobs plug into the journal."""

from campaign.crews.models import Member
from campaign.journal import hooks as journal
from campaign.journal.models import Note, Subject
from campaign.story.models import Job
from campaign.story.services import jobs


def register() -> None:
    journal.DETAILS[Subject.JOB] = JobDetails()


class JobDetails(journal.Details):
    def after_saving(self, note: Note, by: Member) -> None:
        """Give a new note its job, and follow a tick in its `done` box."""
        job, _ = Job.objects.get_or_create(campaign=note.campaign, note=note)
        if note.done and not job.is_closed:
            jobs.tick_as_done(job)
        elif job.is_closed and not note.done:
            jobs.reopen(job=job, by=by)
