"""Who may use this app's routes, for `test_routes.py`."""

from campaign.journal.services import notes
from tests.campaign.addresses import API, MARKUP, SECRET, C, under

NOTE = f"{C}journal/notes/<note>/"

# Any member can PATCH this and only its author can DELETE it, which none of the walk's lists can
# say. `test_api.py` checks who may do what with it.
SITE_WIDE = {f"{API}notes/<note>/"}
FOR_MEMBERS = {
    *under(C, "journal/ journal/notes/new/ search/"),
    *under(NOTE, ". edit/"),
    *under(API + C[1:], "notes/ search/"),
}
FOR_ITS_PLAYER = {f"{NOTE}delete/"}
FOR_THE_GM = {f"{C}briefing/"}
WRITTEN_BY_THE_GM = set()
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["note"]


def ids(table):
    """Ann's note, with a part for the GM, and a secret note that mentions it and her character."""
    links = f"[[{MARKUP}]] [[Ace]] [[Nobody|{MARKUP}]]"
    note = notes.write(title=MARKUP, kind="job", body=f"{MARKUP} {links}", by=table.ann)
    notes.edit(note=note, gm_part=f"{SECRET} [[{SECRET}]] {MARKUP}", by=table.gm)
    notes.write(title=SECRET, kind="job", body=f"{SECRET} {links}", secret=True, by=table.gm)
    return {"note": note.pk}
