"""The pages that only a fight has."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaign.combat.fight_or_battle import VARIANTS
from campaign.combat.forms import AddEnemyForm, OffersForm
from campaign.combat.models import Fight, Phase
from campaign.combat.selectors.board import FightBoard
from campaign.combat.selectors.rounds import in_rounds, latest_results
from campaign.combat.selectors.rows import Row
from campaign.combat.selectors.scenes import scene_of
from campaign.combat.services import awards, fights
from campaign.combat.views.tracker import (
    common_context,
    get_combat,
    is_up_to_date,
    missing_actor_as_404,
)
from campaign.core.forms import cleaned_or_refuse
from campaign.core.pages import success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.players.request import Request


def tracker_context(request: Request, me: Member, fight: Fight | None) -> dict[str, Any]:
    """Return the context of `combat/tracker.html`. On the table, it has the campaign's log."""
    campaign = me.campaign
    log_of = fight if fight and fight.phase != Phase.RUNNING else campaign
    context = common_context(request, me, fight, log_of)
    if fight:
        scene = scene_of(fight, me)
        board = FightBoard(fight, scene, request.GET.dict())
        rounds = in_rounds([*context["lines"]], fight.pk, board.rows_by_id)
        context |= {
            "fight": fight,
            "board": board,
            "after": VARIANTS[Fight].move_count(scene),
            "rounds": rounds,
            "latest": latest_results(rounds),
        }
        if me.is_gm and fight.awaits_award:
            offers = scene.offers()
            session = campaign.sessions.in_play().first()
            context |= {"offers": offers, "offers_form": OffersForm(offers), "session": session}
    return context


@member_view
def fight(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a fight that is being prepared or is over. A running one is shown on the table."""
    if is_up_to_date(request, me):
        return HttpResponse(status=204)
    if request.htmx and "since" in request.GET and not _is_still_there(me, pk):
        return HttpResponseClientRedirect(reverse("table", args=[me.campaign_id]))
    found = get_combat(Fight, me, pk)
    if found.phase == Phase.RUNNING and not request.htmx:
        return redirect(found.tracker_url)
    template = "combat/tracker.html" if request.htmx else "combat/fight.html"
    return render(request, template, tracker_context(request, me, found))


def _is_still_there(me: Member, pk: int) -> bool:
    """Return whether a fight that a page is showing has been neither deleted nor hidden since."""
    return Fight.objects.seen_by(me).filter(campaign=me.campaign, pk=pk).exists()


@member_view
@missing_actor_as_404()
def combatant(request: Request, me: Member, pk: int, who: int) -> HttpResponse:
    """Show one combatant, with all that the member can do with it."""
    found = get_combat(Fight, me, pk)
    scene = scene_of(found, me)
    shown = VARIANTS[Fight].visible_actor(scene, who)
    stats = shown.stats if me.is_gm else None
    context = {"fight": found, "row": Row(found, scene, shown), "stats": stats}
    return render(request, "combat/combatant.html", context)


@member_view
@missing_actor_as_404()
def attacks(request: Request, me: Member, pk: int, who: int) -> HttpResponse:
    """Draw a combatant's weapons, with their odds against the target that was just tapped."""
    found = get_combat(Fight, me, pk)
    board = FightBoard(found, scene_of(found, me), request.GET.dict())
    actor = VARIANTS[Fight].controlled_actor(board.scene, who, me)
    if not request.htmx:
        return redirect(found.tracker_url)
    panel = board.panel_of(board.rows_by_id[actor.id])
    return render(request, "combat/panel.html#attacks", {"panel": panel})


@require_POST
@gm_view
def add_enemy(request: Request, me: Member) -> HttpResponse:
    """Go from a list of enemies to the move that adds one, in the current fight or a new one."""
    sent = cleaned_or_refuse(AddEnemyForm(request.POST))
    found = fights.current_or_new(name=sent["name"], by=me)
    hint = urlencode({sent["ask"]: sent["option"]})
    return redirect(f"{found.get_absolute_url()}moves/{sent['move']}/?{hint}")


@require_POST
@gm_view
def award(request: Request, me: Member, pk: int) -> HttpResponse:
    """Log the ticked offers of a finished fight in the open session."""
    found = get_combat(Fight, me, pk)
    form = OffersForm(scene_of(found, me).offers(), data=request.POST)
    session = awards.award(fight=found, by=me, **cleaned_or_refuse(form))
    return success_redirect(
        request, f"Logged in {session}." if session else "Nothing was awarded.", found
    )
