"""Letting shore leave end by itself."""

from datetime import UTC, datetime, timedelta

from tests.browser.site import until

HOUR = timedelta(hours=1)


def let_the_deadline_pass(site, gm, title):
    """Set a deadline in its form, and wait until the session has settled.

    It is typed an hour ahead and then moved back, so that no machine is too slow to save it.
    """
    gm.page.get_by_label("Shore leave ends").evaluate("input => input.step = 1")
    later = datetime.now(UTC) + HOUR + timedelta(seconds=3)
    gm.fill("Shore leave ends", f"{later.replace(second=later.second | 1):%Y-%m-%dT%H:%M:%S}")
    gm.press("Save")
    gm.sees("the crew has been told")
    gm.page.goto("about:blank")

    # Only the database is asked, so that no request can be what moves the session on.
    row = "WHERE title = '{}'".format(title.replace("'", "''"))
    [[saved]] = site.sql(f"SELECT deadline FROM game_sessions_session {row}")
    soon = datetime.fromisoformat(str(saved)) - HOUR
    site.sql(f"UPDATE game_sessions_session SET deadline = '{soon}' {row} RETURNING id")
    until(lambda: site.sql(f"SELECT state FROM game_sessions_session {row}") == [("settled",)])
