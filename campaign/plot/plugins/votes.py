"""What votes and talk plug into jobs, search, Home, the briefing and a session's page."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.template import Context

from campaign.core.prepared import prepared
from campaign.core.search_registry import Findable, Group, add_source, searchable
from campaign.core.slots import Piece, add_to_slot
from campaign.crews.models import Campaign, Member
from campaign.plot.forms.votes import CommentForm
from campaign.plot.models import Vote
from campaign.plot.selectors import votes
from campaign.sessions.models import State
from campaign.story import hooks as story
from campaign.story.models import Job, JobState
from campaign.story.selectors import jobs

MOST_ON_A_BALLOT = 8


def register() -> None:
    """Plug this app into the hooks of the apps below it."""
    story.count_votes = _count_votes
    story.board_context = lambda me: {"tally": votes.tally(me.campaign)}
    add_source(Group(14, "talk", "Talk about jobs"), _comments)
    add_to_slot("job-board", Piece(10, "plot/votes/result.html"))
    add_to_slot("job-on-board", Piece(10, "plot/votes/vote.html"))
    add_to_slot("job", Piece(10, "plot/votes/talk.html", _talk))
    add_to_slot("job-ballot", Piece(10, "plot/votes/ballot.html", _ballot))
    cast = [Vote.objects.all()]
    add_to_slot("briefing-plan", Piece(9, "plot/votes/result.html", _result, needs=cast))
    add_to_slot("session-notes", Piece(3, "plot/votes/result.html", _result_if_planned))
    offers = Job.objects.filter(state=JobState.OFFERED)
    another = offers.filter(campaign=OuterRef("campaign")).exclude(pk=OuterRef("pk"))
    rivals = [offers.filter(Exists(another))]  # With only one on offer, there is no choice.
    add_to_slot("home-to-do", Piece(50, "plot/votes/reminder.html", _reminder, needs=rivals))


def _count_votes(campaign: Campaign) -> dict[int, int]:
    return {job.pk: len(voters) for job, voters in votes.tally(campaign).voters.items()}


def _comments(me: Member) -> Iterator[Findable]:
    for comment in me.campaign.job_comments.seen_by(me).select_related("job__note"):
        entry = searchable(str(comment.job), comment.text)
        yield Findable(entry, str(comment.author), comment.job.get_absolute_url)


def _result(page: Context) -> dict[str, Any]:
    return {"tally": votes.tally(page["campaign"])}


def _result_if_planned(page: Context) -> dict[str, Any]:
    return _result(page) if page["session"].state == State.PLANNED else {"tally": None}


def _talk(page: Context) -> dict[str, Any]:
    """Return the comments on a job, with the form for another."""
    comments = page["job"].comments.select_related("author")
    return _result(page) | {"comments": comments, "comment_form": CommentForm()}


def _ballot(page: Context) -> dict[str, Any]:
    """List the newest jobs that can be voted for, of the page's `public_open_jobs`."""
    offers = [job for job in reversed(page["public_open_jobs"]) if job.state == JobState.OFFERED]
    if not offers:
        return {"listings": []}
    tally = votes.tally(page["campaign"])
    tally.comments = {job.pk: job.comment_count for job in offers}
    listings = jobs.listings(offers[:MOST_ON_A_BALLOT], page["me"])
    return {"listings": listings, "left_out": len(offers) - len(listings), "tally": tally}


def _reminder(page: Context) -> dict[str, Any]:
    """Find out whether a player has a choice of jobs, and has not made it."""
    me = page["me"]
    return {"choices": 0 if me.is_gm else len(_yet_to_choose_from(me))}


@prepared
def _yet_to_choose_from(me: Member) -> QuerySet[Job, int]:
    """Return the ids of the jobs that can be voted for, or none once the member has voted."""
    has_voted = Exists(votes.counted_votes(me.campaign).filter(member=me))
    return votes.candidates(me.campaign).filter(~has_voted).values_list("pk", flat=True)
