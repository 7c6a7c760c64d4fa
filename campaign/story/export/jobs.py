"""Jobs in an export."""

from campaign.core.export import checks
from campaign.core.export.sections import Section, add_sections
from campaign.crews.models import Campaign
from campaign.story.models import Job, JobState, Layer


def register() -> None:
    add_sections(
        Section(
            "jobs",
            Job,
            "id note state patron world reward other_reward needs own_twists twist closed_in",
            is_new=True,
            field_checks={"own_twists": checks.of_type(dict[str, str])},
            after_import=_give_notes_their_jobs,
        ),
        Section(
            "layers",
            Layer,
            "id job position text is_revealed revealed_in",
            via="job__campaign",
            is_new=True,
        ),
    )


def _give_notes_their_jobs(campaign: Campaign) -> None:
    """Make a job for each note on one that has none, as in an older file."""
    notes = campaign.notes.filter(kind__in=Job.KINDS, job=None).only("done")
    Job.objects.bulk_create(
        Job(campaign=campaign, note=note, state=JobState.DONE if note.done else JobState.OFFERED)
        for note in notes
    )
