"""Planning a voyage, answering a proposal, and a GM's corrections."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, showing_refusals, track_changes
from campaign.core.pages import bind_form, form_view, is_preview, previous_page, success_redirect
from campaign.crews.access import gm_view, member_view, only_if
from campaign.crews.models import Member
from campaign.galaxy.models import World
from campaign.galaxy.selectors.journeys import location
from campaign.players.request import Request
from campaign.starships.forms.voyages import PlaceForm, RatesForm, VoyageForm
from campaign.starships.models import Ship, Voyage
from campaign.starships.selectors import trips
from campaign.starships.selectors.hold import Hold
from campaign.starships.selectors.places import ships_at, world_of
from campaign.starships.selectors.voyage_pages import NO_SHIP, picker_context, planner_url
from campaign.starships.services import voyages
from campaign.starships.views.access import get_ship
from rules.machinations.house_rules import RUNNING_COSTS


@member_view
def plan(request: Request, me: Member) -> HttpResponse:
    """Show the map to pick a destination on, and then that voyage with its cost."""
    campaign = me.campaign
    with_crew = [
        ship for ship in ships_at(campaign, location(campaign)) if not trips.why_grounded(ship)
    ]
    if "ship" not in request.GET:
        ship = next((each for each in with_crew if not trips.drive_fault(each)), None)
    else:
        ship = None if request.GET["ship"] == NO_SHIP else get_ship(me, _id_in(request, "ship"))
    if "to" not in request.GET:
        sector = None
        if "sector" in request.GET:
            sector = get_object_or_404(campaign.sectors, pk=_id_in(request, "sector"))
        context = picker_context(me, Hold(ship) if ship else None, sector) | {"ship": ship}
        return render(request, "starships/voyages/pick.html", context)
    to = get_object_or_404(campaign.worlds.seen_by(me), pk=_id_in(request, "to"))
    trip = trips.Trip(campaign, to, ship)
    form = bind_form(request, VoyageForm, trip=trip, me=me)
    if form.is_valid() and not is_preview(request):
        with showing_refusals(form):
            return _after(request, me, voyages.set_out(to=to, ship=ship, by=me, **form.order))
    ways = dict.fromkeys([*filter(None, [*with_crew, ship]), None])
    context = {
        "trip": trip,
        "ship": ship,
        "world": to,
        "form": form,
        "address": planner_url(me, ship, to=to.pk),
        "back": planner_url(me, ship, sector=to.sector_id),
        "ways": [(each, planner_url(me, each, to=to.pk)) for each in ways],
        "loads": trips.deliveries(Hold(ship), me).get(to, []) if ship else [],
        "has_house_rule": trips.offers_house_rule(campaign),
        "total": sum(form.bill.values()),
    }
    return render(request, "starships/voyages/plan.html", context)


@require_POST
@gm_view
def confirm(request: Request, me: Member, pk: int, overrule: bool = False) -> HttpResponse:
    voyage = _get_voyage(me, pk)
    return _after(request, me, voyages.confirm(voyage=voyage, by=me, overrule=overrule))


@require_POST
@member_view
def decline(request: Request, me: Member, pk: int) -> HttpResponse:
    logged = voyages.decline(voyage=_get_voyage(me, pk), by=me)
    return success_redirect(request, logged, previous_page(request))


@require_POST
@gm_view
def undo(request: Request, me: Member, pk: int) -> HttpResponse:
    voyage = _get_voyage(me, pk)
    return success_redirect(request, voyages.undo(voyage=voyage, by=me), _page_of(voyage))


@gm_view
def place(request: Request, me: Member, pk: int) -> HttpResponse:
    """Correct where a ship is."""
    ship = get_ship(me, pk)
    form = bind_form(request, PlaceForm, me=me, initial={"world": world_of(ship)})

    def put(world: World | None) -> str:
        voyages.place(ship=ship, world=world, by=me)
        return f"{ship} is at {world}." if world else f"{ship} is with the crew."

    return form_view(request, form, put, f"Where is {ship}?", "Put it there", _tab_of(ship))


@gm_view
@only_if(trips.offers_house_rule)
def rates(request: Request, me: Member) -> HttpResponse:
    """Set the figures of the house rule for fuel, upkeep and travel time."""
    now = trips.rates_of(me.campaign)
    initial = {"fuel": now.fuel, "upkeep": now.upkeep, "days": now.days}
    form = track_changes(bind_form(request, RatesForm, initial=initial))
    is_on = RUNNING_COSTS.key in me.campaign.house_rules
    lead = "A house rule: the book has none of these. A figure of 0 leaves that part out. "
    lead += "The rule is on." if is_on else "The rule is off until you tick it in Settings."
    return form_view(
        request,
        form,
        lambda **sent: voyages.set_rates(by=me, **changed_values(form)),
        RUNNING_COSTS.name,
        "Save",
        reverse("galaxy", args=[me.campaign_id]),
        lead,
    )


def _after(request: Request, me: Member, outcome: voyages.Outcome) -> HttpResponse:
    """Say what became of a voyage, on its ship's Voyage tab or else on the star map."""
    voyage, said = outcome
    if voyage.state == Voyage.State.PROPOSED:
        said = f"Proposed. Nothing moves or is paid until {me.campaign.rules.gm} confirms it."
    return success_redirect(request, said, _page_of(voyage))


def _page_of(voyage: Voyage) -> str:
    return _tab_of(voyage.ship) if voyage.ship else reverse("galaxy", args=[voyage.campaign_id])


def _tab_of(ship: Ship) -> str:
    return f"{ship.get_absolute_url()}#voyage"


def _get_voyage(me: Member, pk: int) -> Voyage:
    return get_object_or_404(Voyage.objects.seen_by(me), pk=pk)


def _id_in(request: Request, name: str) -> int:
    """Return an id from the query string, or answer 404 if it is not a number."""
    try:
        return int(request.GET[name])
    except ValueError:
        raise Http404 from None
