import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import DESKTOP, Person
from tests.browser.site import Site

# The headless shell is the same engine without the browser's own interface, and much lighter.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser"]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Fewer processes send each other fewer messages.
LIGHT = ["--disable-gpu", "--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not path:
        pytest.skip("Browser tests need chromium on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*OFFLINE, *LIGHT])


@pytest.fixture(scope="package")
def site(chromium, tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")).running() as site:
        yield site
    assert "Traceback" not in site.log.read_text()


@pytest.fixture(scope="package")
def owners_cookies(chromium, site):
    with chromium.new_context(service_workers="block") as context:
        Person(context).sign_up(site.setup_link, "gm", "Create the site owner")
        return context.storage_state()


@pytest.fixture
def someone(chromium, site):
    """Opens a browser of its own for each call. No page may log an error."""
    people = []

    def arrive(viewport=DESKTOP, **options):
        options.setdefault("service_workers", "block")  # Or each would copy its campaigns.
        context = chromium.new_context(base_url=site.url, viewport=viewport, **options)
        people.append(Person(context))
        return people[-1]

    yield arrive
    for person in people:
        person.page.context.close()
    assert [error for person in people for error in person.errors] == []


@pytest.fixture
def owner(someone, owners_cookies):
    owner = someone(storage_state=owners_cookies)
    owner.page.goto("/")
    return owner


@pytest.fixture
def gm(owner):
    """The GM of a new, empty campaign."""
    owner.fill("Campaign name", "The Long Con")
    owner.press("Start as the GM")
    return owner


@pytest.fixture
def demo(owner):
    """The GM of the demo campaign."""
    owner.press("Load the demo campaign")
    return owner
