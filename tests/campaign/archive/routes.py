"""Who may use this app's routes, for `test_routes.py`."""

from campaign.crews.models import new_code
from tests.campaign.addresses import API, CHARACTER, MARKUP, C, under

SITE_WIDE = {"/import/", f"{API}campaigns/import/", f"{API}imports/<import>/"}
SITE_WIDE |= under("/", "imports/<import>/ imports/<import>/dismiss/")
SITE_WIDE |= under(
    "/", "deleted/<deleted>/undo/ deleted/<deleted>/erase/ backups/latest/ backups/new/"
)
FOR_ITS_PLAYER = {f"{CHARACTER}export/", f"{API}characters/<character>/export/"}
FOR_THE_GM = {
    *under(C, "export/ seats/ seats/<seat>/invite/ seats/<seat>/remove/"),
    *under(API, "campaigns/<campaign>/export/ campaigns/<campaign>/seats/"),
    f"{API}members/<member>/invitations/",
}
FOR_MEMBERS = set()
WRITTEN_BY_THE_GM = set()
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["seat"]


def ids(table):
    seat = table.campaign.members.create(name=MARKUP, role="player")
    failed = table.gm.user.imports.create(key=new_code(), state="failed", faults=[["", MARKUP]])
    return {"seat": seat.pk, "import": failed.pk, "deleted": table.campaign.pk}
