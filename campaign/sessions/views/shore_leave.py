"""Setting the deadline of shore leave, closing it, and reopening it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, form_page, success_redirect
from campaign.crews.access import gm_view, needs_shore_leave
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.sessions.forms.planning import DeadlineForm
from campaign.sessions.models import State
from campaign.sessions.services import evaporation, planning
from campaign.sessions.views.session import get_session

CLOSED_AND_OPENED = "Shore leave is over and the session is open."


@gm_view
@needs_shore_leave
def deadline(request: Request, me: Member, pk: int) -> HttpResponse:
    """Change when shore leave ends."""
    shown = get_session(me, pk)
    form = bind_form(request, DeadlineForm, initial={"shore_leave_ends": shown.deadline})
    if form.is_valid():
        with showing_refusals(form):
            evaporation.set_deadline(
                session=shown, deadline=form.cleaned_data["shore_leave_ends"], by=me
            )
            return success_redirect(request, "Saved, and the crew has been told.", shown)
    return form_page(request, form, "When does shore leave end?", "Save", shown)


@gm_view
@needs_shore_leave
def close(request: Request, me: Member, pk: int, opening: int | None = None) -> HttpResponse:
    """Show what each purse will lose, and close shore leave.

    With `opening`, that session then opens.

    With `?start`, a new one does. It is not made until then, so that "Not yet" leaves nothing.
    """
    shown = get_session(me, pk)
    following = get_session(me, opening) if opening else None
    is_starting = "start" in request.GET
    if request.method == "POST" and is_starting:
        return success_redirect(
            request, CLOSED_AND_OPENED, planning.start_unplanned(by=me, closing=shown.pk)
        )
    if request.method == "POST" and following:
        planning.open_session(session=following, by=me, closing=shown.pk)
        return success_redirect(request, CLOSED_AND_OPENED, following)
    if request.method == "POST":
        planning.request_closing(session=shown, by=me)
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
    """Reopen the last shore leave."""
    shown = get_session(me, pk)
    evaporation.reopen(session=shown, by=me)
    return success_redirect(request, "Shore leave is open again, and the money is back.", shown)
