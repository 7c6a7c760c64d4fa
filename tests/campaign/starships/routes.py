"""Who may use this app's routes, for `test_routes.py`."""

from campaign.starships.services import stations
from tests.campaign.addresses import C, under

SHIP = f"{C}ships/<ship>/"
SITE_WIDE = {"/pictures/ships/<code>.svg"}
FOR_MEMBERS = {
    f"{C}ships/",
    *under(SHIP, ". print/ hit-points/ repair/ criticals/<critical>/repair/"),
    *under(SHIP, "paint/ stations/ stations/<seat>/leave/"),
}
FOR_ITS_PLAYER = set()
WRITTEN_BY_ITS_PLAYER = set()
WRITTEN_BY_THE_GM = set()
FOR_THE_GM = set()
ROWS = ["ship"]


def ids(table):
    ship = table.campaign.ships.get()
    station = stations.assign(ship=ship, who=table.ace, role="gunner", by=table.ann)
    return {"ship": ship.pk, "seat": station.pk, "critical": "fire"}
