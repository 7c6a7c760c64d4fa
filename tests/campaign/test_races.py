"""Real threads and commits. SQLite hides a forgotten lock, so CI runs these on PostgreSQL too."""

from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.market.services import loans, running_the_shop
from campaign.sessions import tasks
from campaign.sessions.services import planning as sessions
from campaign.sessions.services import reports
from campaign.story.services import jobs
from rules.errors import Conflict
from tests.campaign.racing import race
from tests.table import FIGHTER, PISTOL, api_of, fresh, gp, loot, purse, xp, xp_each

pytestmark = pytest.mark.django_db(transaction=True)


def purchase(member, character, headers=None, **more):
    url = f"/api/v1/characters/{character.pk}/purchases/"
    return partial(api_of(member).post, url, PISTOL | more, headers=headers)


def statuses(responses):
    return Counter(response.status_code for response in responses)


def test_twenty_racing_purchases_never_overdraw_a_purse(table):
    answers = race(*(purchase(table.ann, table.ace) for _ in range(20)))
    assert statuses(answers) == {201: 7, 409: 13}
    assert (purse(table.ace), table.ace.items.count()) == (50, 7)
    assert table.is_balanced


def test_of_two_who_spend_the_crew_purse_one_pays_nothing_and_is_told_why(table):
    table.grant(None, coins=150)
    answers = race(
        purchase(table.ann, table.ace, crew_pays=True),
        purchase(table.bob, table.bolt, crew_pays=True),
    )
    refusals = [answer.json() for answer in answers if answer.status_code != 201]
    assert refusals == [{"detail": "The crew purse is 50 gp short."}]
    assert (table.crew_purse, purse(table.ace), purse(table.bolt)) == (50, 750, 750)


def test_of_two_who_buy_the_last_in_stock_one_pays_nothing_and_is_told_why(table):
    running_the_shop.set_offer(listing="ranged-weapon/pistol-high-calibre", stock=1, by=table.gm)
    answers = race(purchase(table.ann, table.ace), purchase(table.bob, table.bolt))
    refusals = [answer.json() for answer in answers if answer.status_code != 201]
    assert refusals == [{"detail": "High Calibre Pistol: sold out."}]
    assert sorted([purse(table.ace), purse(table.bolt)]) == [650, 750]


def test_of_two_who_pay_off_a_loan_only_one_pays(table):
    table.grant(table.ace, coins=4000)
    table.grant(table.bolt, coins=4000)
    ship = loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann)
    url = f"/api/v1/loans/{ship.loan.pk}/payments/"
    payments = [
        partial(api_of(who.player).post, url, {"payer": who.pk, "amount": "3800"})
        for who in (table.ace, table.bolt)
    ]
    assert statuses(race(*payments)) == {201: 1, 409: 1}
    assert purse(table.ace) + purse(table.bolt) == 2 * 4750 - 4000


def test_the_same_purchase_sent_five_times_at_once_happens_once(table):
    key = {"Idempotency-Key": "k"}
    answers = race(*(purchase(table.ann, table.ace, key) for _ in range(5)))
    assert len({answer.json()["id"] for answer in answers}) == 1
    assert purse(table.ace) == 650


def test_an_item_sold_and_returned_at_once_pays_out_once(table):
    item = table.buy(table.ace)
    ways = ["sell", "return"] * 3
    answers = race(
        *(partial(api_of(table.ann).post, f"/api/v1/items/{item.pk}/{w}/") for w in ways)
    )
    assert statuses(answers)[200] == 1
    assert purse(table.ace) in (700, 750)


def test_the_same_level_up_choice_sent_twice_makes_one_revision(table):
    body = {"build": table.ace.build | {"skills": {"climb": 1}}, "revision": 1}
    url = f"/api/v1/characters/{table.ace.pk}/"
    answers = race(*(partial(api_of(table.ann).patch, url, body) for _ in range(2)))
    assert statuses(answers) == {200: 1, 409: 1}
    assert table.ace.revisions.count() == 2


def test_two_sessions_opened_at_once_leave_one_planned(table):
    urls = [f"/api/v1/sessions/{table.plan().pk}/open/" for _ in range(2)]
    assert statuses(race(*(partial(api_of(table.gm).post, u) for u in urls))) == {200: 1, 409: 1}
    assert purse(table.ace) == 800


def test_a_payout_delivered_four_times_at_once_lands_once(table):
    session = table.open()
    report = reports.Report(ending={"hours": 0}, add=[loot(1000), xp_each(2000)])
    reports.end(session=session, report=report, by=table.gm)
    race(*[partial(tasks.advance, session.pk)] * 4)
    assert (purse(table.ace), xp(table.ace), fresh(table.ace).level) == (1300, 2050, 2)


def test_a_purchase_racing_the_closing_is_either_kept_or_refused(table):
    session = table.play()
    sessions.request_closing(session=session, by=table.gm)
    bought, _ = race(purchase(table.ann, table.ace), partial(tasks.advance, session.pk))
    assert (bought.status_code, table.ace.items.count()) in [(201, 1), (409, 0)]
    assert purse(table.ace) == 0
    assert table.is_balanced


def test_one_action_is_spent_once_and_a_fight_is_awarded_once(table):
    session = table.open()
    fight = tracker.prepare(kind=Fight, name="Brawl", by=table.gm)
    tracker.make_move(combat=fight, move="add-enemies", by=table.gm)
    enemy = fight.state["combatants"][-1]["id"]
    for who, move, answers in [
        (None, "start", {}),
        (enemy, "set", {"life": 0}),
        (2, "go-now", {}),
        (1, "go-now", {}),
        (1, "set", {"actions": 1}),
    ]:
        with suppress(Conflict):  # Whoever won the initiative has the turn already.
            tracker.make_move(combat=fight, actor_id=who, move=move, answers=answers, by=table.gm)
    url = f"/api/v1/fights/{fight.pk}/"
    aim = {"combatant": 1, "move": "aim"}
    calls = [partial(api_of(table.ann).post, f"{url}moves/", aim) for _ in range(4)]
    assert statuses(race(*calls)) == {200: 1, 409: 3}
    tracker.make_move(combat=fight, move="finish", by=table.gm)
    calls = [partial(api_of(table.gm).post, f"{url}awards/", {}) for _ in range(4)]
    assert (statuses(race(*calls)), session.awards.count()) == ({200: 1, 409: 3}, 1)


def test_a_job_is_paid_once_and_its_advance_is_paid_once(table):
    job = jobs.add(title="Fetch the moon", reward=gp(1000), advance=gp(100), by=table.gm)
    session = table.open()
    url = f"/api/v1/jobs/{job.pk}/"
    takes = [partial(api_of(who).post, f"{url}take/") for who in (table.ann, table.bob)]
    assert statuses(race(*takes)) == {200: 1, 409: 1}
    pays = [partial(api_of(table.gm).post, f"{url}pay/", {"session": session.pk}) for _ in "abcd"]
    assert statuses(race(*pays)) == {200: 1, 409: 3}
    assert (table.crew_purse, session.awards.get().loot) == (100, gp(900))
