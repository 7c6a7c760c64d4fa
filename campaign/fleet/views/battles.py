"""The pages that only a battle has. The rest are in `combat.views.tracker`."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.combat.views.tracker import common_context, get_combat, is_up_to_date
from campaign.crews.models import Member
from campaign.fleet.models import Battle
from campaign.fleet.selectors.battle_map import BattleMap
from campaign.fleet.selectors.board import BattleBoard, ShipCard
from campaign.fleet.selectors.scenes import scene_of
from campaign.fleet.views.access import fleet_view
from campaign.players.request import Request


@fleet_view
def battle(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a battle's tracker and map, or bring them up to date."""
    if is_up_to_date(request, me):
        return HttpResponse(status=204)
    found = get_combat(Battle, me, pk)
    board = BattleBoard(found, scene_of(found, me))
    context = common_context(request, me, found, found)
    context |= {"battle": found, "board": board, "map": BattleMap(board)}
    template = "fleet/battle.html#tracker" if request.htmx else "fleet/battle.html"
    return render(request, template, context)


@fleet_view
def ship(request: Request, me: Member, pk: int, who: int) -> HttpResponse:
    """Show one ship as it stands in a battle."""
    found = get_combat(Battle, me, pk)
    scene = scene_of(found, me)
    if not (shown := scene.get(who)):
        raise Http404
    context = {"battle": found, "card": ShipCard(found, scene, shown), "after": scene.state.moves}
    return render(request, "fleet/in_battle.html", context)
