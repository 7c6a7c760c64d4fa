"""What jobs plug into the journal."""

from campaign.crews.models import Member
from campaign.journal import hooks as journal
from campaign.journal.models import Note, Subject
from campaign.story.models import Job, JobState


def register() -> None:
    journal.DETAILS[Subject.JOB] = JobDetails()


class JobDetails(journal.Details):
    def after_saving(self, note: Note, by: Member) -> None:
        state = JobState.DONE if note.done else JobState.OFFERED
        Job.objects.get_or_create(campaign=note.campaign, note=note, defaults={"state": state})
