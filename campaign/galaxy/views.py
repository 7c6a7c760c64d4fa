from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.core.forms import showing_refusals
from campaign.core.pages import bind_form, form_page, form_view, success_redirect
from campaign.crews.access import gm_view, member_view
from campaign.crews.models import Member
from campaign.galaxy.forms import NewWorldForm, PositionForm, SectorForm, SectorNameForm, WorldForm
from campaign.galaxy.models import Sector, World
from campaign.galaxy.picture import WorldPicture
from campaign.galaxy.selectors import deletion, journeys
from campaign.galaxy.selectors.labels import sector_labels, world_labels
from campaign.galaxy.selectors.neighbours import view_box_of
from campaign.galaxy.selectors.starmap import StarMap
from campaign.galaxy.services import charting, positions, travelling
from campaign.market.services.shop import Shop
from campaign.pictures.views import svg_response
from campaign.players.request import Request
from rules.machinations.worlds.planets import SIZES, TYPES

CHAPTERS = {
    "The planet": ("name", "types", "size", "moons", "feature"),
    "The people": ("population", "culture", "religion", "believers"),
    "Who is in charge": ("government", "authority", "individualism", "allegiance"),
    "The system": ("stars", "neighbours"),
}


@member_view
def galaxy(request: Request, me: Member, pk: int | None = None) -> HttpResponse:
    """Show a sector's star map: the one that is named, or else the one that the crew is in."""
    sectors = me.campaign.sectors.all()
    route = journeys.route(me.campaign)
    here = route[-1].leg.world if route else None
    sector: Sector | None
    if pk is not None:
        sector = get_object_or_404(sectors, pk=pk)
    else:
        sector = here.sector if here else sectors.first()
    if not sector:
        return render(request, "galaxy/uncharted.html")
    starmap = StarMap(sector, me, route)
    office = journeys.TicketOffice(me.campaign)
    destinations = []
    for mark in starmap.marks:
        if mark.world:
            away = here.light_years_to(mark.world) if here else None
            destinations.append((mark.world, away, office.fares(away), mark.ships))
    context = {
        "sectors": starmap.sector_labels,
        "labels": world_labels(me.campaign, me.campaign.worlds.seen_by(me)),
        "sector": sector,
        "map": starmap,
        "here": here,
        "destinations": destinations,
        "route": route[::-1],
        "flown": sum(each.light_years or 0 for each in route),
    }
    return render(request, "galaxy/sector.html", context)


@gm_view
def new_sector(request: Request, me: Member) -> HttpResponse:
    form = bind_form(request, SectorForm)
    if form.is_valid():
        with showing_refusals(form):
            sector = charting.create_sector(by=me, **form.cleaned_data)
            return success_redirect(request, f"{sector} is on the star map.", sector)
    lead = "Players see its name and its stars at once. Each world is hidden until you reveal it."
    back = reverse("galaxy", args=[me.campaign_id])
    return form_page(request, form, "Roll a sector", "Roll it", back, lead)


@gm_view
def rename_sector(request: Request, me: Member, pk: int) -> HttpResponse:
    sector = get_object_or_404(me.campaign.sectors, pk=pk)
    form = bind_form(request, SectorNameForm, initial={"name": sector.name})

    def rename(name: str) -> str:
        charting.rename_sector(sector=sector, name=name, by=me)
        return f"The sector is now called {sector}."

    return form_view(request, form, rename, f"Rename {sector}", "Save", sector)


@gm_view
def move_sector(request: Request, me: Member, pk: int) -> HttpResponse:
    sector = get_object_or_404(me.campaign.sectors, pk=pk)
    form = bind_form(request, PositionForm, initial={"x": sector.x, "y": sector.y})
    if form.is_valid():
        with showing_refusals(form):
            positions.move(sector=sector, by=me, **form.cleaned_data)
            moved = f"{sector} is at {sector.x} east, {sector.y} south."
            return success_redirect(request, moved, sector)
    sectors = list(me.campaign.sectors.all())
    context = {
        "form": form,
        "sector": sector,
        "sectors": sectors,
        "labels": sector_labels(me.campaign),
        "view_box": view_box_of(sectors),
    }
    return render(request, "galaxy/move.html", context)


@gm_view
def delete_sector(request: Request, me: Member, pk: int) -> HttpResponse:
    sector = get_object_or_404(me.campaign.sectors, pk=pk)
    if request.method != "POST":
        return _ask_to_delete(request, sector)
    charting.delete(place=sector, by=me)
    return success_redirect(request, f"{sector} is off the map.", "galaxy", me.campaign_id)


def _ask_to_delete(request: Request, place: Sector | World) -> HttpResponse:
    return form_page(request, Form(), f"Delete {place}", "Delete", place, deletion.question(place))


@gm_view
def new_world(request: Request, me: Member, pk: int) -> HttpResponse:
    sector = get_object_or_404(me.campaign.sectors, pk=pk)
    form = bind_form(request, NewWorldForm, sector=sector, initial=request.GET.dict())
    if form.is_valid():
        with showing_refusals(form):
            added = charting.add_world(sector=sector, by=me, **form.cleaned_data)
            return success_redirect(
                request, f"{added} is on your map, and hidden from the crew.", added
            )
    lead = "The dice fill it in. You can then reroll or rewrite any of it."
    return form_page(request, form, f"Add a world to {sector}", "Add it", sector, lead)


@member_view
def world(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a world, as far as the visitor may know it."""
    world = _get_visible_world(me, pk)
    here = journeys.location(me.campaign)
    facts = world.facts_for(me)
    away = here.light_years_to(world) if here else None
    context = {
        "world": world,
        "rolls": [each for each in facts.values() if each.throws],
        "chapters": {
            title: [facts[aspect] for aspect in aspects if aspect in facts]
            for title, aspects in CHAPTERS.items()
        },
        "hook": facts.get("hook"),
        "impressions": [*(TYPES[key] for key in world.types), SIZES[world.size]],
        "here": here,
        "price_level": Shop(me.campaign).market.level if world == here else world.price_level,
        "light_years": away,
        "fares": journeys.TicketOffice(me.campaign).fares(away),
    }
    return render(request, "galaxy/world.html", context)


@require_safe
def picture(request: HttpRequest, code: str) -> HttpResponse:
    """Draw the world that the address describes."""
    found = WorldPicture.from_code(code)
    return svg_response(found.draw() if found else None)


@gm_view
def edit_world(request: Request, me: Member, pk: int) -> HttpResponse:
    world = _get_visible_world(me, pk)
    form = bind_form(request, WorldForm, world=world)
    if form.is_valid():
        with showing_refusals(form):
            charting.edit(world=world, by=me, **form.edits())
            return success_redirect(request, f"Saved: {world}.", world)
        form.catch_up(world)
    chapters = {title: [form[aspect] for aspect in aspects] for title, aspects in CHAPTERS.items()}
    return render(request, "galaxy/edit.html", {"world": world, "form": form, "chapters": chapters})


@require_POST
@gm_view
def reroll(request: Request, me: Member, pk: int) -> HttpResponse:
    """Roll one aspect of a world again."""
    world = _get_visible_world(me, pk)
    aspect = request.POST.get("aspect", "")
    charting.reroll(world=world, aspect=aspect, by=me)
    fact = world.facts_for(me).get(aspect)
    return success_redirect(request, f"{fact.label}: {fact.text}" if fact else "Rolled.", world)


@require_POST
@gm_view
def reveal_world(request: Request, me: Member, pk: int) -> HttpResponse:
    world = _get_visible_world(me, pk)
    logged = charting.reveal(world=world, by=me)
    return success_redirect(request, logged or f"{world} is already on the crew’s map.", world)


@require_POST
@gm_view
def hide_world(request: Request, me: Member, pk: int) -> HttpResponse:
    world = _get_visible_world(me, pk)
    charting.hide(world=world, by=me)
    return success_redirect(request, f"{world} is hidden.", world)


@require_POST
@gm_view
def travel_to_world(request: Request, me: Member, pk: int) -> HttpResponse:
    world = _get_visible_world(me, pk)
    return success_redirect(request, travelling.travel(world=world, by=me), world)


@gm_view
def delete_world(request: Request, me: Member, pk: int) -> HttpResponse:
    world = _get_visible_world(me, pk)
    if request.method != "POST":
        return _ask_to_delete(request, world)
    charting.delete(place=world, by=me)
    return success_redirect(request, f"{world} is off the map.", world.sector)


@require_POST
@gm_view
def take_back(request: Request, me: Member, pk: int) -> HttpResponse:
    """Undo the crew's last journey."""
    logged = travelling.take_back(leg=get_object_or_404(me.campaign.legs, pk=pk), by=me)
    return success_redirect(request, logged, "galaxy", me.campaign_id)


def _get_visible_world(me: Member, pk: int) -> World:
    """Return a world that the member may see, or answer 404."""
    return get_object_or_404(me.campaign.worlds.seen_by(me).select_related("sector"), pk=pk)
