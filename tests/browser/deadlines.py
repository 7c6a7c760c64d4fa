"""Letting shore leave end by itself."""

import time
from datetime import UTC, datetime, timedelta


def wait_until_settled(site, title):
    """Asks the database, so that no request can be what moves the session on."""
    code = f"print(Session.objects.get(title={title!r}).state)"
    code = f"from campaign.sessions.models import Session; {code}"
    for _ in range(60):
        if "settled" in site.manage("shell", "--command", code):
            return
        time.sleep(1)
    raise TimeoutError(site.log.read_text())


def let_the_deadline_pass(site, gm, title):
    """From the deadline's form."""
    gm.page.get_by_label("Shore leave ends").evaluate("input => input.step = 1")
    soon = datetime.now(UTC) + timedelta(seconds=8)
    gm.fill("Shore leave ends", f"{soon.replace(second=soon.second | 1):%Y-%m-%dT%H:%M:%S}")
    gm.press("Save")
    gm.sees("the crew has been told")
    gm.page.goto("about:blank")
    wait_until_settled(site, title)
