"""Doing things in a fight."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from campaign.combat import records, services
from campaign.combat.board import Row
from campaign.combat.forms import FightForm, MoveForm, OffersForm, StageForm
from campaign.combat.views.table import find
from campaign.core.forms import problems, refusals, valid
from campaign.core.pages import ErrorRedirect, bound, done, form_view
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from rules.errors import Conflict
from rules.fights import play


def move_page(
    request: Request, form: MoveForm, act: Callable[[], HttpResponse], **context: Any
) -> HttpResponse:
    """A move's questions with its odds beside them. Through htmx, it only works out the odds."""
    if form.is_valid() and not request.htmx:
        with refusals(form):
            return act()
    context |= {
        "form": form,
        "move": form.move,
        "outlook": form.outlook(),
        "problems": problems(form),
    }
    return render(request, "combat/move.html" + ("#odds" if request.htmx else ""), context)


@member_view
def move(request: Request, me: Member, pk: int, key: str, who: int | None = None) -> HttpResponse:
    scene = records.scene_of(fight := find(me, pk), me)
    actor = None if who is None else services.combatant(scene, who)
    services.require_control(scene, actor, me)
    try:
        found = play.find(scene, actor, key)
    except Conflict as why:  # The page that asked may be this one, so it is no place to go back to.
        return ErrorRedirect(request, str(why), fight.home)

    def act() -> HttpResponse:
        services.act(fight=fight, who=who, move=key, answers=form.answers, by=me)
        return redirect(fight.home)

    form = bound(request, MoveForm, move=found, hints=request.GET)
    return move_page(request, form, act, actor=actor, back=fight.home, back_to=fight)


@member_view
def combatant(request: Request, me: Member, pk: int, who: int) -> HttpResponse:
    scene = records.scene_of(fight := find(me, pk), me)
    found = services.combatant(scene, who)
    context = {"fight": fight, "row": Row(fight, scene, found), "stats": me.is_gm and found.stats}
    return render(request, "combat/combatant.html", context)


@require_POST
@gm_view
def prepare(request: Request, me: Member) -> HttpResponse:
    return redirect(services.prepare(by=me, **valid(FightForm(request.POST))))


@gm_view
def rename(request: Request, me: Member, pk: int) -> HttpResponse:
    form = bound(request, FightForm, initial={"name": (fight := find(me, pk)).name})
    act = partial(services.rename, fight=fight, by=me)
    lead = "Players read the name once the fight starts."
    return form_view(request, form, act, f"Rename {fight}", "Save", fight.home, lead)


@require_POST
@gm_view
def stage(request: Request, me: Member) -> HttpResponse:
    """From a list of enemies: on to a move of the fight at hand."""
    sent = valid(StageForm(request.POST))
    fight = services.at_hand(name=sent["name"], by=me)
    hint = urlencode({sent["ask"]: sent["option"]})
    return redirect(f"{fight.get_absolute_url()}moves/{sent['move']}/?{hint}")


@require_POST
@gm_view
def undo(request: Request, me: Member, pk: int, undone: int) -> HttpResponse:
    said = services.undo(fight=(fight := find(me, pk)), step=undone, by=me)
    return done(request, said, fight.home)


@require_POST
@gm_view
def award(request: Request, me: Member, pk: int) -> HttpResponse:
    offers = records.scene_of(fight := find(me, pk), me).offers()
    said = services.award(fight=fight, by=me, **valid(OffersForm(offers, data=request.POST)))
    return done(request, said, fight)


@require_POST
@gm_view
def delete(request: Request, me: Member, pk: int) -> HttpResponse:
    return done(request, services.delete(fight=find(me, pk), by=me), "table", me.campaign_id)
