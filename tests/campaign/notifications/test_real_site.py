"""Mail and Discord news from a real site, with nothing but its environment set up."""

import re
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener

import pytest

from tests.browser.site import Site, until
from tests.campaign.notifications.servers import ADDRESS, LOGIN, MailServer, certified, link_in
from tests.table import PASSWORD

pytestmark = [pytest.mark.slow, pytest.mark.database]

PLAN_A_SESSION = f"""
from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.crews.services import membership as crews
from campaign.notifications.services import webhooks
from campaign.players.models import Player
from campaign.players.services.accounts import register
from campaign.sessions.services.planning import plan

user = register(username="gm", password="{PASSWORD}")
gm = start_campaign(name="Flight", game="mother", user=user)
crews.join(invitation=crews.invite(by=gm), user=Player.objects.get(username="cap"))
webhooks.connect(address="{ADDRESS}", by=gm)
plan(title="A Heist", attending=[], by=gm)
"""


class Visitor:
    def __init__(self):
        self.opener = build_opener(HTTPCookieProcessor(CookieJar()))

    def read(self, url, data=None):
        with self.opener.open(url, data) as page:
            self.url = page.url
            return page.read().decode()

    def fill_in(self, url, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.read(url))[1]
        return self.read(self.url, urlencode(fields | {"csrfmiddlewaretoken": token}).encode())


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_the_owner_confirms_an_address_gets_news_and_resets_a_password(tmp_path, discord, request):
    context, authority = certified(tmp_path)
    smtp = MailServer(tls_context=context, require_starttls=True, auth_required=True)
    request.addfinalizer(smtp.stop)
    site = Site(tmp_path)
    site.env |= {
        "DJANGO_SETTINGS_MODULE": "tests.campaign.notifications.site_settings",
        "STAND_IN_FOR_DISCORD": discord.url,
        "EMAIL_URL": f"smtp+tls://{':'.join(LOGIN)}@127.0.0.1:{smtp.port}",
        "SHORELEAVE_URL": site.url,
        "SSL_CERT_FILE": authority,
    }
    smtp.start()
    with site.running():
        owner = Visitor()
        phone = Visitor()
        account = {"username": "cap", "password": PASSWORD, "time_zone": "UTC"}
        owner.fill_in(site.setup_link, email="cap@example.org", **account)
        [confirmation] = until(lambda: smtp.received)
        assert "cap@example.org is confirmed" in owner.read(link_in(confirmation))

        site.manage("shell", "--no-imports", "-c", PLAN_A_SESSION)
        assert "“A Heist” is planned." in until(lambda: smtp.received[1:])[0].get_content()
        assert "“A Heist” is planned." in until(lambda: discord.contents)[0]

        smtp.refusal = "554 5.7.1 Relay access denied"
        assert "Check your mail" in phone.fill_in(f"{site.url}/reset/", email="cap@example.org")
        until(lambda: "(554 5.7.1)" in owner.read(f"{site.url}/account/"))
        smtp.refusal = None
        phone.fill_in(f"{site.url}/reset/", email="cap@example.org")
        [reset] = until(lambda: smtp.received[2:])
        page = phone.fill_in(link_in(reset), password1="a new one!", password2="a new one!")
        assert "calendar address still works" in page
        owner.read(f"{site.url}/account/")
        assert "/sign-in/" in owner.url
    assert "Traceback" not in site.log.read_text()
