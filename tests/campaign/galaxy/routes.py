"""Who may use this app's routes, for `test_routes.py`."""

from campaign.galaxy.services import charting, travelling
from tests.campaign.addresses import API, MARKUP, SECRET, C, under

GALAXY = f"{C}galaxy/"
SITE_WIDE = set()
FOR_ITS_PLAYER = set()
WRITTEN_BY_ITS_PLAYER = set()
FOR_MEMBERS = {
    *under(GALAXY, ". sectors/<sector>/ worlds/<world>/"),
    f"{API}campaigns/<campaign>/route/",
}
WRITTEN_BY_THE_GM = under(API, "campaigns/<campaign>/sectors/ sectors/<sector>/ worlds/<world>/")
FOR_THE_GM = {
    *under(GALAXY, "sectors/new/ legs/<leg>/take-back/"),
    *under(f"{GALAXY}sectors/<sector>/", "rename/ move/ delete/ worlds/new/"),
    *under(f"{GALAXY}worlds/<world>/", "edit/ reroll/ reveal/ hide/ travel/ delete/"),
    f"{API}worlds/<world>/travel/",
}
ROWS = ["sector", "world", "leg"]


def ids(table):
    gm = table.gm
    sector = charting.create_sector(name=MARKUP, seed=SECRET, is_sample=True, by=gm, quadrant=True)
    known, port, hidden, *_ = sector.worlds.all()
    changes = {"name": MARKUP, "description": MARKUP, "hook": SECRET, "notes": SECRET}
    charting.edit(world=known, changes=changes, by=gm)
    charting.edit(world=hidden, changes={"name": SECRET, "stars": SECRET}, by=gm)
    travelling.travel(world=known, by=gm)
    travelling.travel(world=port, by=gm)
    return {"sector": sector.pk, "world": known.pk, "leg": table.campaign.legs.last().pk}
