"""Who may use this app's routes, for `test_routes.py`."""

from campaign.combat.services import tracker
from campaign.dashboard.services.campaign_setup import configure
from campaign.fleet.models import Battle
from campaign.fleet.services import ships
from rules.fleet.ready_made_ships import STOCK
from tests.campaign.addresses import API, MARKUP, SECRET, C, under

FLEET = f"{C}table/fleet/"
SHIP = f"{FLEET}starships/<starship>/"
BATTLE = f"{FLEET}battles/<battle>/"
WREN = STOCK["wren"].design

SITE_WIDE = {f"{API}rules/fleet/ships/"}
FOR_MEMBERS = {
    *under(FLEET, ". rules/<chapter>/ starships/new/"),
    *under(SHIP, ". print/ refit/ moves/<key>/ stations/"),
    *under(BATTLE, ". log/ ships/<hull>/"),
    *under(API, "campaigns/<campaign>/starships/ starships/<starship>/ battles/<battle>/"),
    *under(API, "starships/<starship>/moves/ battles/<battle>/moves/"),
}
FOR_ITS_PLAYER = {f"{SHIP}stations/<station>/leave/", f"{BATTLE}ships/<hull>/moves/<key>/"}
WRITTEN_BY_ITS_PLAYER = set()
WRITTEN_BY_THE_GM = {f"{FLEET}tables/", f"{API}campaigns/<campaign>/battles/"}
FOR_THE_GM = {
    *under(FLEET, "tables/restore/ battles/new/ starships/<starship>/delete/"),
    *under(BATTLE, "moves/<key>/ undo/<undone>/ rename/ delete/"),
    f"{API}battles/<battle>/undo/",
}
ROWS = ["starship", "battle"]


def ids(table):
    """Ann commands a ship in battle, against one with a secret aspect. A third is in port."""
    gm = table.gm
    ann = table.ann
    configure(has_fleet=True, by=gm)
    marked, secret = (WREN.model_copy(update={"concept": text}) for text in (MARKUP, SECRET))
    docked = ships.save(name=MARKUP, design=marked, by=ann)
    ships.take_station(ship=docked, character=table.ace, skill="beams", rank=2, by=ann)
    ships.save(name=SECRET, faction=f"{SECRET} navy", design=WREN, by=gm)
    own = ships.save(name=f"{MARKUP} II", design=marked, by=ann)
    enemy = ships.save(name=MARKUP, faction=f"{MARKUP} navy", design=secret, by=gm)
    tracker.prepare(kind=Battle, name=SECRET, by=gm)
    battle = tracker.prepare(kind=Battle, name=MARKUP, by=gm)
    for answers in ({"vessel": own.pk, "commander": ann.pk}, {"vessel": enemy.pk}):
        tracker.make_move(combat=battle, move="add-ship", answers=answers, by=gm)
    tracker.make_move(combat=battle, move="start", by=gm)
    found = {"starship": docked, "station": docked.stations.get(), "battle": battle, "hull": own}
    return {name: row.pk for name, row in found.items()} | {"chapter": "stunts"}
