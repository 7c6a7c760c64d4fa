"""After one session, each purse holds 750 gp of starting cash and a stipend of 50."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from campaign.sessions import tasks
from campaign.sessions.services import evaporation, reminders
from tests.campaign.racing import race

DEADLINE = datetime(2027, 3, 20, 19, tzinfo=UTC)
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(DEADLINE - 7 * DAY, tick=False) as clock:
        yield clock


def warnings(member):
    return [each.text for each in member.notices.filter(text__contains="left to spend")]


def test_the_warning_comes_once_for_each_deadline(table, clock):
    session = table.play(deadline=DEADLINE)
    counts = []

    def sweep_at(moment):
        clock.move_to(moment)
        tasks.sweep()
        counts.append(len(warnings(table.ann)))

    sweep_at(DEADLINE - DAY - timedelta(seconds=1))
    sweep_at(DEADLINE - DAY)
    evaporation.set_deadline(session=session, deadline=DEADLINE, by=table.gm)
    sweep_at(DEADLINE - DAY / 2)
    evaporation.set_deadline(session=session, deadline=DEADLINE + 2 * DAY, by=table.gm)
    sweep_at(DEADLINE)
    sweep_at(DEADLINE + DAY)
    assert counts == [0, 1, 1, 1, 2]


def test_only_those_who_stand_to_lose_are_warned(table, clock):
    table.play(deadline=DEADLINE)
    table.grant(table.bolt, coins=-800)
    table.grant(None, coins=0.01)
    table.recruit("Newcomer", cat := table.join("cat"))
    clock.move_to(DEADLINE - DAY)
    tasks.sweep()
    assert warnings(table.ann) == [
        "Less than a day left to spend: 800 gp from Ace will evaporate on "
        "Sat 20 Mar 2027, 19:00 UTC."
    ]
    assert warnings(table.bob) == warnings(cat) == warnings(table.gm) == []


def test_the_crew_purse_concerns_everyone_who_plays(table, clock):
    table.play(deadline=DEADLINE)
    table.grant(table.bolt, coins=-800)
    table.grant(None, coins=40)
    clock.move_to(DEADLINE - DAY)
    tasks.sweep()
    assert "spend: 800 gp from Ace and 40 gp from the crew purse will" in warnings(table.ann)[0]
    assert "spend: 40 gp from the crew purse will" in warnings(table.bob)[0]
    assert warnings(table.gm) == []


def test_a_deadline_that_passed_while_the_site_was_down_brings_no_warning(table, clock):
    session = table.play(deadline=DEADLINE)
    clock.move_to(DEADLINE)
    reminders.remind(session)
    assert warnings(table.ann) == []


@pytest.mark.django_db(transaction=True)
def test_racing_sweeps_warn_once(table, clock):
    table.play(deadline=DEADLINE)
    clock.move_to(DEADLINE - DAY)
    race(*[tasks.sweep.run] * 4)
    assert len(warnings(table.ann)) == 1
