"""Who may use the routes of people, factions and ties, for `test_routes.py`."""

from campaign.story.services import contacts, favours, standing, stat_blocks, ties
from tests.campaign.addresses import API, MARKUP, SECRET, C, under

PEOPLE = f"{C}contacts/"
FAVOUR = f"{PEOPLE}favours/<favour>/"

# Any member can PATCH this and only its author can DELETE it, which none of the walk's lists can
# say. `test_contact_api.py` checks who may do what with it.
SITE_WIDE = {f"{API}contacts/<contact>/"}
FOR_THE_GM = {
    *under(f"{PEOPLE}<contact>/", "redraw/ meet/ standing/ influence/ favours/new/ fight/"),
    *under(f"{PEOPLE}<contact>/", "stat-block/ stat-block/remove/"),
    *under(FAVOUR, "settle/ refuse/ reopen/ delete/"),
    *under(PEOPLE, "changes/<change>/take-back/ appearances/<appearance>/forget/"),
    *under(PEOPLE, "map/place/ map/rearrange/ ties/new/ ties/<tie>/ ties/<tie>/cut/"),
    *under(f"{C}encounters/contacts/", "new/ <contact>/ <contact>/edit/"),
    *under(f"{C}encounters/contacts/<contact>/", "truth/ forget/"),
    *under(f"{API}favours/<favour>/", "settle/ refuse/ reopen/"),
    f"{API}contacts/<contact>/fight/",
}
FOR_MEMBERS = {
    *under(PEOPLE, ". map/"),
    *under(API + C[1:], "contacts/ favours/ ties/"),
    *under(API, "contacts/<contact>/standing/ favours/<favour>/ ties/<tie>/"),
    f"{FAVOUR}call/",
    f"{API}favours/<favour>/call/",
}
FOR_ITS_PLAYER = set()
WRITTEN_BY_THE_GM = {
    *under(API + C[1:], "favours/ ties/"),
    *under(API, "contacts/<contact>/standing/ favours/<favour>/ ties/<tie>/"),
}
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["contact", "favour", "change", "appearance", "tie"]


def ids(table):
    """A public person, whose faction, reasons, stat block and half of whose ties are secret."""
    gm = table.gm
    cabal = contacts.add(name=f"{SECRET} cabal", kind="faction", secret=True, by=gm)
    person = contacts.add(name=f"Mr {MARKUP}", body=MARKUP, gm_part=SECRET, by=gm)
    contacts.describe(contact=person, role=MARKUP, faction=cabal, by=gm)
    if table.campaign.game == "machinations":
        stat_blocks.save(contact=person, stat_block={"block": "grun-hound"}, by=gm)
    standing.move(contact=person, steps=-2, reason=SECRET, is_secret=True, by=gm)
    favours.add(contact=cabal, text=SECRET, by=gm)
    ties.add(source=person, target=table.bolt, label=SECRET, is_secret=True, by=gm)
    ties.add(source=cabal, target=table.ace, label=SECRET, by=gm)
    session = table.campaign.sessions.first() or table.plan()
    return {
        "contact": person.pk,
        "change": standing.move(contact=person, steps=1, reason=MARKUP, by=gm).pk,
        "favour": favours.add(contact=person, text=MARKUP, by=gm).pk,
        "tie": ties.add(source=person, target=table.ace, label=MARKUP, by=gm).pk,
        "appearance": person.appearances.create(session=session).pk,
    }
