"""Who may use this app's routes, for `test_routes.py`."""

from campaign.starships.services import hold, identity, log, stations, voyages
from tests.campaign.addresses import API, MARKUP, SECRET, C, under
from tests.table import ROPE

SHIP = f"{C}ships/<ship>/"
VOYAGES = f"{C}galaxy/voyages/"
SITE_WIDE = {"/pictures/ships/<code>.svg"}
FOR_MEMBERS = {
    f"{C}ships/",
    *under(SHIP, ". print/ hit-points/ repair/ criticals/<critical>/repair/"),
    *under(SHIP, "sickbay/ stations/ stations/<post>/leave/"),
    *under(SHIP, "log/ cargo/new/ passengers/new/ passengers/<party>/land/ stow/"),
    *under(f"{C}ships/lots/<lot>/", ". hand-over/ deliver/"),
    *under(f"{API}campaigns/<campaign>/", "ships/ cargo/"),
    *under(f"{API}ships/<ship>/", "log/ cargo/ passengers/ passengers/<party>/"),
    f"{API}lots/<lot>/",
    f"{VOYAGES}new/",
    *under(API, "ships/<ship>/voyages/ campaigns/<campaign>/voyages/ voyages/<voyage>/"),
    f"{API}worlds/<world>/trip/",
}
FOR_ITS_PLAYER = {
    f"{VOYAGES}<voyage>/decline/",
    f"{API}voyages/<voyage>/decline/",
    *under(SHIP, "identity/ paint/ log/<line>/delete/ stowed/<stowed>/unload/ empty/"),
    f"{API}ships/<ship>/empty/",
}
WRITTEN_BY_ITS_PLAYER = {f"{API}ships/<ship>/"}
WRITTEN_BY_THE_GM = {f"{API}campaigns/<campaign>/voyage-rates/"}
FOR_THE_GM = {
    *under(SHIP, "place/ berths/"),
    *under(VOYAGES, "rates/ <voyage>/confirm/ <voyage>/overrule/ <voyage>/undo/"),
    *under(API, "voyages/<voyage>/confirm/ voyages/<voyage>/undo/"),
}
ROWS = ["ship", "voyage", "lot"]


def ids(table):
    known = table.campaign.legs.first().world
    ticket = voyages.Ticket(None, "bunk", table.ace)
    proposal = voyages.set_out(to=known, tickets=[ticket], by=table.ann).voyage
    if not (ship := table.campaign.ships.first()):
        return {"voyage": proposal.pk}
    ann = table.ann
    station = stations.assign(ship=ship, who=table.ace, role="gunner", by=ann)
    identity.edit(ship=ship, registry=MARKUP[:30], motto=MARKUP, quirks=MARKUP, by=ann)
    hold.stow(item=(rope := table.buy(table.ace, ROPE)), ship=ship, by=table.gm)
    hidden = table.campaign.worlds.get(name=SECRET)
    load = {"ship": ship, "name": MARKUP, "destination": hidden, "overrule": True, "by": table.gm}
    return {
        **{"ship": ship.pk, "post": station.pk, "critical": "fire", "stowed": rope.pk},
        "voyage": proposal.pk,
        "lot": hold.load_cargo(kilograms=10, consignee=MARKUP, **load).pk,
        "party": hold.book_passengers(**load).pk,
        "line": log.add_note(ship=ship, text=MARKUP, by=ann).pk,
    }
