from functools import partial
from typing import Any

from django.db.models import F, prefetch_related_objects
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.characters.models import KIT
from campaign.characters.views import find as find_character
from campaign.characters.views import get_controlled_character
from campaign.core.forms import refusals, valid
from campaign.core.pages import bound, came_from, done, form_page, form_view, page_of
from campaign.crews.access import gm_view, member_view, needs_shore_leave
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.market.forms.grants import FoundItemForm
from campaign.players.request import Request
from campaign.sessions import hooks, tasks
from campaign.sessions.forms import report as forms
from campaign.sessions.forms.awards import FenceForm
from campaign.sessions.forms.departures import FarewellForm
from campaign.sessions.forms.planning import DeadlineForm, PlanForm, ReplanForm, ReplyForm
from campaign.sessions.models import Session, State
from campaign.sessions.selectors import loot_chart
from campaign.sessions.services import (
    awards,
    departures,
    evaporation,
    fence,
    fight_awards,
    payout,
    planning,
    replies,
    reports,
)

OPENED = "The session is open. Good hunting."
CLOSED_AND_OPENED = "Shore leave is over and the session is open."


class NoSuchSession(Http404):
    """Its page says that it was cancelled, because mail links to sessions that are planned."""


def find(me: Member, pk: int) -> Session:
    if found := me.campaign.sessions.filter(pk=pk).first():
        return found
    raise NoSuchSession


@member_view
def sessions(request: Request, me: Member) -> HttpResponse:
    rows = me.campaign.sessions.order_by(F("number").desc(nulls_first=True), "-id")
    context = {"page": page_of(request, rows), "chart": loot_chart.chart(me.campaign)}
    return render(request, "sessions/list.html", context)


@member_view
def session(request: Request, me: Member, pk: int, kind: str = "") -> HttpResponse:
    """The session's page. With a `kind`, it also takes that kind of award."""
    shown = find(me, pk)
    loggers: dict[str, Any] = {}
    if kind or (me.is_gm and shown.state == State.OPEN):
        me.require_gm()
        loggers = _loggers(request, me, shown, kind)
    if kind and (form := loggers[kind]).is_valid():
        with refusals(form):
            if kind == "find":
                award = awards.log_find(session=shown, by=me, **form.cleaned_data)
            else:
                award = awards.log_award(session=shown, award=form.award, by=me)
            return done(request, f"Logged: {award}.", f"{shown.get_absolute_url()}?log={kind}")
    attending = [] if shown.is_paid else payout.attendances_of(shown)
    prefetch_related_objects([each.character for each in attending], *KIT, "counters")
    context = {
        "session": shown,
        "loggers": loggers,
        "showing": kind or request.GET.get("log") or next(iter(loggers), ""),
        "roll_call": shown.state == State.PLANNED and replies.roll_call(shown, me),
        "attending": attending,
        "payout": shown.is_paid and payout.as_it_stands(shown, as_paid=True),
        "so_far": shown.state == State.OPEN
        and me.campaign.rules.pays_at_once
        and payout.as_it_stands(shown),
        "stakes": shown.state == State.SHORE_LEAVE and evaporation.stakes(me.campaign),
    }
    return render(request, "sessions/session.html", context)


def _loggers(request: Request, me: Member, shown: Session, sent: str) -> dict[str, Any]:
    offered = hooks.GAMES[me.campaign.game].award_forms
    makers: dict[str, Any] = {form.kind: partial(form, shown) for form in offered}
    makers["find"] = partial(FoundItemForm, me)
    if sent and sent not in makers:
        raise Http404
    return {
        kind: make(data=request.POST if kind == sent else None, prefix=kind)
        for kind, make in makers.items()
    }


@gm_view
def plan(request: Request, me: Member) -> HttpResponse:
    form = bound(request, PlanForm, me=me, initial={"title": planning.next_title(me.campaign)})
    if form.is_valid():
        with refusals(form):
            return redirect(planning.plan(by=me, **form.cleaned_data))
    return form_page(request, form, "Plan a session", "Plan it", me.campaign)


@gm_view
def edit(request: Request, me: Member, pk: int) -> HttpResponse:
    shown = find(me, pk)
    form = bound(request, ReplanForm, me=me, session=shown)
    if form.is_valid():
        with refusals(form):
            planning.edit(session=shown, by=me, **form.details)
            return done(request, "Saved.", shown)
    return form_page(request, form, "Title, time and attendance", "Save", shown)


@require_POST
@member_view
def reply(request: Request, me: Member, pk: int) -> HttpResponse:
    replies.reply(session=find(me, pk), by=me, **valid(ReplyForm(request.POST)))
    return redirect(came_from(request))


@require_POST
@gm_view
def cancel(request: Request, me: Member, pk: int) -> HttpResponse:
    planning.cancel(session=find(me, pk), by=me)
    return done(request, "The session is cancelled.", "sessions", me.campaign_id)


@require_POST
@gm_view
def open_session(request: Request, me: Member, pk: int) -> HttpResponse:
    return _open(request, me, find(me, pk))


@require_POST
@gm_view
def start(request: Request, me: Member) -> HttpResponse:
    """Opens the next planned session or, if there is none, a new one."""
    with locked(me.campaign) as campaign:
        if planned := campaign.sessions.upcoming().first():
            return _open(request, me, planned)
        if last := campaign.sessions.filter(state=State.SHORE_LEAVE).first():
            return redirect(reverse("close-leave", args=[campaign.pk, last.pk], query={"start": 1}))
        return done(request, OPENED, planning.improvise(by=me))


def _open(request: Request, me: Member, shown: Session) -> HttpResponse:
    if last := me.campaign.sessions.filter(state=State.SHORE_LEAVE).first():
        shown.require(State.PLANNED, to="open it")
        return redirect("close-leave", me.campaign_id, last.pk, shown.pk)
    planning.open_session(session=shown, by=me)
    return done(request, OPENED, shown)


@require_POST
@gm_view
def take_back(request: Request, me: Member, pk: int) -> HttpResponse:
    planning.take_back(session=(shown := find(me, pk)), by=me)
    return done(request, "The session is only planned again.", shown)


@require_POST
@gm_view
def strike(request: Request, me: Member, pk: int, award: int) -> HttpResponse:
    shown = find(me, pk)
    said = awards.strike(award=get_object_or_404(shown.awards, pk=award), by=me)
    return done(request, f"Struck out. {said}", shown)


@gm_view
def report(request: Request, me: Member, pk: int, correcting: bool) -> HttpResponse:
    """One page ends a session or corrects it. Through htmx it only previews."""
    shown = find(me, pk)
    if request.method != "POST":
        states = (State.SHORE_LEAVE, State.SETTLED) if correcting else (State.OPEN,)
        shown.require(*states, to="correct it" if correcting else "end it")
    elif "finish" in request.POST:
        return _finish_fight(request, me)
    page = forms.ReportForms(me, shown, request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"session": shown, "page": page, "correcting": correcting}
    unanswered = page.loose_ends.problems if page.loose_ends else []
    if page.is_valid() and request.htmx:
        with refusals(page.log):
            context |= _preview(me, shown, page)
    elif page.is_valid() and not unanswered:
        with refusals(page.next or page.log):
            if correcting:
                reports.correct(session=shown, report=page.report, by=me)
                return done(request, "Corrected. Only the differences were posted.", shown)
            _end(me, shown, page)
            return redirect(shown)
    context["problems"] = [*page.problems, *unanswered]
    return render(request, "sessions/report.html" + ("#preview" if request.htmx else ""), context)


def _finish_fight(request: Request, me: Member) -> HttpResponse:
    running = hooks.fights.running(me.campaign)
    if running and str(running.id) == request.POST["finish"]:
        hooks.fights.finish(running.id, me)
    return done(request, "The fight is over.", request.path)


def _preview(me: Member, shown: Session, page: forms.ReportForms) -> dict[str, Any]:
    offers = page.loose_ends.offers if page.loose_ends else {}
    sent = fight_awards.with_offers(shown, page.report, offers, me)
    return {
        "payout": reports.preview(shown, sent),
        "takes_back_levels": sent.take_back_levels,
        "refusal": shown.is_paid and reports.refusal(session=shown, report=sent, by=me),
    }


def _end(me: Member, shown: Session, page: forms.ReportForms) -> None:
    after = page.next.cleaned_data if page.next else {}
    heirs, offers = (page.loose_ends.heirs, page.loose_ends.offers) if page.loose_ends else ({}, {})
    fight_awards.end_session(
        session=shown, report=page.report, chosen=offers, deaths=heirs, by=me, **after
    )


@gm_view
@needs_shore_leave
def deadline(request: Request, me: Member, pk: int) -> HttpResponse:
    shown = find(me, pk)
    form = bound(request, DeadlineForm, initial={"shore_leave_ends": shown.deadline})
    if form.is_valid():
        with refusals(form):
            evaporation.set_deadline(
                session=shown, deadline=form.cleaned_data["shore_leave_ends"], by=me
            )
            return done(request, "Saved, and the crew has been told.", shown)
    return form_page(request, form, "When does shore leave end?", "Save", shown)


@gm_view
@needs_shore_leave
def close(request: Request, me: Member, pk: int, opening: int | None = None) -> HttpResponse:
    """Shows what each purse will lose. With `opening`, that session then opens.

    With `?start`, a new one does. It is not made until then, so that "Not yet" leaves nothing.
    """
    shown = find(me, pk)
    following = opening and find(me, opening)
    is_starting = "start" in request.GET
    if request.method == "POST" and is_starting:
        return done(request, CLOSED_AND_OPENED, planning.improvise(by=me, closing=shown.pk))
    if request.method == "POST" and following:
        planning.open_session(session=following, by=me, closing=shown.pk)
        return done(request, CLOSED_AND_OPENED, following)
    if request.method == "POST":
        planning.call_time(session=shown, by=me)
        return redirect(shown)
    shown.require(State.SHORE_LEAVE, to="close shore leave")
    notes, stakes = evaporation.preview_close(shown)
    to_open = "a new session" if is_starting else following
    context = {"session": shown, "following": to_open, "stakes": stakes, "notes": notes}
    return render(request, "sessions/close.html", context)


@require_POST
@gm_view
@needs_shore_leave
def reopen(request: Request, me: Member, pk: int) -> HttpResponse:
    evaporation.reopen(session=(shown := find(me, pk)), by=me)
    return done(request, "Shore leave is open again, and the money is back.", shown)


@require_POST
@gm_view
def retry(request: Request, me: Member, pk: int) -> HttpResponse:
    tasks.retry(session=(shown := find(me, pk)), by=me)
    return redirect(shown)


@gm_view
@needs_shore_leave
def fence_treasure(request: Request, me: Member, pk: int) -> HttpResponse:
    item = get_object_or_404(me.campaign.items, pk=pk)
    form = bound(request, FenceForm, initial={"amount": item.value * item.quantity})
    lead = "It counts as loot of the current session, earns its XP, and is divided like the rest."
    act = partial(fence.fence, item=item, by=me)
    return form_view(request, form, act, f"Fence {item}", "Fence it", me.campaign, lead)


@member_view
def farewell(request: Request, me: Member, pk: int) -> HttpResponse:
    character = get_controlled_character(me, pk)
    form = bound(request, FarewellForm, me=me, character=character)
    if form.is_valid():
        with refusals(form):
            departures.bid_farewell(character=character, by=me, **form.cleaned_data)
            said = f"{character} will be remembered."
            return done(request, said, "memorial", me.campaign_id)
    lead = f"The sheet is kept on the memorial page, and {me.campaign.rules.gm} can reverse this."
    if character.pledges.exists():
        lead += " Their pledges to collections are dropped."
    return form_page(request, form, f"Farewell, {character}", "Say farewell", character, lead)


@require_POST
@gm_view
def bring_back(request: Request, me: Member, pk: int) -> HttpResponse:
    character = find_character(me, pk)
    return done(request, departures.bring_back(character=character, by=me), character)


@require_POST
@member_view
def discard(request: Request, me: Member, pk: int) -> HttpResponse:
    departures.discard(character=(character := get_controlled_character(me, pk)), by=me)
    return done(request, f"{character} was never here.", me.campaign)
