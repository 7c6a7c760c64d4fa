"""Who may use this app's routes, for `test_routes.py`."""

from campaign.encounters.services import charts, wildlife
from campaign.galaxy.services.charting import create_sector
from tests.campaign.addresses import API, MARKUP, SECRET, C, under

E = f"{C}encounters/"
SITE_WIDE = {f"{API}rules/encounters/animals/"}
FOR_THE_GM = {
    *under(E, ". animal/ day/ week/ space/ worlds/<world>/theme/ wilds/new/"),
    *under(E, "seek/"),
    *under(E, "tables/ tables/<chart>/ rules/<catalogue>/ <encounter>/ <encounter>/discard/"),
    *under(f"{E}<encounter>/findings/<finding>/", "rethrow/ throw/<sequel>/ fight/"),
    *under(f"{E}wilds/<wild>/", ". day/ delete/"),
    *under(f"{E}wilds/<wild>/rows/<total>/", ". reroll/ meet/ fight/"),
}
FOR_MEMBERS = set()
FOR_ITS_PLAYER = set()
WRITTEN_BY_THE_GM = set()
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["encounter", "wild"]


def ids(table):
    gm = table.gm
    text = f"{MARKUP} {SECRET}"
    world = create_sector(
        name="Wilds", seed="wilds", is_sample=True, quadrant=True, by=gm
    ).worlds.first()
    world.name = MARKUP
    world.types = ["plains"]
    world.save()
    wildlife.set_theme(world=world, text=text, by=gm)
    wild = wildlife.table_for(world=world, terrain="hills", by=gm)
    wildlife.describe(table=wild, total=7, name=MARKUP, text=text, by=gm)
    charts.rewrite(key="random", entries={"11": text}, by=gm)
    return {
        **{"world": world.pk, "wild": wild.pk, "total": 7},
        "encounter": wildlife.meet(table=wild, total=7, by=gm).pk,
        **{"finding": 0, "sequel": "reaction", "chart": "random", "catalogue": "rulings"},
    }
