"""Planning a session, replying to it, and opening it."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import cleaned_or_refuse, showing_refusals
from campaign.core.pages import bind_form, form_page, previous_page, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.sessions.forms.planning import PlanForm, ReplanForm, ReplyForm
from campaign.sessions.models import Session, State
from campaign.sessions.services import planning, replies
from campaign.sessions.views.session import get_session

OPENED = "The session is open. Good hunting."


@gm_view
def plan(request: Request, me: Member) -> HttpResponse:
    """Plan a session."""
    form = bind_form(request, PlanForm, me=me, initial={"title": planning.next_title(me.campaign)})
    if form.is_valid():
        with showing_refusals(form):
            return redirect(planning.plan(by=me, **form.cleaned_data))
    return form_page(request, form, "Plan a session", "Plan it", me.campaign)


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    """Change a session's title, time and attendance."""
    shown = get_session(me, pk)
    form = bind_form(request, ReplanForm, me=me, session=shown)
    if form.is_valid():
        with showing_refusals(form):
            planning.edit(session=shown, by=me, **form.details)
            return success_redirect(request, "Saved.", shown)
    return form_page(request, form, "Title, time and attendance", "Save", shown)


@require_POST
@member_view
def reply(request: Request, me: Member, pk: int) -> HttpResponse:
    """Say whether the visitor can come."""
    replies.reply(session=get_session(me, pk), by=me, **cleaned_or_refuse(ReplyForm(request.POST)))
    return redirect(previous_page(request))


@require_POST
@gm_view
def cancel(request: Request, me: Member, pk: int) -> HttpResponse:
    planning.cancel(session=get_session(me, pk), by=me)
    return success_redirect(request, "The session is cancelled.", "sessions", me.campaign_id)


@require_POST
@gm_view
def open_session(request: Request, me: Member, pk: int) -> HttpResponse:
    return _open(request, me, get_session(me, pk))


@require_POST
@gm_view
def start(request: Request, me: Member) -> HttpResponse:
    """Open the next planned session or, if there is none, a new one."""
    with locked(me.campaign) as campaign:
        if planned := campaign.sessions.upcoming().first():
            return _open(request, me, planned)
        if last := campaign.sessions.filter(state=State.SHORE_LEAVE).first():
            return redirect(reverse("close-leave", args=[campaign.pk, last.pk], query={"start": 1}))
        return success_redirect(request, OPENED, planning.start_unplanned(by=me))


def _open(request: Request, me: Member, shown: Session) -> HttpResponse:
    """Open a session or, if the last one is on shore leave, first ask about closing that."""
    if last := me.campaign.sessions.filter(state=State.SHORE_LEAVE).first():
        shown.require(State.PLANNED, to="open it")
        return redirect("close-leave", me.campaign_id, last.pk, shown.pk)
    planning.open_session(session=shown, by=me)
    return success_redirect(request, OPENED, shown)


@require_POST
@gm_view
def take_back(request: Request, me: Member, pk: int) -> HttpResponse:
    """Undo a session's opening."""
    shown = get_session(me, pk)
    planning.undo_opening(session=shown, by=me)
    return success_redirect(request, "Undone. The session is back to planned.", shown)
