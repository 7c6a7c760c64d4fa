"""Who may use the routes of clocks, the inbox and the news, for `test_routes.py`."""

from campaign.plot.services import clocks
from tests.campaign.addresses import API, MARKUP, SECRET, C, under
from tests.campaign.plot.filling import a_consequence

# A consequence is a 404 to a player, where the walk expects a 403. `test_inbox.py` checks that.
SITE_WIDE = under(f"{API}consequences/<consequence>/", ". accept/ reroll/ drop/")
FOR_MEMBERS = {f"{C}clocks/", f"{API}campaigns/<campaign>/headlines/"}
FOR_ITS_PLAYER = set()
FOR_THE_GM = {
    *under(f"{C}clocks/", "new/ <clock>/ <clock>/tick/ <clock>/untick/ <clock>/delete/"),
    *under(f"{C}inbox/", ". accept/ plan/"),
    *under(f"{C}consequences/<consequence>/", ". accept/ reroll/ drop/"),
    *under(C, "threads/<thread>/end/ headlines/<headline>/delete/"),
    *under(API + C[1:], "consequences/ inbox/accept/ inbox/plan/"),
    f"{API}headlines/<headline>/",
}
WRITTEN_BY_THE_GM = under(API, "campaigns/<campaign>/clocks/ clocks/<clock>/")
WRITTEN_BY_ITS_PLAYER = set()
ROWS = ["clock", "consequence", "thread", "headline"]


def ids(table):
    gm = table.gm
    consequence = a_consequence(gm, f"{MARKUP} {SECRET}")
    return {
        "clock": clocks.add(name=MARKUP, segments=6, character=table.ace, by=gm).pk,
        "consequence": consequence.pk,
        "thread": consequence.thread_id,
        "headline": table.campaign.headlines.create(text=MARKUP, after_session=1).pk,
    }
