"""The page that ends a session, or corrects one that has paid out."""

from typing import Any

from django import forms
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaign.core.forms import showing_refusals
from campaign.core.pages import success_redirect
from campaign.crews.access import gm_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.sessions import hooks
from campaign.sessions.forms import report as report_forms
from campaign.sessions.models import Session, State
from campaign.sessions.services import (
    fight_awards,
    reports,
)
from campaign.sessions.views.session import get_session


@gm_view
def end_or_correct(request: Request, me: Member, pk: int, correcting: bool) -> HttpResponse:
    """Show the page that ends or corrects a session, and do so. Through htmx it only previews."""
    shown = get_session(me, pk)
    if request.method != "POST":
        states = (State.SHORE_LEAVE, State.SETTLED) if correcting else (State.OPEN,)
        shown.require(*states, to="correct it" if correcting else "end it")
    elif "finish" in request.POST:
        return _finish_fight(request, me)
    data = request.POST.copy() if request.method == "POST" else None
    context: dict[str, Any] = {"session": shown, "correcting": correcting}
    if data and request.htmx and not correcting:
        context["counted_as_zero"] = _count_blanks_as_zero(me, data)
    page = report_forms.ReportForms(me, shown, data)
    context["page"] = page
    unanswered = page.loose_ends.problems if page.loose_ends else []
    if page.is_valid() and request.htmx:
        with showing_refusals(page.log):
            context |= _preview(me, shown, page)
    elif page.is_valid() and not unanswered:
        with showing_refusals(page.next or page.log):
            if correcting:
                reports.correct(session=shown, report=page.report, by=me)
                return success_redirect(
                    request, "Corrected. Only the differences were paid or taken back.", shown
                )
            _end(me, shown, page)
            return redirect(shown)
    context["problems"] = [*page.problems, *unanswered]
    return render(request, "sessions/report.html" + ("#preview" if request.htmx else ""), context)


def _count_blanks_as_zero(me: Member, data: QueryDict) -> list[str]:
    """Put 0 for each number that the ending still needs, so that the rest can be previewed.

    Return their labels.
    """
    labels = []
    for name, field in hooks.GAMES[me.campaign.game].ending_form().fields.items():
        if isinstance(field, forms.IntegerField) and field.required and not data.get(name):
            data[name] = "0"
            labels.append(str(field.label))
    return labels


def _finish_fight(request: Request, me: Member) -> HttpResponse:
    """End the running fight from the report page, and go back to that page."""
    running = hooks.fights.running(me.campaign)
    if running and str(running.id) == request.POST["finish"]:
        hooks.fights.finish(running.id, me)
    return success_redirect(request, "The fight is over.", request.path)


def _preview(me: Member, shown: Session, page: report_forms.ReportForms) -> dict[str, Any]:
    """Return the context that shows what the report, as it is filled in, would pay."""
    offers = page.loose_ends.offers if page.loose_ends else {}
    sent = fight_awards.with_offers(shown, page.report, offers, me)
    return {
        "payout": reports.preview(shown, sent),
        "takes_back_levels": sent.take_back_levels,
        "refusal": shown.is_paid and reports.why_refused(session=shown, report=sent, by=me),
    }


def _end(me: Member, shown: Session, page: report_forms.ReportForms) -> None:
    """End the session with what the report page's forms hold."""
    after = page.next.cleaned_data if page.next else {}
    heirs = page.loose_ends.heirs if page.loose_ends else {}
    offers = page.loose_ends.offers if page.loose_ends else {}
    fight_awards.end_session(
        session=shown, report=page.report, chosen=offers, deaths=heirs, by=me, **after
    )
