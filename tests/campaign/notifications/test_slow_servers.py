"""A real site: `serve` or, given PostgreSQL and Redis, the processes of docker-compose.yml."""

import json
from contextlib import ExitStack
from urllib.request import Request, urlopen

import pytest

from tests.browser.site import NEVER, Site, until
from tests.campaign.notifications.servers import Tarpit, serving

pytestmark = [pytest.mark.slow, pytest.mark.database]

SET_THE_TABLE = """
from campaign.notifications.services import webhooks
from campaign.players.services import tokens
from campaign.players.models import Player
from django.db import transaction
from tests.campaign.notifications.servers import ADDRESS
from tests.table import Table

with transaction.atomic():
    table = Table()
    Player.objects.filter(username="ann").update(email="ann@example.org", email_is_confirmed=True)
    webhooks.connect(address=ADDRESS, by=table.gm)
    print(table.open().pk, tokens.issue(player=table.gm.user, name="test"))
"""


def test_a_payout_runs_while_mail_and_discord_both_hang(tmp_path):
    site = Site(tmp_path)
    smtp = Tarpit(b"220 ")
    http = Tarpit(b"HTTP/1.1 200 ")
    site.env |= {
        "DJANGO_SETTINGS_MODULE": "tests.campaign.notifications.site_settings",
        "STAND_IN_FOR_DISCORD": f"http://127.0.0.1:{http.port}",
        "EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
        "SHORELEAVE_URL": site.url,
    }
    with site.running(), ExitStack() as servers:
        for server in (smtp, http):
            servers.enter_context(serving(server))
        session, token = site.manage("shell", "--no-imports", "-c", SET_THE_TABLE).split()[-2:]

        def api(tail="", body=None):
            headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
            url = f"{site.url}/api/v1/sessions/{session}/{tail}"
            with urlopen(Request(url, body and json.dumps(body).encode(), headers)) as answer:
                return json.load(answer)

        assert smtp.caught.acquire(timeout=NEVER)
        assert http.caught.acquire(timeout=NEVER)
        api("end/", {"hours": 1, "outcome": "win"})
        until(lambda: api()["state"] != "paying-out")
        assert api()["state"] == "shore-leave"
    assert "Traceback" not in site.log.read_text()
