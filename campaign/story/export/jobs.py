"""Jobs and story rewards in an export."""

from campaign.core.export import checks
from campaign.core.export.sections import Section, add_sections
from campaign.crews.models import Campaign
from campaign.story.models import Job, JobState, Layer, Reward


def register() -> None:
    add_sections(
        Section(
            "jobs",
            Job,
            "id note state patron world reward other_reward needs own_twists twist closed_in",
            optional="advance standing_steps cargo kilograms passengers berths was_taken payment "
            "taken_in standing_change lot party",
            is_new=True,
            field_checks={"own_twists": checks.of_type(dict[str, str])},
            after_import=_give_notes_their_jobs,
            row_checker=checks.each_row(_check_job),
        ),
        Section(
            "layers",
            Layer,
            "id job position text is_revealed revealed_in",
            via="job__campaign",
            is_new=True,
        ),
        Section(
            "rewards",
            Reward,
            "id award contact text amount standing_change favour note",
            via="award__session__campaign",
            is_new=True,
        ),
    )


def _check_job(job: Job) -> None:
    checks.require(job.advance <= job.reward, "Its advance is more than its reward.")


def _give_notes_their_jobs(campaign: Campaign) -> None:
    """Make a job for each note on one that has none, as in an older file."""
    notes = campaign.notes.filter(kind__in=Job.KINDS, job=None).only("done")
    Job.objects.bulk_create(
        Job(campaign=campaign, note=note, state=JobState.DONE if note.done else JobState.OFFERED)
        for note in notes
    )
