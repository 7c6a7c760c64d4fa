"""The recap stays true through corrections, reopenings and a clock that steps back."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from campaign.characters.services import changing_player
from campaign.characters.services import revisions as characters
from campaign.market.services import loans, standing_orders
from campaign.market.services import trade as market
from campaign.sessions.selectors import loot_chart
from campaign.sessions.services import departures, evaporation, old_exports
from tests.tab import Tab
from tests.table import FIGHTER, PISTOL, api_of, fresh, gp, loot, purse, unticked, xp_each

POST = "Post the correction"


@pytest.mark.parametrize(("xp", "level"), [(0, 1), (2000, 2)])
def test_a_correction_takes_back_the_levels_of_a_mistake(table, xp, level):
    session = table.close(table.play(xp_each(5000), *[xp_each(xp)] * bool(xp)))
    assert "reached level 3" in session.recap
    page = Tab(table.gm, table.url("correct-session", session))
    typed = unticked(session.awards.first())
    assert f"Goes back to level&nbsp;{level}" in page.preview(POST, typed)
    page.press(POST, typed)
    recap = fresh(session).recap
    assert (fresh(table.ace).level, "reached level 3" in recap) == (level, False)
    assert ("reached level" in recap) == (level == 2)


def test_the_gm_can_let_the_level_stand_and_roll_it_back_later(table):
    session = table.close(table.play(xp_each(2000)))
    typed = unticked(session.awards.get()) | {"take_back_levels": None}
    Tab(table.gm, table.url("correct-session", session)).press(POST, typed)
    assert (fresh(table.ace).level, fresh(session).recap.count("reached level 2")) == (2, 2)
    characters.roll_back(revision=table.ace.revisions.last(), reason="A typo", by=table.gm)
    assert fresh(session).recap.count("reached level 2") == 1


@pytest.mark.parametrize(("asked", "level"), [({}, 2), ({"take_back_levels": True}, 1)])
def test_the_api_takes_a_level_back_only_when_asked(table, asked, level):
    session = table.play(xp_each(2000))
    body = {"strike": [session.awards.get().pk]} | asked
    assert api_of(table.gm).post(f"/api/v1/sessions/{session.pk}/correct/", body).status_code == 200
    assert fresh(table.ace).level == level


def test_closing_again_keeps_what_was_filled_and_drops_what_has_been_put_right(table):
    session = table.play()
    standing_orders.place_purchase(owner=table.ace, goods=PISTOL, by=table.ann)
    standing_orders.place_purchase(owner=table.bolt, goods=PISTOL, quantity=9, by=table.bob)
    assert "Bolt is 100 gp short" in table.close(session).recap
    evaporation.reopen(session=session, by=table.gm)
    table.grant(table.bolt, coins=100)
    recap = table.close(session).recap
    assert recap.count("Ace bought High Calibre Pistol for 100 gp.") == 1
    assert "Bolt bought 9 × High Calibre Pistol for 900 gp." in recap
    assert "short" not in recap


def test_the_recap_says_that_a_filled_order_was_returned(table):
    session = table.play()
    standing_orders.place_purchase(owner=table.ace, goods=PISTOL, by=table.ann)
    evaporation.reopen(session=table.close(session), by=table.gm)
    market.return_purchase(item=table.ace.items.get(), by=table.gm)
    recap = table.close(session).recap
    assert "Ace got 100 gp back: Returned High Calibre Pistol." in recap
    assert "and bought" not in recap


def test_a_newcomers_kit_is_not_told_as_shopping(table):
    session = table.play()
    table.buy(table.recruit("Cog"))
    assert "Cog" not in table.close(session).recap
    table.play(attending=[table.campaign.characters.last()])
    table.correct(session)
    assert "Cog" not in session.recap


def test_an_order_fills_after_its_author_is_removed_and_the_character_handed_on(table):
    session = table.play()
    table.grant(None, coins=100)
    for crew_pays in (False, True):
        standing_orders.place_purchase(
            owner=table.ace, goods=PISTOL, crew_pays=crew_pays, by=table.ann
        )
    standing_orders.place_purchase(owner=table.bolt, goods=PISTOL, by=table.bob)
    changing_player.remove_member(member=table.ann, by=table.gm)
    changing_player.hand_over(character=table.bolt, to=table.join("cy"), by=table.gm)
    table.close(session)
    assert (table.ace.items.count(), table.bolt.items.count()) == (2, 1)


@pytest.fixture
def step_clock(time_machine):
    return lambda hours: time_machine.move_to(timezone.now() + timedelta(hours=hours))


def test_instalments_follow_the_order_of_sessions_and_not_the_clock(table, step_clock):
    session = table.play()
    step_clock(-1)
    loan = loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann).loan
    assert fresh(loan).owed == 0
    step_clock(-1)
    table.close(session)
    table.close(table.play())
    assert (fresh(loan).owed, fresh(loan).arrears) == (gp(200), gp(200))


def test_the_recap_and_the_chart_follow_the_order_of_events_and_not_the_clock(table, step_clock):
    first = table.play(loot(1000))
    step_clock(-1)
    table.buy(table.ace)
    assert "and bought High Calibre Pistol" in table.close(first).recap
    step_clock(-1)
    table.play(loot(1000))
    table.buy(table.ace, quantity=2)
    assert [bars[1].amount for _, bars in loot_chart.chart(table.campaign)] == [gp(200), gp(100)]


def test_an_estate_comes_back_once_whatever_the_clock_says(table, step_clock):
    table.play()
    dies = {"character": table.ace, "status": "dead", "heir": table.bolt, "by": table.gm}
    departures.record_departure(**dies)
    departures.bring_back(character=table.ace, by=table.gm)
    table.buy(table.ace, quantity=8)
    step_clock(-1)
    departures.record_departure(**dies)
    departures.bring_back(character=table.ace, by=table.gm)
    assert (purse(table.ace), purse(table.bolt)) == (0, 800)


def migrate(campaign):
    import_module("campaign.sessions.migrations.0006_fill_in_order_of_play").fill_in(apps, None)


@pytest.mark.parametrize("fill_in", [migrate, old_exports.fill_in_order])
def test_older_data_is_put_in_order_by_its_times(table, fill_in):
    for _ in range(2):
        table.grant(table.ace, coins=200)
        loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.gm)
        session = table.play(loot(1000))
        loans.buy_on_loan(buyer=table.bolt, goods=FIGHTER, by=table.gm)
        table.close(session)
    campaign = table.campaign
    marks = [*campaign.sessions.values_list("ended_after", "closed_after")]
    campaign.sessions.update(ended_after=None, closed_after=None)
    campaign.loans.update(sessions_before=None)
    fill_in(campaign)
    assert [*campaign.sessions.values_list("ended_after", "closed_after")] == marks
    assert [loan.sessions_before for loan in campaign.loans.all()] == [0, 1, 1, 2]


def test_a_mistaken_level_is_taken_back_from_one_who_has_left(table):
    session = table.play(xp_each(2000))
    departures.record_departure(character=table.ace, status="dead", by=table.gm)
    page = Tab(table.gm, table.url("correct-session", table.close(session)))
    typed = unticked(session.awards.get())
    assert page.preview(POST, typed).count("Goes back to level&nbsp;1") == 2
    page.press(POST, typed)
    assert "reached level" not in fresh(session).recap
    departures.bring_back(character=table.ace, by=table.gm)
    assert fresh(table.ace).level == 1


def test_a_level_goes_back_with_its_choices_and_returns_with_its_dice(table):
    before = table.ace.build
    session = table.play(xp_each(2000))
    chosen = fresh(table.ace).build | {"skills": {"savings": 2}}
    characters.revise(character=fresh(table.ace), build=chosen, by=table.ann)
    table.correct(session, strike=[session.awards.get().pk], take_back_levels=True)
    assert fresh(table.ace).build == before
    table.correct(session, add=[xp_each(2000)])
    assert fresh(table.ace).build["hit_rolls"] == chosen["hit_rolls"]
