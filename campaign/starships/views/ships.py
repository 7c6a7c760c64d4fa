"""The list of ships, and one ship's page."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.core.forms import changed_values, showing_refusals, track_changes
from campaign.core.pages import paginate, previous_page, success_redirect
from campaign.crews.access import member_view
from campaign.crews.models import Member
from campaign.players.request import Request
from campaign.starships.forms.identity import IdentityForm, NoteForm
from campaign.starships.models import LogLine, Ship
from campaign.starships.selectors import for_sale
from campaign.starships.selectors.hold import Hold
from campaign.starships.selectors.log import log_of
from campaign.starships.selectors.places import world_of
from campaign.starships.selectors.stations import deck_of
from campaign.starships.selectors.voyage_pages import tab_context
from campaign.starships.services import identity, log
from campaign.starships.views.access import get_ship
from rules.parsing import Json

LATEST_LINES = 8


@member_view
def ships(request: Request, me: Member) -> HttpResponse:
    """List the crew's ships of both kinds, and those on sale. A crew's only ship opens at once."""
    campaign = me.campaign
    sells_craft = campaign.game == "machinations"
    if not (sells_craft or campaign.has_fleet):
        raise Http404
    own = list(campaign.ships.select_related("item__holder", "item__aboard", "world"))
    fate_ships = list(campaign.starships.seen_by(me)) if campaign.has_fleet else []
    if len(own) == 1 and not fate_ships and "all" not in request.GET:
        return redirect(own[0])
    context: Json = {"ships": own, "fate_ships": fate_ships, "sells_craft": sells_craft}
    if sells_craft:
        money = for_sale.crews_money(campaign)
        context |= {"money": money, "for_sale": for_sale.ready_made(campaign, money)}
        context["ashore"] = campaign.cargo.filter(ship=None).select_related("owner", "destination")
    return render(request, "starships/ships.html", context)


@member_view
def ship(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a ship, one tab at a time on a phone."""
    found = get_ship(me, pk)
    return _show(request, me, found, _identity_form(found))


def _show(request: Request, me: Member, ship: Ship, identity_form: IdentityForm) -> HttpResponse:
    """Render a ship's page, with the form for its name as it opens or as it was refused."""
    entries = log_of(ship)
    shared = _context_of(ship, me)
    voyage = tab_context(
        me, shared["hold"], any(each.kind == LogLine.Kind.VOYAGE for each in entries)
    )
    context = {
        **shared,
        **voyage,
        "world": voyage["origin"],
        "tabs": {},
        "can_act": True,
        "identity_form": identity_form,
        "note_form": NoteForm(),
        "entries": entries[:LATEST_LINES],
        "has_older_entries": len(entries) > LATEST_LINES,
    }
    return render(request, "starships/ship.html", context)


@member_view
def printed(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show a ship for printing."""
    ship = get_ship(me, pk)
    context = _context_of(ship, me) | {"world": world_of(ship)}
    return render(request, "starships/print.html", context)


def _context_of(ship: Ship, me: Member) -> Json:
    """Return what a ship's page shows both on screen and on paper. It is from `get_ship`."""
    hold = Hold(ship) if ship.has_loads else Hold.empty(ship)  # type: ignore[attr-defined]
    return {
        "ship": ship,
        "item": ship.item,
        "sheet": hold.sheet,
        "hull": ship.hull,
        "hold": hold,
        "deck": deck_of(hold, me),
        "is_mine": ship.item.is_controlled_by(me),
    }


def _identity_form(ship: Ship, data: Json | None = None) -> IdentityForm:
    initial = {"name": str(ship), "registry": ship.registry, "motto": ship.motto}
    return track_changes(IdentityForm(data, initial=initial | {"quirks": ship.quirks}))


@member_view
def edit_identity(request: Request, me: Member, pk: int) -> HttpResponse:
    """Save whichever of the name, registry, motto and quirks were changed on the page."""
    ship = get_ship(me, pk)
    ship.item.require_control(me)
    if request.method != "POST":
        return redirect(ship)
    form = _identity_form(ship, request.POST)
    if form.is_valid():
        with showing_refusals(form):
            identity.edit(ship=ship, by=me, **changed_values(form))
            return success_redirect(request, "Saved.", ship)
    return _show(request, me, get_ship(me, pk), form)


@member_view
def whole_log(request: Request, me: Member, pk: int) -> HttpResponse:
    """Show all of a ship's log, and add a line to it."""
    ship = get_ship(me, pk)
    form = NoteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with showing_refusals(form):
            log.add_note(ship=ship, by=me, **form.cleaned_data)
            return redirect(ship if "on-its-page" in request.POST else request.path)
    page = paginate(request, log_of(ship))
    return render(
        request, "starships/whole_log.html", {"ship": ship, "page": page, "note_form": form}
    )


@require_POST
@member_view
def delete_note(request: Request, me: Member, pk: int, line: int) -> HttpResponse:
    log.delete_note(line=get_object_or_404(get_ship(me, pk).log, pk=line), by=me)
    return success_redirect(request, "The line is deleted.", previous_page(request))
