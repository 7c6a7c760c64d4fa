from tests.browser.accessibility import violations
from tests.browser.person import DESKTOP, PHONE
from tests.browser.site import until
from tests.faults.crew import Crew


def test_a_step_that_keeps_failing_is_shown_to_the_gm_and_blocks_nobody_else(
    site, crew, signed_in, tmp_path
):
    site.order(f"fail-{crew.id}")
    crew.end()
    others = Crew(site, site.token)
    others.pay_out()
    others.step("close")
    others.reaches("settled")
    others.assert_closed_once()
    gm = signed_in("gm")
    player = signed_in(crew.player, viewport=PHONE)

    assert "RuntimeError" in until(lambda: crew.session["failure"])["reason"]
    crew.assert_unpaid()
    for person in (gm, player):
        person.page.reload()
        assert "hunter2" not in person.page.content()
    gm.sees("Paying out “Heist” has failed")
    player.sees("Paying out “Heist” is taking longer than usual")
    player.page.screenshot(path=tmp_path / "player.png")
    for size in (DESKTOP, PHONE):
        gm.page.set_viewport_size(size)
        gm.page.screenshot(path=tmp_path / f"gm-{size['width']}.png")
        assert gm.page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    assert violations(gm.page, within=".callout") == []

    # With its next try a long way off, only the button can explain the payout.
    postpone = f"""UPDATE game_sessions_session SET retry_at = '2999-01-01 00:00:00'
        WHERE id = {crew.id} AND queued_at IS NULL RETURNING id"""
    until(lambda: site.sql(postpone))
    site.cancel("fail-*")
    gm.press("Retry now")
    gm.sees("Spend it or lose it")
    crew.assert_on_leave()
