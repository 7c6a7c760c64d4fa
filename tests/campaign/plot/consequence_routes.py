"""Who may use the routes of clocks and the inbox, for `test_routes.py`."""

from campaign.plot.services import clocks
from tests.campaign.addresses import MARKUP, SECRET, C, under

SITE_WIDE = set()
FOR_MEMBERS = {f"{C}clocks/"}
FOR_ITS_PLAYER = set()
FOR_THE_GM = {
    *under(f"{C}clocks/", "new/ <clock>/ <clock>/tick/ <clock>/untick/ <clock>/delete/"),
    *under(f"{C}inbox/", ". accept/"),
}
WRITTEN_BY_THE_GM = set()
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["clock"]


def ids(table):
    gm = table.gm
    clocks.add(name=SECRET, segments=4, is_secret=True, by=gm)
    return {"clock": clocks.add(name=MARKUP, segments=6, character=table.ace, by=gm).pk}
