"""Who may use this app's routes, for `test_routes.py`."""

from campaign.homebrew.services import publishing
from tests.campaign.addresses import API, MARKUP, SECRET, C, under
from tests.campaign.homebrew.inventing import invent

HOME = f"{C}homebrew/"
ENTRY = f"{HOME}<homebrew>/"
IN_THE_API = f"{API}homebrew/<homebrew>/"

SITE_WIDE = set()
FOR_MEMBERS = {
    *under(HOME, ". new/<invented>/ roll/ entries/<entry_key>/ <homebrew>/"),
    *under(API + C[1:], "homebrew/ homebrew/kinds/ rules/<table>/"),
    f"{IN_THE_API}rolls/",
}
FOR_ITS_PLAYER = set()
FOR_THE_GM = {
    f"{HOME}hide/<table>/",
    *under(f"{HOME}packs/", ". new/ import/ <pack>/ <pack>/download/ <pack>/forget/"),
    *under(f"{API}{C[1:]}packs/", ". import/ preview/"),
    f"{API}packs/<pack>/",
    *under(ENTRY, "edit/ accept/ decline/ delete/ reveal/ conceal/ retire/ restore/"),
    *under(IN_THE_API, "impacts/ accept/ decline/"),
}
WRITTEN_BY_THE_GM = {IN_THE_API, f"{API}{C[1:]}rules/<table>/hidden/"}
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["homebrew", "entry_key", "pack"]


def ids(table):
    kinds = table.campaign.rules.homebrew_kinds
    first = next(iter(kinds))
    for kind in kinds.keys() - {"table"}:
        invent(table, kind, SECRET + kind, summary=SECRET, is_secret=True)
    invent(table, "table", SECRET, rows=f"a {SECRET}\nb {SECRET}", is_secret=True)
    invent(table, "table", MARKUP, rows=f"a {MARKUP}\nb {MARKUP}")
    invent(table, first, SECRET, by=table.ann)
    own = invent(table, first, MARKUP, summary=MARKUP, effects=f"Reminder: {MARKUP}")
    pack = publishing.publish(name=SECRET + MARKUP, entries=[own.key], by=table.gm)
    return {"pack": pack.pk, "homebrew": own.pk, "entry_key": own.key, "invented": first}
