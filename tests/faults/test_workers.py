"""Workers that die, repeat themselves, start late, or meet a shopper."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from tests.browser.site import until
from tests.campaign.notifications.servers import ADDRESS
from tests.faults.crew import NAMES

CONNECT_DISCORD = """
from campaign.notifications.services import webhooks
from campaign.sessions.models import Session
gm = Session.objects.get(pk={}).campaign.members.get(user__username="gm")
webhooks.connect(address="{}", by=gm)
"""


def from_now(**span):
    return datetime.now(UTC) + timedelta(**span)


def kill_in_mid_step(site, start_the_step):
    site.order("pause")
    start_the_step()
    site.paused()
    site.kill(site.worker)
    site.cancel("paused")
    site.start(site.worker)


def test_killing_the_worker_in_mid_payout_and_in_mid_closing(site, crew):
    kill_in_mid_step(site, crew.end)
    crew.reaches("shore-leave")
    crew.assert_on_leave()

    for name, segments in (("Slow", 6), ("Due", 2)):
        clock = {"name": name, "segments": segments, "filled": 1, "per_shore_leave": 1}
        crew.api(f"{crew.home}clocks/", clock)
    kill_in_mid_step(site, lambda: crew.step("close"))
    crew.reaches("settled")
    crew.assert_closed_once()
    assert [each["filled"] for each in crew.api(f"{crew.home}clocks/")["results"]] == [2, 2]
    causes = [each["cause"] for each in crew.api(f"{crew.home}consequences/")["results"]]
    assert causes.count("The clock “Due” is full.") == 1


def test_the_sweep_makes_up_for_a_child_of_the_worker_that_is_killed(site, crew, redis):
    """Nothing restarts here, so there is no sweep at start-up to do it."""
    site.order("pause")
    crew.end()
    child = site.paused()
    crew.assert_unpaid()
    assert os.getpgid(child) == site.processes["worker"].pid != child
    os.kill(child, signal.SIGKILL)
    crew.reaches("shore-leave")
    crew.assert_on_leave()


def test_every_task_delivered_three_times(site, crew, discord):
    site.manage("shell", "--no-imports", "-c", CONNECT_DISCORD.format(crew.id, ADDRESS))
    discord.requests.clear()
    site.order("thrice")
    crew.pay_out()
    until(lambda: site.finished(f"advance {crew.id}") >= 3)
    crew.assert_on_leave()

    crew.set_deadline(from_now(hours=1))
    until(lambda: crew.notices("Less than a day left"))
    crew.step("close")
    until(lambda: site.finished(f"advance {crew.id}") >= 6)
    crew.reaches("settled")
    crew.assert_closed_once()
    assert list(crew.notices("Less than a day left").values()) == [1]

    until(lambda: "” is over" in "".join(discord.contents))
    chat = "".join(discord.contents)
    lines = [*(f"{name} got 2,000" for name in NAMES), "Less than a day left", "” is over"]
    assert [chat.count(line) for line in lines] == [1] * 6


def test_starting_the_server_after_a_deadline_has_passed(site, crew):
    crew.pay_out()
    site.order("hold")  # However slow the machine, it cannot close before it is killed.
    crew.set_deadline(deadline := from_now(seconds=3))
    for name in site.commands:
        site.kill(name)
    until(lambda: from_now() > deadline)
    site.cancel("hold")
    restarted = from_now()
    site.start(*site.commands)
    crew.reaches("settled")
    crew.assert_closed_once()
    assert datetime.fromisoformat(crew.session["closed_at"]) > restarted


def race(site, first, second):
    """Halts the first in mid-write until the second waits for the lock. Returns both results."""
    site.order("pause")
    with ThreadPoolExecutor() as pool:
        ahead = pool.submit(first)
        site.shows("paused")
        behind = pool.submit(second)
        site.shows("knocked")
        site.cancel("paused")
    return ahead.result(), behind.result()


def test_a_purchase_that_arrives_in_mid_closing_is_refused(site, crew):
    crew.pay_out()
    _, status = race(site, lambda: crew.step("close"), crew.buy_a_pistol)
    assert status == 409
    crew.reaches("settled")
    crew.assert_closed_once()


def test_a_closing_that_arrives_in_mid_purchase_takes_only_what_is_left(site, crew):
    crew.pay_out()
    site.order("hold")
    crew.step("close")
    status, _ = race(site, crew.buy_a_pistol, lambda: site.cancel("hold"))
    assert status == 201
    crew.reaches("settled")
    crew.assert_closed_once(pistols=1)


def test_a_dozen_purchases_race_the_closing(crew):
    crew.pay_out()
    with ThreadPoolExecutor(4) as pool:
        purchases = [pool.submit(crew.buy_a_pistol) for _ in range(12)]
        crew.step("close")
    statuses = [each.result() for each in purchases]
    assert set(statuses) <= {201, 409}
    crew.reaches("settled")
    crew.assert_closed_once(pistols=statuses.count(201))
