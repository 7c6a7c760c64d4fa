"""Redis and PostgreSQL go away and come back. Nothing of ours is restarted."""

import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import urlopen

from tests.browser.site import NEVER, until
from tests.faults.crew import sign_in
from tests.faults.servers import down


def health(site):
    try:
        with urlopen(f"{site.url}/healthz", timeout=NEVER) as answer:
            return answer.status
    except HTTPError as refusal:
        with refusal:
            return refusal.code


def test_with_redis_dead_the_site_works_and_the_payout_waits(site, crew, redis, signed_in):
    with down(redis):
        crew.end()
        assert crew.buy_a_pistol() == 201
        signed_in(crew.player).sees("PAYING OUT", "700 gp")
        assert sign_in(site, crew.player)[0] == 201
        assert [sign_in(site, "nobody", "a guess")[0] for _ in range(6)] == [400] * 5 + [429]
        assert crew.session["state"] == "paying-out"
    crew.reaches("shore-leave")
    crew.assert_on_leave(pistols=1)


def test_a_wrong_password_counts_though_its_request_is_rolled_back(site, crew, signed_in):
    page = signed_in(crew.player).page
    page.goto("/account/address/")
    token = page.locator("main [name=csrfmiddlewaretoken]").input_value()
    # A one-use key puts the whole request in a transaction, which a refusal undoes.
    form = {"csrfmiddlewaretoken": token, "once": "key", "password": "a guess"}
    for _ in range(5):
        assert "That is not your password." in page.request.post(page.url, form=form).text()
    assert sign_in(site, crew.player)[0] == 429


def test_redis_hangs_and_is_killed_with_the_closing_in_it(site, crew, redis):
    crew.pay_out()
    redis.process.send_signal(signal.SIGSTOP)
    try:
        crew.step("close")
        assert sign_in(site, crew.player)[0] == 201
        assert crew.session["state"] == "closing"
    finally:
        redis.kill()
        redis.start()
    crew.reaches("settled")
    crew.assert_closed_once()


def test_restarting_postgresql_in_mid_payout_and_in_mid_closing(site, crew, postgres):
    site.order("pause")
    crew.end()
    site.paused()
    with down(postgres):
        site.cancel("paused")
        assert health(site) == 503
    until(lambda: health(site) == 200)
    crew.reaches("shore-leave")
    crew.assert_on_leave()

    with ThreadPoolExecutor(8) as pool:  # Fills the web's pools with connections that will break.
        list(pool.map(lambda _: crew.sheets, range(8)))
    site.order("pause")
    crew.step("close")
    site.paused()
    postgres.kill()
    postgres.start()
    site.cancel("paused")
    crew.reaches("settled")
    crew.assert_closed_once()
