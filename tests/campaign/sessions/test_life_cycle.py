from datetime import timedelta

import pytest
from django.utils import timezone
from kombu.exceptions import OperationalError

from campaign.characters.services import health
from campaign.dashboard.services.campaign_setup import configure
from campaign.market.services import inventory
from campaign.sessions import tasks
from campaign.sessions.services import awards, evaporation, planning, reports
from rules.errors import Conflict, Invalid
from tests.table import browser_of, fresh, loot, purse, xp, xp_each

DAY = timedelta(days=1)


def wound(table):
    health.change_pools(character=table.ace, changes={"hit-points": -5}, by=table.ann)


def hit_points(table):
    return fresh(table.ace).gauges["hit-points"].current


def test_opening_pays_the_stipend_to_those_who_attend(table):
    saver = table.recruit("Gerta", skills={"savings": 2})
    table.open([saver, table.ace])
    assert [purse(each) for each in (saver, table.ace, table.bolt)] == [950 + 250, 800, 750]


def test_the_stipend_follows_attendance(table):
    session = table.open([table.ace])
    for attending, purses in (([table.bolt], (750, 800)), ([table.ace, table.bolt], (800, 800))):
        planning.edit(session=session, attending=attending, by=table.gm)
        assert (purse(table.ace), purse(table.bolt)) == purses


def test_an_opening_taken_back_and_made_again_pays_once(table):
    planning.undo_opening(session=(session := table.open()), by=table.gm)
    assert (purse(table.ace), fresh(table.ace).has_played) == (750, False)
    planning.open_session(session=session, by=table.gm)
    assert (purse(table.ace), session.number) == (800, 1)


def test_a_step_out_of_order_names_the_state(table):
    with pytest.raises(Conflict, match=r"You cannot end it: “A Heist” is planned\."):
        table.end(table.plan())
    with pytest.raises(Conflict, match="is in play"):
        table.close(table.open())
    with pytest.raises(Conflict, match="must be settled first"):
        table.open()


def test_closing_evaporates_every_purse_heals_and_keeps_the_gear(table):
    session = table.play(loot(200))
    table.grant(None, coins=30)
    table.buy(table.ace)
    wound(table)
    assert [stake.loss for stake in evaporation.stakes(table.campaign)] == [80_000, 90_000, 3_000]
    table.close(session)
    assert (purse(table.ace), purse(table.bolt), table.crew_purse) == (0, 0, 0)
    assert (session.state, hit_points(table), table.ace.items.count()) == ("settled", 8, 1)
    assert "Ace earned 10 XP and bought High Calibre Pistol, then blew 800 gp" in session.recap


def test_by_house_rule_closing_heals_nobody(table):
    configure(house_rules=["counted-nights"], by=table.gm)
    wound(table)
    table.close(table.play())
    assert hit_points(table) == 3


def test_a_newcomer_is_spared_unspent_starting_cash_and_nothing_more(table):
    session = table.play(attending=[table.ace])
    table.buy(table.bolt)
    table.grant(table.bolt, coins=5000)
    table.close(session)
    assert purse(table.bolt) == 650
    table.close(table.play())
    assert purse(table.bolt) == 0


def test_without_a_deadline_shore_leave_lasts(table, time_machine):
    session = table.play()
    time_machine.move_to(timezone.now() + 400 * DAY)
    assert table.work(session).state == "shore-leave"


def test_shore_leave_closes_at_its_deadline_and_not_before(table, time_machine):
    session = table.play(deadline=(deadline := timezone.now() + DAY))
    time_machine.move_to(deadline - timedelta(seconds=1), tick=False)
    assert table.work(session).state == "shore-leave"
    time_machine.move_to(deadline)
    assert table.work(session).state == "settled"


def test_a_deadline_must_be_in_the_future(table):
    with pytest.raises(Invalid, match="future"):
        table.play(deadline=timezone.now() - DAY)


def test_a_deadline_that_passes_before_the_payout_becomes_a_day_after_it(table, time_machine):
    session = table.open()
    now = timezone.now()
    report = reports.Report({"hours": 1})
    reports.end(session=session, report=report, shore_leave_ends=now + DAY, by=table.gm)
    time_machine.move_to(now + 3 * DAY, tick=False)
    table.work(table.work(session))
    assert session.state == "shore-leave"
    assert session.deadline == timezone.now() + DAY


def test_to_be_continued_neither_evaporates_nor_heals_nor_pays_another_stipend(table):
    wound(table)
    assert table.play(loot(200), continued=True).state == "settled"
    table.open()
    assert (purse(table.ace), hit_points(table)) == (900, 3)


def test_opening_the_next_session_offers_to_close_shore_leave(table):
    last = table.play()
    following = table.plan()
    gm = browser_of(table.gm)
    offer = gm.post(table.url("open-session", following)).url
    assert "800 gp" in gm.get(offer).text
    assert fresh(last).state == "shore-leave"
    gm.post(offer)
    assert (fresh(last).state, fresh(following).state, purse(table.ace)) == ("settled", "open", 50)


def test_reopening_returns_what_evaporated_until_the_next_session_opens(table):
    wound(table)
    session = table.close(table.play(deadline=timezone.now() + DAY))
    evaporation.reopen(session=session, by=table.gm)
    assert (purse(table.ace), session.deadline, hit_points(table)) == (800, None, 8)
    table.buy(table.ace)
    evaporation.reopen(session=table.close(session), by=table.gm)
    assert purse(table.ace) == 700
    table.close(session)
    table.open()
    with pytest.raises(Conflict, match="until the next session opens"):
        evaporation.reopen(session=session, by=table.gm)


def test_a_correction_posts_only_the_difference(table):
    session = table.play(loot(3000))
    table.correct(session, strike=[session.awards.get().pk], add=[loot(300)])
    assert (purse(table.ace), xp(table.ace)) == (950, 15)
    assert table.ace.purse.transfers.first().amount == 135_000


def test_a_correction_that_would_overdraw_is_refused_whole_with_names(table):
    session = table.play(loot(3000))
    table.buy(table.bolt, quantity=20)
    with pytest.raises(Conflict, match="Bolt is 1,200 gp short"):
        table.correct(session, strike=[session.awards.get().pk])
    assert (purse(table.ace), xp(table.ace), session.awards.count()) == (2300, 150, 1)


def test_after_closing_a_correction_changes_xp_but_not_money(table):
    session = table.close(table.play(loot(1000)))
    table.correct(session, add=[loot(1000)])
    assert (purse(table.ace), xp(table.ace)) == (0, 100)


def test_lower_xp_keeps_the_level_and_offers_the_gm_a_roll_back(table):
    session = table.play(xp_each(2000))
    table.correct(session, strike=[session.awards.get().pk])
    assert (fresh(table.ace).level, xp(table.ace)) == (2, 0)
    assert "roll back?" in browser_of(table.gm).get(session.get_absolute_url()).text


@pytest.mark.django_db(transaction=True)
def test_with_the_broker_down_the_request_succeeds_and_the_sweep_catches_up(
    table, monkeypatch, django_capture_on_commit_callbacks, time_machine
):
    def down(session_id):
        raise OperationalError

    session = table.open()
    rung = []
    monkeypatch.setattr(tasks.advance, "delay", down)
    with django_capture_on_commit_callbacks(execute=True):
        reports.end(session=session, report=reports.Report({"hours": 1}), by=table.gm)
    monkeypatch.setattr(tasks.advance, "delay", rung.append)
    tasks.sweep()
    tasks.sweep()
    assert rung == [session.pk]
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    tasks.sweep()
    assert rung == [session.pk] * 2


def test_reopening_posts_loot_that_was_corrected_while_closed(table):
    session = table.close(table.play(loot(1000)))
    table.correct(session, add=[loot(600)])
    assert purse(table.ace) == 0
    evaporation.reopen(session=session, by=table.gm)
    assert purse(table.ace) == 800 + 800


def test_a_level_earned_in_play_arrives_when_the_opening_is_taken_back(table):
    session = table.open()
    table.grant(table.ace, xp=2000)
    assert fresh(table.ace).level == 1
    planning.undo_opening(session=session, by=table.gm)
    assert fresh(table.ace).level == 2


def test_striking_a_find_says_what_could_not_be_taken_back(table):
    find = awards.log_find(session=table.open(), by=table.gm, to=None, name="Gem", quantity=5)
    inventory.give(item=find.item, to=table.ace, quantity=2, by=table.gm)
    assert "2 had been sold, used or handed on" in awards.strike(award=find, by=table.gm).text
    assert [str(item) for item in table.campaign.items.all()] == ["2 × Gem"]


def test_cancelling_a_session_takes_back_its_finds(table):
    awards.log_find(session=(session := table.open()), by=table.gm, to=table.ace, name="Gem")
    planning.undo_opening(session=session, by=table.gm)
    planning.cancel(session=session, by=table.gm)
    assert not table.campaign.items.exists()
