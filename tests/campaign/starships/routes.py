"""Who may use this app's routes, for `test_routes.py`."""

from campaign.starships.services import stations, voyages
from tests.campaign.addresses import API, C, under

SHIP = f"{C}ships/<ship>/"
VOYAGES = f"{C}galaxy/voyages/"
SITE_WIDE = {"/pictures/ships/<code>.svg"}
FOR_MEMBERS = {
    f"{C}ships/",
    *under(SHIP, ". print/ hit-points/ repair/ criticals/<critical>/repair/"),
    *under(SHIP, "paint/ stations/ stations/<seat>/leave/"),
    f"{VOYAGES}new/",
    *under(API, "ships/<ship>/voyages/ campaigns/<campaign>/voyages/ voyages/<voyage>/"),
    f"{API}worlds/<world>/trip/",
}
FOR_ITS_PLAYER = {f"{VOYAGES}<voyage>/decline/", f"{API}voyages/<voyage>/decline/"}
WRITTEN_BY_ITS_PLAYER = set()
WRITTEN_BY_THE_GM = {f"{API}campaigns/<campaign>/voyage-rates/"}
FOR_THE_GM = {
    f"{SHIP}place/",
    *under(VOYAGES, "rates/ <voyage>/confirm/ <voyage>/overrule/ <voyage>/undo/"),
    *under(API, "voyages/<voyage>/confirm/ voyages/<voyage>/undo/"),
}
ROWS = ["ship", "voyage"]


def ids(table):
    ship = table.campaign.ships.get()
    station = stations.assign(ship=ship, who=table.ace, role="gunner", by=table.ann)
    known = table.campaign.legs.first().world
    ticket = voyages.Ticket(None, "bunk", table.ace)
    proposal = voyages.set_out(to=known, tickets=[ticket], by=table.ann).voyage
    return {"voyage": proposal.pk, "ship": ship.pk, "seat": station.pk, "critical": "fire"}
