"""Jobs and story rewards in an export."""

from campaign.core.export import checks
from campaign.core.export.sections import Section, add_sections
from campaign.crews.models import Campaign
from campaign.story.models import Job, JobState, Layer, Reward, RewardKind
from campaign.story.selectors.rewards import SENTENCES


def register() -> None:
    """Add this app's models to every export and import."""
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
            prefetch=("payment",),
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
            row_checker=checks.each_row(_check_reward),
            prefetch=("award",),
        ),
    )


def _check_job(job: Job) -> None:
    checks.require(job.advance <= job.reward, "Its advance is more than its reward.")
    is_pay = not job.payment or job.payment.reward == RewardKind.JOB
    checks.require(is_pay, "Its payment must be an award for a job.")


def _check_reward(reward: Reward) -> None:
    checks.require(reward.award.reward in SENTENCES, "Its award must be a story reward.")


def _give_notes_their_jobs(campaign: Campaign) -> None:
    """Make a job for each note on one that has none, as in an older file."""
    notes = campaign.notes.filter(kind__in=Job.KINDS, job=None).only("done")
    Job.objects.bulk_create(
        Job(campaign=campaign, note=note, state=JobState.DONE if note.done else JobState.OFFERED)
        for note in notes
    )
