"""The short ways to the commonest jobs."""

from campaign.crews.models import Notice
from campaign.market.services import funds
from tests.table import FIGHTER, browser_of, gp, purse, said


def start(table):
    return browser_of(table.gm).post(table.url("start-session"))


def test_one_press_starts_a_session_for_the_whole_crew_and_tells_nobody(table):
    Notice.objects.all().delete()
    start(table)
    session = table.campaign.sessions.get()
    assert (session.title, session.state) == ("Session 1", "open")
    assert (purse(table.ace), purse(table.bolt)) == (800, 800)  # With the stipend.
    assert not Notice.objects.filter(url=session.get_absolute_url()).exists()


def test_starting_twice_leaves_no_second_session(table):
    start(table)
    assert "must be settled first" in said(start(table))
    assert table.campaign.sessions.count() == 1


def test_the_sheet_tab_leads_to_the_only_character_or_else_home(table):
    page = browser_of(table.ann)
    tab = table.url("my-sheet")
    assert (
        f'<meta name="own-address" content="{table.ace.get_absolute_url()}">' in page.get(tab).text
    )
    table.recruit("Cog", table.ann)
    assert page.get(tab).url == table.url("campaign")
    assert "no character yet" in said(browser_of(table.join("cy")).get(tab))


def test_a_pledge_is_filled_in_with_what_is_missing_as_far_as_the_purse_goes(table):
    funds.start(buyer=table.ace, goods=FIGHTER, by=table.ann)  # 2,000 gp
    url = table.url("pledge", fund := table.campaign.funds.get())
    assert browser_of(table.ann).get(url).context["form"].initial["amount"] == gp(750)
    table.grant(table.bolt, coins=750)
    funds.pledge(fund=fund, payer=table.bolt, amount=gp(1500), by=table.bob)
    funds.pledge(fund=fund, payer=table.ace, amount=gp(1), by=table.ann)
    assert browser_of(table.ann).get(url).context["form"].initial["amount"] == gp(500)


def test_a_gm_is_warned_when_an_invitation_would_open_only_on_their_computer(table):
    page = browser_of(table.gm)
    warning = "open only on this computer"
    assert warning in page.get(table.url("members"), headers={"host": "127.0.0.1:8000"}).text
    assert warning not in page.get(table.url("members")).text
