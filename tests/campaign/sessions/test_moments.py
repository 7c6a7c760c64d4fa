"""The comic panels on Home, on a session's page and on the morning after's."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from campaign.crews.news import notify
from campaign.games.machinations.services import carousing
from campaign.sessions.services import evaporation
from rules.machinations.sessions.carousing import Outcome
from tests.table import Table, api_of, browser_of, loot, xp_each

PANEL = re.compile(r'<section class="panel [^"]*moment ([a-z-]+)"(.*?)</section>', re.DOTALL)


def panels(member, url):
    """Return the words of each panel on a page, by its style."""
    found = PANEL.findall(browser_of(member).get(url).text)
    assert len(found) == len(dict(found))
    return {style: " ".join(unescape(strip_tags(html)).split()) for style, html in found}


def at_home(member):
    return panels(member, member.campaign.get_absolute_url())


@pytest.fixture
def two_nights(monkeypatch):
    outcomes = [Outcome("lost a <boot>.", loses="clothes"), Outcome("sang.")]
    monkeypatch.setattr(carousing, "carouse", lambda *_: outcomes)


def test_each_moment_is_a_panel_for_its_player_and_on_the_sessions_page(table, two_nights):
    table.grant(None, coins=7)
    session = table.close(table.play(loot(100), xp_each(2000)))
    home = at_home(table.ann)
    assert [*home] == ["payday", "level-up", "evaporation", "morning"]
    assert "Ace got 2,005 XP and 50 gp" in home["payday"]  # 10 gp of loot earns 1 XP.
    assert "Ace reached level 2" in home["level-up"]
    assert "Ace lost 850 gp" in home["evaporation"]  # 750 to start, a stipend of 50, and the loot.
    assert re.search("Ace lost a <boot>.*Ace sang", home["morning"])
    assert "Bolt" not in str(home)
    assert at_home(table.gm) == {}

    page = panels(table.bob, session.get_absolute_url())
    assert [*page] == [*home]
    assert "The payout: 100 gp" in page["payday"]
    assert "Evaporated: 1,707 gp" in page["evaporation"]
    assert "The crew purse lost 7 gp" in page["evaporation"]
    for shown in (page, panels(table.bob, table.url("machinations:carousing"))):
        assert re.search("Ace sang.*Bolt lost a <boot>", shown["morning"])


def test_a_panel_replaces_its_line_until_it_is_dismissed(table):
    table.play(loot(100))
    latest = notify(table.ann.pk, "Ace got a parcel.", "/")
    ann = browser_of(table.ann)
    page = ann.get(table.campaign.get_absolute_url()).text
    assert "Ace got a parcel." in page
    assert "Ace got 5 XP" not in page
    ann.post(table.url("dismiss-notices", latest))
    assert (at_home(table.ann), [*at_home(table.bob)]) == ({}, ["payday"])


def test_a_new_payout_folds_the_earlier_panels_away_as_lines(table):
    table.close(table.play(loot(100)))
    table.play(loot(600))
    home = at_home(table.ann)
    assert [*home] == ["payday"]
    assert "Ace got 30 XP and 300 gp" in home["payday"]
    page = browser_of(table.ann).get(table.campaign.get_absolute_url()).text
    folded = re.search("<details><summary>Your shore leave after .*?</details>", page, re.DOTALL)
    assert "Ace got 5 XP and 50 gp" in folded[0]


def test_a_correction_replaces_the_payout_and_withdraws_a_lost_level(table):
    session = table.play(xp_each(2000))
    table.correct(
        session,
        strike=[session.awards.get().pk],
        add=[xp_each(200)],
        shares={table.bolt.pk: {"attended": False}},
        take_back_levels=True,
    )
    home = at_home(table.ann)
    assert [*home] == ["payday"]
    assert re.search("Corrected: A Heist.* Ace got 200 XP", home["payday"])
    assert "2,000" not in home["payday"]
    assert at_home(table.bob) == {}
    assert [*panels(table.bob, session.get_absolute_url())] == ["payday"]


def test_a_correction_keeps_the_panel_of_someone_whom_it_does_not_change(table):
    session = table.play(xp_each(20))
    table.correct(session, shares={table.bolt.pk: {"loot_share": "half"}})
    assert re.search("After A Heist.* Ace got 20 XP", at_home(table.ann)["payday"])


def test_reopening_withdraws_the_closings_panels_and_closing_again_draws_new_ones(
    table, two_nights
):
    session = table.close(table.play())
    evaporation.reopen(session=session, by=table.gm)
    assert at_home(table.ann) == {}
    assert [*panels(table.ann, session.get_absolute_url())] == ["payday"]
    table.grant(table.ace, coins=5)
    table.close(session)
    home = at_home(table.ann)
    assert re.findall(r"lost (\d+) gp", home["evaporation"]) == ["805"]
    assert home["morning"].count("Ace sang.") == 1


def test_a_rejected_night_out_leaves_every_panel(table, two_nights):
    session = table.close(table.play(attending=[table.ace]))
    carousing.strike(result=session.carousing_results.first(), by=table.gm)
    for url in (
        table.campaign.get_absolute_url(),
        session.get_absolute_url(),
        table.url("machinations:carousing"),
    ):
        story = panels(table.ann, url)["morning"]
        assert ("Ace sang." in story, "Ace lost a" in story) == (True, False)


def test_a_level_from_a_grant_before_any_session_is_a_panel(table):
    table.grant(table.ace, xp=4000)
    assert "Ace reached level 3" in at_home(table.ann)["level-up"]


@pytest.mark.django_db
def test_a_game_with_no_money_pays_out_only_its_xp():
    table = Table("mother")
    table.play(xp_each(3))
    assert re.search(r"Ace got 3 XP(?! and)", at_home(table.ann)["payday"])


def test_the_api_lists_only_the_callers_own_moments(table):
    session = table.play(loot(100))
    url = f"/api/v1/campaigns/{table.campaign.pk}/moments/"
    [moment] = api_of(table.ann).get(url).json()["results"]
    assert moment == {
        "notice": table.ann.notices.first().pk,
        "kind": "payout",
        "character": table.ace.pk,
        "session": session.pk,
        "xp": 5,
        "money": "50.00",
        "level": 0,
        "story": "",
        "is_correction": False,
    }
    assert api_of(table.gm).get(url).json()["results"] == []
