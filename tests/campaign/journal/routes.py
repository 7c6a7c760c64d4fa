"""Who may use this app's routes, for `test_routes.py`."""

from campaign.journal.services import notes
from tests.campaign.addresses import API, MARKUP, SECRET, C, under
from tests.campaign.pictures import picture

WEBP = picture(kind="WEBP")
NOTE = f"{C}journal/notes/<note>/"

# Any member can PATCH this and only its author can DELETE it, which none of the walk's lists can
# say. `test_api.py` checks who may do what with it.
SITE_WIDE = {f"{API}notes/<note>/"}
FOR_MEMBERS = {
    *under(C, "journal/ journal/notes/new/ search/"),
    *under(f"{C}journal/", "names/ export/ pictures/ pictures/<stem>.webp"),
    *under(NOTE, ". edit/ history/ history/<saved>/ portrait/ portrait/<upload>/"),
    *under(API + C[1:], "notes/ search/ notes/export/ pictures/ pictures/<stem>.webp"),
    f"{API}notes/<note>/revisions/",
}
FOR_ITS_PLAYER = {f"{NOTE}delete/"}
FOR_THE_GM = {
    *under(C, "briefing/ journal/bin/ journal/bin/erase/ journal/import/"),
    *under(NOTE, "reveal/ merge/ lock/ unlock/ undelete/ erase/ history/<saved>/erase/"),
    *under(API + C[1:], "notes/bin/ notes/import/"),
    *under(f"{API}notes/<note>/", "reveal/ bin/"),
}
WRITTEN_BY_THE_GM = set()
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["note"]


def ids(table):
    """Ann's note, with a part for the GM, and a secret note that mentions it and her character."""
    links = f"[[{MARKUP}]] [[Ace]] [[Nobody|{MARKUP}]]"
    note = notes.write(title=MARKUP, kind="job", body=f"{MARKUP} {links}", by=table.ann)
    notes.edit(note=note, gm_part=f"{SECRET} [[{SECRET}]] {MARKUP}", by=table.gm)
    notes.write(title=f"{SECRET}!", kind="job", body=f"{SECRET} {links}", secret=True, by=table.gm)
    notes.delete(note=notes.write(title=f"{MARKUP}!", body=SECRET, by=table.gm), by=table.gm)
    face = table.campaign.pictures.create(name=f"{'a' * 32}.webp", webp=WEBP, uploader=table.ann)
    notes.edit(note=note, portrait=face, aliases=[f"{MARKUP}?"], by=table.ann)
    return {"note": note.pk, "saved": "first", "upload": face.pk, "stem": "a" * 32}
