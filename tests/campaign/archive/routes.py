"""Who may use this app's routes, for `test_routes.py`."""

import json

from campaign.archive.character_file import export_character
from campaign.archive.services import newcomers
from campaign.crews.models import new_code
from tests.campaign.addresses import API, CHARACTER, MARKUP, SECRET, C, under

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
    f"{C}newcomers/<newcomer>/accept/",
    *under(f"{API}newcomers/<newcomer>/", "sheet/ accept/"),
}
FOR_MEMBERS = {
    *under(C, "characters/import/ newcomers/<newcomer>/ newcomers/<newcomer>/decline/"),
    *under(API + C[1:], "characters/import/ newcomers/"),
    f"{API}newcomers/<newcomer>/",
}
WRITTEN_BY_THE_GM = set()
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["seat", "newcomer"]


def ids(table):
    seat = table.campaign.members.create(name=MARKUP, role="player")
    failed = table.gm.user.imports.create(key=new_code(), state="failed", faults=[["", MARKUP]])
    file = export_character(character=table.bolt, by=table.gm) | {"campaign": MARKUP}
    file["character"]["name"] = SECRET + MARKUP
    newcomer = newcomers.send(file=json.dumps(file).encode(), by=table.ann)
    return {
        "newcomer": newcomer.pk,
        "seat": seat.pk,
        "import": failed.pk,
        "deleted": table.campaign.pk,
    }
