"""The count of the crew's votes on the next job.

A round of voting ends when the crew takes a job that has a vote. Its votes stay until the next is
cast, so that putting the job back on offer undoes a slip.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, Exists, Q, QuerySet

from campaign.core.prepared import prepared
from campaign.crews.models import Campaign, Member
from campaign.plot.models import Vote
from campaign.story.models import Job, JobState


def candidates(campaign: Campaign) -> QuerySet[Job]:
    """Return the jobs that can be voted for: the public ones that are on offer."""
    return campaign.jobs.kept().filter(state=JobState.OFFERED, note__secret=False)


@prepared
def public_open_jobs(campaign: Campaign) -> QuerySet[Any]:
    """Return the candidates and the public jobs that are taken, each with its `comment_count`."""
    jobs = campaign.jobs.kept().filter(state__in=[JobState.OFFERED, JobState.TAKEN])
    jobs = jobs.filter(note__secret=False).select_related("patron__note", "world")
    return jobs.annotate(comment_count=Count("comments")).order_by("id")


def deciding_votes(campaign: Campaign) -> QuerySet[Vote]:
    """Return the votes for jobs that the crew has since taken. With any, the round is over."""
    return campaign.job_votes.filter(Q(job__was_taken=True) | Q(job__state=JobState.DONE))


def counted_votes(campaign: Campaign) -> QuerySet[Vote]:
    """Return this round's votes for candidates, by members who are still in the campaign."""
    return campaign.job_votes.filter(
        ~Exists(deciding_votes(campaign)),
        job__in=candidates(campaign),
        member__in=campaign.members.present(),
    )


@dataclass
class Tally:
    """The state of the vote, all of which every member may read."""

    campaign: Campaign
    voters: dict[Job, list[Member]]
    """By job: the most wanted first and, of equals, the one with the oldest vote."""

    @property
    def leaders(self) -> list[Job]:
        """The job with the most votes, or all that are tied for that."""
        most = max(map(len, self.voters.values()), default=0)
        return [job for job, voters in self.voters.items() if len(voters) == most]

    @cached_property
    def yet_to_vote(self) -> list[Member]:
        """The players who have no vote. A GM may vote, but is not waited for."""
        players = (member for member in self.campaign.members.present() if not member.is_gm)
        return [player for player in players if not self.choice_of(player)]

    @cached_property
    def comments(self) -> dict[int, int]:
        """How many comments each job has, by its id."""
        return dict(_comment_counts(self.campaign))

    def choice_of(self, member: Member) -> Job | None:
        return next((job for job, voters in self.voters.items() if member in voters), None)


def tally(campaign: Campaign) -> Tally:
    """Count the votes, in one query."""
    voters = defaultdict(list)
    for vote in _votes(campaign):
        voters[vote.job].append(vote.member)
    return Tally(campaign, dict(sorted(voters.items(), key=lambda each: -len(each[1]))))


@prepared
def _votes(campaign: Campaign) -> QuerySet[Vote]:
    votes = counted_votes(campaign).select_related("member", "job__note")
    return votes.defer("job__note__body", "job__note__gm_part")


@prepared
def _comment_counts(campaign: Campaign) -> QuerySet[Any, tuple[int, int]]:
    return campaign.job_comments.values_list("job").annotate(Count("id")).order_by()


def winning_job(campaign: Campaign) -> Job | None:
    """Return the job with the most votes. Of several, it is the one with the oldest vote."""
    return next(iter(tally(campaign).leaders), None)
