"""The pages that fights and fleet battles share. A route says which `kind` it is for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.combat.fight_or_battle import VARIANTS, C, NoSuchActor
from campaign.combat.forms import MoveCountForm, MoveForm, NameForm, one_tap_answers
from campaign.combat.models import Combat, Line
from campaign.combat.services import tracker, undoing
from campaign.core.forms import cleaned_or_refuse, error_list, showing_refusals
from campaign.core.pages import (
    ErrorRedirect,
    bind_form,
    form_view,
    is_one_tap,
    is_preview,
    paginate,
    success_redirect,
)
from campaign.core.prepared import prepared
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Campaign, Member
from campaign.players.request import Request
from rules.errors import Conflict
from rules.parsing import Json

LINES_SHOWN = 60


def get_combat(kind: type[C], me: Member, pk: int) -> C:
    """Return a fight or a battle that the member may see, or raise a 404."""
    _require_enabled(kind, me)
    combat: C = get_object_or_404(kind.objects.seen_by(me), campaign=me.campaign, pk=pk)
    combat.campaign = me.campaign  # Saves a query.
    return combat


def _require_enabled(kind: type[Combat], me: Member) -> None:
    """Raise a 404 if the campaign has not switched this kind on, as it must the fleet."""
    if not VARIANTS[kind].is_enabled(me.campaign):
        raise Http404


@contextmanager
def missing_actor_as_404() -> Iterator[None]:
    """Turn `NoSuchActor` into a 404, in a block or as a view's decorator."""
    try:
        yield
    except NoSuchActor:
        raise Http404 from None


def is_up_to_date(request: Request, me: Member) -> bool:
    """Return whether this is a refresh of a page that already shows the campaign's version."""
    return bool(request.htmx) and request.GET.get("since") == str(me.campaign.version)


def common_context(
    request: Request, me: Member, combat: Combat | None, log_of: Campaign | Combat
) -> dict[str, Any]:
    """Return what every tracker shows: where to refresh from, the log, and the step to undo."""
    context = {
        "refresh_url": f"{request.path}?since={me.campaign.version}",
        "lines": _latest_lines(log_of, me),
    }
    if combat and me.is_gm:
        return context | {"last_step": combat.undoable_steps().only("label", "fight").first()}
    return context


@prepared
def _latest_lines(log_of: Any, me: Member) -> QuerySet[Line]:
    lines: QuerySet[Line] = log_of.lines.read_by(me)[:LINES_SHOWN]
    return lines


def move_page(
    request: Request, form: MoveForm, act: Callable[[], HttpResponse], **context: Any
) -> HttpResponse:
    """Show a move's questions and odds, or `act` on a valid form. A preview gets only the odds."""
    if form.is_valid() and not is_preview(request):
        with showing_refusals(form):
            return act()
    context |= {
        "form": form,
        "move": form.move,
        "outlook": form.outlook(),
        "problems": error_list(form),
    }
    template = "combat/move.html#odds" if is_preview(request) else "combat/move.html"
    return render(request, template, context)


@member_view
@missing_actor_as_404()
def move(
    request: Request, me: Member, kind: type[Combat], pk: int, key: str, who: int | None = None
) -> HttpResponse:
    """Ask a move's questions and make it, for a combatant or a ship, or else for the GM."""
    variant = VARIANTS[kind]
    combat = get_combat(kind, me, pk)
    scene = variant.scene_of(combat, me)
    actor = variant.controlled_actor(scene, who, me)
    try:
        found = variant.find_move(scene, actor, key)
    except Conflict as why:  # The page that asked may be this one, so it is no place to go back to.
        return ErrorRedirect(request, str(why), combat.tracker_url)

    def act(answers: Json) -> HttpResponse:
        seen = cleaned_or_refuse(MoveCountForm(request.POST))
        tracker.make_move(
            combat=combat, actor_id=who, move=key, answers=answers, by=me, scene=scene, **seen
        )
        return redirect(combat.tracker_url)

    if is_one_tap(request):
        return act(one_tap_answers(found, request.GET, request.POST))
    form = bind_form(request, MoveForm, move=found, hints=request.GET)
    after = variant.move_count_for(scene, actor, key)
    context = {"actor": actor, "back": combat.tracker_url, "back_to": combat, "after": after}
    return move_page(request, form, lambda: act(form.answers), **context)


@member_view
def log(request: Request, me: Member, kind: type[Combat], pk: int) -> HttpResponse:
    """Show the whole log of one fight or battle."""
    combat = get_combat(kind, me, pk)
    context = {"page": paginate(request, combat.lines.read_by(me)), "combat": combat}
    return render(request, "combat/log.html", context)


@require_POST
@gm_view
def prepare(request: Request, me: Member, kind: type[Combat]) -> HttpResponse:
    """Create a fight or a battle, and go to its page."""
    _require_enabled(kind, me)
    return redirect(tracker.prepare(kind=kind, by=me, **cleaned_or_refuse(NameForm(request.POST))))


@gm_view
def rename(request: Request, me: Member, kind: type[Combat], pk: int) -> HttpResponse:
    combat = get_combat(kind, me, pk)

    def act(name: str) -> str:
        tracker.rename(combat=combat, name=name, by=me)
        return f"The {kind.NOUN} is now called {combat}."

    form = bind_form(request, NameForm, initial={"name": combat.name})
    lead = f"Players read the name once the {kind.NOUN} starts."
    return form_view(request, form, act, f"Rename {combat}", "Save", combat.tracker_url, lead)


@require_POST
@gm_view
def undo(request: Request, me: Member, kind: type[Combat], pk: int, undone: int) -> HttpResponse:
    """Take back the step that the page showed as the last."""
    combat = get_combat(kind, me, pk)
    line = undoing.undo(combat=combat, step_id=undone, by=me)
    return success_redirect(request, line, combat.tracker_url)


@require_POST
@gm_view
def delete(request: Request, me: Member, kind: type[Combat], pk: int) -> HttpResponse:
    combat = get_combat(kind, me, pk)
    tracker.delete(combat=combat, by=me)
    return success_redirect(request, f"{combat} is deleted.", kind.LIST_PAGE, me.campaign_id)
