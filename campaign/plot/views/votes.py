"""The buttons that vote for a job, and the talk under one."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.core.pages import bind_form, form_view, previous_page, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.plot.forms.votes import CommentForm
from campaign.plot.services import votes
from campaign.story.models import Job


def _job(me: Member, pk: int) -> Job:
    return get_object_or_404(me.campaign.jobs.seen_by(me), pk=pk)


@require_POST
@member_view
def vote(request: Request, me: Member, pk: int) -> HttpResponse:
    job = _job(me, pk)
    votes.vote(job=job, by=me)
    return success_redirect(request, f"Your vote is for “{job}”.", previous_page(request))


@require_POST
@member_view
def withdraw(request: Request, me: Member, pk: int) -> HttpResponse:
    job = _job(me, pk)
    votes.withdraw(job=job, by=me)
    return success_redirect(request, f"You are not voting for “{job}”.", previous_page(request))


@member_view
def comment(request: Request, me: Member, pk: int) -> HttpResponse:
    job = _job(me, pk)

    def say(text: str) -> str:
        votes.comment(job=job, text=text, by=me)
        return "Posted."

    back = f"{job.get_absolute_url()}#talk"
    return form_view(request, bind_form(request, CommentForm), say, f"About “{job}”", "Post", back)


@require_POST
@member_view
def delete_comment(request: Request, me: Member, pk: int) -> HttpResponse:
    comment = get_object_or_404(me.campaign.job_comments.seen_by(me), pk=pk)
    votes.delete_comment(comment=comment, by=me)
    return success_redirect(request, "The comment is deleted.", previous_page(request))
