"""The list of sessions, and one session with its awards."""

from functools import partial
from typing import Any

from django.db.models import F, Prefetch, prefetch_related_objects
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.characters.models import SHEET_RELATIONS
from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, form_view, paginate, success_redirect
from campaign.crews.access import gm_view, member_view, needs_shore_leave
from campaign.crews.models import Member
from campaign.market.forms.grants import FoundItemForm
from campaign.players.request import Request
from campaign.sessions import hooks, tasks
from campaign.sessions.forms.awards import FenceForm
from campaign.sessions.models import Attendance, Moment, MomentKind, Session, State
from campaign.sessions.selectors import loot_chart, panels
from campaign.sessions.services import awards, evaporation, payout, replies, selling_treasure


class NoSuchSession(Http404):
    """A 404 whose page says that the session was cancelled, because mail links to planned ones."""


def get_session(me: Member, pk: int) -> Session:
    """Return one of the campaign's sessions, or answer 404."""
    if found := me.campaign.sessions.filter(pk=pk).first():
        return found
    raise NoSuchSession


@member_view
def session_list(request: Request, me: Member) -> HttpResponse:
    """List the sessions, with a chart of their loot."""
    rows = me.campaign.sessions.order_by(F("number").desc(nulls_first=True), "-id")
    attending = Attendance.objects.select_related("character__revision", "character__campaign")
    rows = rows.prefetch_related(Prefetch("attendances", attending))
    context = {"page": paginate(request, rows, 20), "chart": loot_chart.chart(me.campaign)}
    return render(request, "sessions/list.html", context)


@member_view
def detail(request: Request, me: Member, pk: int, kind: str = "") -> HttpResponse:
    """Show a session. With a `kind`, also log the award of that kind that was posted."""
    shown = get_session(me, pk)
    loggers: dict[str, Any] = {}
    if kind or (me.is_gm and shown.state == State.OPEN):
        me.require_gm()
        loggers = _award_forms(request, me, shown, kind)
    form = loggers.get(kind)
    if form and form.is_valid():
        with showing_refusals(form):
            if kind == "find":
                award = awards.log_find(session=shown, by=me, **form.cleaned_data)
            else:
                award = awards.log_award(session=shown, award=form.award, by=me)
            return success_redirect(
                request, f"Logged: {award}.", f"{shown.get_absolute_url()}?log={kind}"
            )
    prefetch_related_objects([shown], "awards")
    attending = [] if shown.is_paid else payout.attendances_of(shown)
    prefetch_related_objects([each.character for each in attending], *SHEET_RELATIONS, "counters")
    context: dict[str, Any] = {
        "session": shown,
        "loggers": loggers,
        "showing": kind or request.GET.get("log") or next(iter(loggers), ""),
        "attending": attending,
    }
    if shown.state == State.PLANNED:
        context["roll_call"] = replies.roll_call(shown, me)
    if shown.state == State.OPEN and me.campaign.rules.pays_at_once:
        context["so_far"] = payout.current_payout(shown)
    if shown.is_paid:
        context["payout"] = paid = payout.current_payout(shown, as_paid=True)
        context["payout_panel"] = _payout_panel(shown, paid)
        context["panels"] = panels.in_panels(panels.moments_after_payout(shown))
    if shown.state == State.SHORE_LEAVE:
        context["stakes"] = evaporation.stakes(me.campaign)
    return render(request, "sessions/session.html", context)


def _payout_panel(shown: Session, paid: payout.Payout) -> panels.Panel:
    """Return the panel for all that a session paid: to characters, the crew purse and loans."""
    xp = sum(line.xp.value for line in paid.lines)
    loot = sum(line.loot for line in paid.lines) + sum(amount for _, amount in paid.to_loans)
    return panels.Panel(MomentKind.PAYOUT, shown, [Moment(xp=xp, money=loot + paid.to_crew)])


def _award_forms(request: Request, me: Member, shown: Session, sent: str) -> dict[str, Any]:
    """Return a form for each kind of award and for a find. The one that was `sent` is filled in."""
    offered = (*hooks.GAMES[me.campaign.game].award_forms, hooks.rewards.form)
    makers: dict[str, Any] = {form.kind: partial(form, shown) for form in offered}
    makers["find"] = partial(FoundItemForm, me)
    if sent and sent not in makers:
        raise Http404
    return {
        kind: make(data=request.POST if kind == sent else None, prefix=kind)
        for kind, make in makers.items()
    }


@require_POST
@gm_view
def strike(request: Request, me: Member, pk: int, award: int) -> HttpResponse:
    """Delete an award that was logged by mistake."""
    shown = get_session(me, pk)
    not_taken_back = awards.strike(award=get_object_or_404(shown.awards, pk=award), by=me)
    return success_redirect(request, f"Removed. {not_taken_back or ''}", shown)


@require_POST
@gm_view
def retry(request: Request, me: Member, pk: int) -> HttpResponse:
    """Have the worker try a failed payout or closing again now."""
    shown = get_session(me, pk)
    tasks.retry(session=shown, by=me)
    return redirect(shown)


@gm_view
@needs_shore_leave
def fence_treasure(request: Request, me: Member, pk: int) -> HttpResponse:
    """Let a GM sell a stack of treasure, as loot of the current session."""
    item = get_object_or_404(me.campaign.items, pk=pk)
    form = bind_form(request, FenceForm, initial={"amount": item.value * item.quantity})
    lead = "It counts as loot of the current session, earns its XP, and is divided like the rest."
    act = partial(selling_treasure.fence, item=item, by=me)
    return form_view(request, form, act, f"Fence {item}", "Fence it", me.campaign, lead)
