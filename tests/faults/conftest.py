import json

import pytest

from tests.browser.conftest import chromium, someone  # noqa: F401
from tests.browser.site import Site, until
from tests.campaign.notifications.servers import Discord, serving
from tests.faults.crew import Crew, make_owner
from tests.faults.servers import set_up
from tests.table import PASSWORD

ORDERS = ("pause", "paused", "knocked", "hold", "thrice", "fail-*")


class SabotagedSite(Site):
    """See `saboteur.py` for its orders."""

    @property
    def worker(self):
        return "worker" if "worker" in self.commands else "serve"

    def order(self, name):
        (self.folder / name).touch()

    def cancel(self, *names):
        for name in names:
            for file in self.folder.glob(name):
                file.unlink()

    def shows(self, name):
        return until((self.folder / name).exists)

    def paused(self):
        """Waits until a transaction has written transfers that nobody else can see. Its pid."""
        inside = json.loads(until((self.folder / "paused").read_text))
        assert inside["transfers"] > len(self.sql("SELECT id FROM ledger_transfer"))
        return inside["pid"]

    def finished(self, task):
        return (self.folder / "finished").read_text().splitlines().count(task)


def pytest_generate_tests(metafunc):
    """A test runs on both set-ups, unless it asks for a server that only one has."""
    needs_servers = {"postgres", "redis"} & {*metafunc.fixturenames}
    names = ["compose"] if needs_servers else ["compose", "serve"]
    metafunc.parametrize("site", names, indirect=True, scope="package")


@pytest.fixture(scope="package")
def discord():
    with serving(Discord()) as server:
        yield server


@pytest.fixture(scope="package")
def site(request, tmp_path_factory, discord):
    site = SabotagedSite(tmp_path_factory.mktemp(request.param))
    site.env["DJANGO_SETTINGS_MODULE"] = "tests.faults.settings"
    site.env["STAND_IN_FOR_DISCORD"] = discord.url
    with set_up(site, request.param):
        site.token = make_owner(site)
        yield site


@pytest.fixture
def postgres(site):
    return site.postgres


@pytest.fixture
def redis(site):
    return site.redis


@pytest.fixture
def signed_in(someone, crew):  # noqa: F811
    """Signs someone in with a browser, and takes them to the campaign's home."""

    def arrive(username, **options):
        person = someone(**options)
        person.page.goto(f"/{crew.home}")
        person.fill("Username", username)
        person.fill("Password", PASSWORD)
        person.press("Sign in")
        return person

    return arrive


@pytest.fixture(autouse=True)
def crew(site):
    """Every test ends with an audit, and with no process having died by itself."""
    start = len(site.log.read_text())
    yield Crew(site, site.token)
    print(site.log.read_text()[start:])
    site.cancel(*ORDERS)
    site.start(*site.commands.keys() - site.processes)
    assert [name for name, process in site.processes.items() if process.poll() is not None] == []
    assert "The books balance" in site.manage("audit", "--skip-checks")
