"""What Home leads with, and what the crew's page shows to whom."""

import re

from campaign.characters.services import health
from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.games.machinations.services import sheet_actions
from campaign.market.services import standing_orders
from campaign.sessions.services import replies
from tests.tab import Tab
from tests.table import PISTOL, browser_of, gp


def lead(table, member):
    """Return the words on the first button or link that Home stresses, or None."""
    page = browser_of(member).get(table.url("campaign")).text
    panel = re.search(r'(?s)<section class="(panel|card stack first-step).*?</section>', page)
    button = panel and re.search(
        r'(?s)(primary"[^>]*>|<legend>)(.*?)</(a|button|legend)>', panel[0]
    )
    return button and re.sub("<.*?>", "", button[2]).strip()


def test_home_leads_with_the_one_thing_to_do_now(table):
    assert lead(table, table.join("cat")) == "Build a character"
    assert (lead(table, table.ann), lead(table, table.gm)) == (None, "Start a session now")

    planned = table.plan()
    assert (lead(table, table.ann), lead(table, table.gm)) == ("Can you come?", "Open the session")
    replies.reply(session=planned, answer="yes", by=table.ann)
    assert lead(table, table.ann) is None

    session = table.open()
    assert (lead(table, table.ann), lead(table, table.gm)) == ("Open your sheet", "Open the screen")

    table.end(session, {"kind": "xp", "name": "Flair", "amount": 2000, "each": True})
    assert lead(table, table.ann) == "Go shopping"
    page = browser_of(table.ann).get(table.url("campaign")).text
    assert page.index("Go shopping") < page.index("To the port")
    table.close(session)
    assert lead(table, table.ann) == "Choose now"


def tools(gm):
    """Return the names of the GM's tools: those in view, and those in the menu."""
    page = browser_of(gm).get(gm.campaign.get_absolute_url()).text
    lists = re.findall(r'(?s)<ul class="launchers">(.*?)</ul>', page)
    return [re.findall(r">([^<>]+)</a>", each) for each in lists]


def test_a_gms_tool_comes_out_of_the_menu_when_it_has_a_use(table):
    always = ["Members", "Settings"]
    for_a_crew = ["Grant or take", "Grant an item", "Manage the shop"]
    for_preparing = ["Briefing", "Generators", "Bestiary", "The port"]
    alone = start_campaign(name="Empty", game="machinations", user=table.gm.user)
    assert tools(alone) == [always, for_preparing + for_a_crew]
    assert tools(table.gm) == [for_a_crew + always, for_preparing]
    table.plan()
    assert tools(table.gm) == [for_preparing + for_a_crew + always]


def test_inviting_players_shows_one_link_however_often_it_is_pressed(table):
    alone = start_campaign(name="Empty", game="machinations", user=table.gm.user)
    for _ in range(2):
        home = Tab(alone, alone.campaign.get_absolute_url())
        home.press("Invite players")
        assert alone.campaign.invitations.get().get_absolute_url() in home.text


def test_the_gms_tools_come_before_their_own_character(table):
    table.recruit("Cipher", table.gm)
    page = browser_of(table.gm).get(table.url("campaign")).text
    assert page.index("GM’s tools") < page.index('aria-label="Cipher"')


def test_everyone_reads_the_crews_health_and_only_the_gm_their_saves(table):
    full = table.ace.health.maximum
    health.change_pools(character=table.ace, changes={"hit-points": 1 - full}, by=table.gm)
    sheet_actions.add_book_condition(character=table.ace, key="hangover", by=table.gm)
    for member, sees_saves in ((table.bob, False), (table.gm, True)):
        page = browser_of(member).get(table.url("crew")).text
        assert re.search(rf'hit-points low">.*?<b>1</b>/{full}', page)
        assert "Hangover" in page
        assert ("<dt>Will</dt><dd>5</dd>" in page) == sees_saves


def test_home_knows_what_each_purse_would_lose_and_its_orders(table):
    table.play(attending=[table.ace])
    table.grant(None, 30)
    table.grant(table.bolt, 5)
    standing_orders.place_purchase(owner=table.ace, goods=PISTOL, by=table.ann)
    found = browser_of(table.ann).get(table.url("campaign")).context["stakes"]
    # Bolt has not played, so keeps his starting cash.
    assert [(each.loss, each.orders) for each in found] == [
        (gp(800), 1),
        (gp(5), 0),
        (gp(30), 0),
    ]
