"""A player's phone, with the service worker, behind a tunnel that fails."""

import json
import re
import time

import pytest
from django.test import RequestFactory
from playwright.sync_api import expect

from campaign.hosting.views import server_error
from tests.browser.accessibility import violations
from tests.browser.person import PHONE, Person
from tests.browser.site import NEVER, Site
from tests.browser.tunnel import Tunnel
from tests.campaign.notifications.push_service import PushService
from tests.campaign.notifications.servers import serving
from tests.table import PASSWORD

pytestmark = pytest.mark.slow

HOME = "/campaigns/1/"
SET_THE_TABLE = """
from datetime import timedelta
from django.utils import timezone
from campaign.journal.services import notes
from campaign.story.services import jobs
from tests.table import Table, loot
table = Table()
table.buy(table.ace)
table.play(loot(1000), deadline=timezone.now() + timedelta(days=3, minutes=30))
jobs.add(title="Moon", by=table.gm)
notes.write(title="The vault", body="Behind the waterfall.", kind="place", by=table.gm)
table.join("cy")
table.join("di")
table.join("ed")
"""
DELETE_DI = """
from campaign.archive.services import account_removal
from campaign.players.models import Player
account_removal.delete(player=Player.objects.get(username="di"))
"""
EVERYTHING_KEPT = """async () => {
  const kept = [JSON.stringify([await readDevice(), localStorage, sessionStorage])];
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const key of await cache.keys()) {
      const answer = !key.url.includes("/static/") && (await cache.match(key));
      if (answer) kept.push(key.url, await answer.text());
    }
  }
  return kept.join();
}"""
IS_IN_HTTP_CACHE = """(url) =>
  fetch(url, { cache: "only-if-cached", mode: "same-origin" }).then(() => true, () => false)"""
STAND_IN_SUBSCRIPTION = """
let subscription = null;
PushManager.prototype.getSubscription = async () => subscription;
PushManager.prototype.subscribe = async () => (subscription = {
  toJSON: () => (%s),
  unsubscribe: async () => (subscription = null),
});
// The headless shell says "denied" whatever it has been granted.
Object.defineProperty(Notification, "permission", { value: "granted" });
Notification.requestPermission = async () => "granted";
"""
TAP = """(data) => {
  clients.openWindow = async (address) => (self.opened = address);
  const tap = { notification: { data, close() {} }, waitUntil() {} };
  dispatchEvent(Object.assign(new Event("notificationclick"), tap));
}"""


@pytest.fixture(scope="module")
def push_service():
    with serving(PushService()) as service:
        yield service


@pytest.fixture(scope="module")
def laptop(chromium, push_service, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("laptop"))
    site.env |= {
        "DJANGO_SETTINGS_MODULE": "tests.campaign.notifications.site_settings",
        "STAND_IN_FOR_DISCORD": push_service.url,
    }
    with site.running():
        site.manage("shell", "--no-imports", "-c", SET_THE_TABLE)
        yield site
    assert "Traceback" not in site.log.read_text()


@pytest.fixture
def tunnel(laptop):
    with serving(Tunnel(laptop.port)) as tunnel:
        yield tunnel


@pytest.fixture
def phone(chromium, tunnel):
    with chromium.new_context(base_url=tunnel.url, viewport=PHONE) as context:
        phone = Person(context)
        yield phone
    assert [each for each in phone.errors if "Failed to load resource" not in each] == []


def sign_in(phone, name):
    phone.page.goto("/start/")
    phone.fill("Username", name)
    phone.fill("Password", PASSWORD)
    phone.press("Sign in")
    expect(phone.page).to_have_url(re.compile(f"{HOME}$"))


def wait_until(phone, happened):
    give_up = time.monotonic() + NEVER
    while not (answer := happened()):
        assert time.monotonic() < give_up
        phone.page.wait_for_timeout(200)
    return answer


def has_copy(phone, title):
    copies = phone.page.evaluate("readDevice()")["copies"].values()
    return title in [each["title"] for each in copies]


def kept(phone):
    return phone.page.evaluate(EVERYTHING_KEPT)


def write_note(phone, title, text):
    phone.page.goto(f"{HOME}journal/notes/new/")
    phone.fill("Title", title)
    phone.fill("Text", text)


def test_a_player_reads_rolls_and_orders_offline_and_each_is_sent_once(phone, tunnel, laptop):
    page = phone.page
    sign_in(phone, "ann")
    chrome = page.context.new_cdp_session(page)
    assert chrome.send("Page.getAppManifest")["errors"] == []
    wait_until(phone, lambda: has_copy(phone, "Close weapons"))
    assert page.evaluate("caches.match('/static/fonts/bangers.woff2').then(Boolean)")

    tunnel.fail = "drop"
    page.evaluate(f"changeDevice((device) => (device.copies['{HOME}'].at -= 2 * 24 * 3600e3))")
    page.goto("/start/")
    phone.sees("Offline copy. Last fresh")
    expect(page.locator("main .huge").first).to_have_text("1 day, 0 hours left")
    phone.tab("Sheet")
    phone.follow("Gear")
    phone.sees("High Calibre Pistol", within="main")
    assert violations(page) == []
    phone.tab("Table")
    phone.fill("Dice to roll", "3d1kh2 + 5 - d1")
    phone.press("Roll")
    phone.sees("6 3d1kh2 + 5 - d1: [1 1 (1)] + 5 - [1]", within="main output")

    tunnel.fail = "502"
    phone.tab("Story")
    phone.follow("The vault")
    phone.sees("Behind the waterfall.")
    page.goto(f"{HOME}give/")
    phone.sees("This device has no copy of that page")
    assert violations(page) == []
    phone.follow("Ace in port")
    page.get_by_text("Lie low", exact=True).click()
    phone.press("Do this: Lie low")
    page.goto(f"{HOME}jobs/")
    phone.press("Vote for this: Moon")
    phone.tab("Shop")
    phone.follow("Ranged weapons")
    for ware in ("Small", "Medium", "High"):
        phone.press(f"Add a standing order: {ware} Calibre Pistol")
    phone.press("Cancel: Standing order: Medium Calibre Pistol for Ace")
    write_note(phone, "The vault", "A night's work")
    phone.press("Save")
    phone.sees("Kept on this device")
    expect(page.locator("[data-waiting] .waiting")).to_have_count(5)
    expect(page.locator("[data-drafts]")).to_be_hidden()

    tunnel.fail = "hang"
    page.goto(f"{HOME}characters/1/")
    phone.follow("Gear")
    page.locator("main form[method=post] button").filter(visible=True).first.click()
    phone.sees("That needs the site", within="#messages")

    # The site does the first of them, but the phone never hears. Then two tabs try at once.
    tunnel.fail = "lose answers"
    second_tab = page.context.new_page()
    second_tab.goto(HOME)
    wait_until(phone, lambda: tunnel.lost and second_tab.evaluate("catchUp() ?? true"))
    tunnel.fail = None
    second_tab.reload()
    page.reload()
    phone.sees("already", within="[data-waiting] .refused")
    expect(page.get_by_label("Your text").last).to_have_value("The vault\n\nA night's work")
    assert violations(page) == []
    assert laptop.sql("select label from market_order order by position") == [
        ("Buy Small Calibre Pistol for up to 25 gp",),
        ("Buy High Calibre Pistol for up to 100 gp",),
    ]
    page.goto(f"{HOME}port/")
    phone.sees("It is rolled when shore leave ends", "Withdraw my vote", within="main")

    # A live page's form waits too, and one that did arrive is not done again.
    page.goto(f"{HOME}shop/gear/climbing-rope/")
    phone.unfold("Buy it later")
    tunnel.fail = "lose answers"
    phone.press("Add a standing order")
    phone.sees("Climbing Rope", within="[data-waiting] .waiting")
    tunnel.fail = None
    page.goto(f"{HOME}orders/")
    phone.sees("sent twice, and done once", within="[data-waiting] .done")
    assert laptop.sql("select count(*) from market_order") == [(3,)]


def test_the_site_is_shown_despite_a_slow_page_a_full_disk_or_broken_storage(phone, tunnel, laptop):
    sign_in(phone, "ann")
    wait_until(phone, lambda: has_copy(phone, "Home"))
    tunnel.fail = "slow"
    phone.page.goto(HOME)
    expect(phone.page.locator("[data-copy-of]")).to_have_count(0)

    tunnel.fail = None
    full_disk = server_error(RequestFactory().get(HOME))
    phone.page.context.route(
        f"**{HOME}",
        lambda route: route.fulfill(status=503, headers=dict(full_disk.headers), body="No room"),
    )
    phone.page.goto(HOME)
    phone.sees("No room")

    [worker] = phone.page.context.service_workers
    worker.evaluate("indexedDB.open = () => { throw new Error('Storage is broken.') }; 0")
    phone.page.goto(f"{HOME}jobs/")
    phone.sees("Moon")


def test_nothing_of_one_account_is_left_for_the_next(phone, tunnel, laptop):
    page = phone.page
    sign_in(phone, "ann")
    wait_until(phone, lambda: has_copy(phone, "Jobs"))
    picture = "/static/icons/512.png?seen-by-ann"
    page.evaluate("(url) => fetch(url).then((answer) => answer.blob())", picture)
    assert page.evaluate(IS_IN_HTTP_CACHE, picture)
    tunnel.fail = "drop"
    write_note(phone, "Mutiny", "At dawn")
    phone.press("Save")
    write_note(phone, "Alibi", "Half written")
    page.goto("/account/")
    assert all(each in kept(phone) for each in ("Ace", "Mutiny", "Alibi"))
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    phone.press("Sign out")
    phone.sees("Nothing is kept here")
    assert "New note: Mutiny" in asked[0]
    assert not re.search("Ace|Mutiny|Alibi|/campaigns/", kept(phone))

    tunnel.fail = None
    sign_in(phone, "bob")  # The site has been told, or it would not have asked.
    wait_until(phone, lambda: has_copy(phone, "Bolt"))
    assert not has_copy(phone, "Ace")
    assert not page.evaluate(IS_IN_HTTP_CACHE, picture)
    assert laptop.sql("select id from journal_note where title = 'Mutiny'") == []

    write_note(phone, "Alibi", "Half written")
    page.context.clear_cookies(name="sessionid")
    sign_in(phone, "cy")
    wait_until(phone, lambda: has_copy(phone, "Crew"))
    assert "Alibi" not in kept(phone)
    write_note(phone, "Alibi", "Half written")
    laptop.sql(
        "update crews_member set removed_at = current_timestamp where name = 'cy' returning id"
    )
    page.goto(HOME)
    wait_until(phone, lambda: not re.search("Test Flight|Alibi|/crew/", kept(phone)))


def test_unsent_text_outlasts_a_sign_in_but_not_its_account(phone, tunnel, laptop):
    page = phone.page

    def lose_the_sign_in_with_text_unsent(title):
        wait_until(phone, lambda: has_copy(phone, "New note"))
        tunnel.fail = "drop"
        write_note(phone, title, "At dawn")
        phone.press("Save")
        write_note(phone, "Alibi", "Half written")
        page.context.clear_cookies(name="sessionid")
        tunnel.fail = None
        page.evaluate("catchUp()")
        expect(page.get_by_label("Username")).to_be_visible()
        assert not page.evaluate("caches.has('copies')")
        expect(page.locator("body")).not_to_contain_text(title)

    sign_in(phone, "di")
    lose_the_sign_in_with_text_unsent("Heist")
    sign_in(phone, "di")
    phone.sees("New note: Heist", within="[data-waiting] .done")
    assert laptop.sql("select body from journal_note where title = 'Heist'") == [("At dawn",)]
    page.goto(f"{HOME}journal/notes/new/")
    expect(page.get_by_label("Text", exact=True)).to_have_value("Half written")

    lose_the_sign_in_with_text_unsent("Getaway")
    assert all(each in kept(phone) for each in ("Getaway", "Alibi"))
    laptop.manage("shell", "--no-imports", "-c", DELETE_DI)
    page.evaluate("catchUp({ isUrgent: true })")
    wait_until(phone, lambda: not re.search("Getaway|Alibi|Test Flight", kept(phone)))


def test_a_phone_asks_for_notifications_and_shows_one(phone, tunnel, laptop, push_service):
    page = phone.page
    sent = push_service.subscription("phone")
    keys = {"p256dh": sent["public_key"], "auth": sent["auth_secret"]}
    page.context.grant_permissions(["notifications"])
    page.add_init_script(
        STAND_IN_SUBSCRIPTION % json.dumps({"endpoint": sent["endpoint"], "keys": keys})
    )
    sign_in(phone, "ed")
    phone.press("Notify me")
    expect(page.get_by_role("button", name="Notify me")).to_be_hidden()
    assert laptop.sql("select endpoint from dispatch_device") == [(sent["endpoint"],)]
    page.goto("/account/notifications/")
    phone.press("Switch off")
    phone.sees("This device gets no notifications")
    assert laptop.sql("select endpoint from dispatch_device") == []
    phone.press("Notify me")
    phone.sees("This device gets your notifications")
    page.goto("/account/password/")
    page.locator("[name=oldpassword]").fill(PASSWORD)
    for field in page.locator("[name^=password]").all():
        field.fill("another one entirely")
    phone.press("Change password")
    phone.sees("Sign in on another device")
    wait_until(phone, lambda: laptop.sql("select endpoint from dispatch_device"))

    [worker] = page.context.service_workers
    worker.evaluate("registration.showNotification = async (...shown) => (self.shown = shown); 0")
    chrome = page.context.new_cdp_session(page)
    found = []
    chrome.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    chrome.send("ServiceWorker.enable")
    message = {"title": "Payday", "body": "500 gp", "url": f"{HOME}shop/", "tag": "payout-1"}
    address = {
        "origin": tunnel.url,
        "registrationId": wait_until(phone, lambda: found)[0]["registrationId"],
    }
    chrome.send("ServiceWorker.deliverPushMessage", address | {"data": json.dumps(message)})
    title, shown = wait_until(phone, lambda: worker.evaluate("self.shown"))
    assert (title, shown["body"]) == ("Payday", "500 gp")
    assert shown["icon"].startswith("/static/icons/192.png")
    worker.evaluate(TAP, shown["data"])
    assert wait_until(phone, lambda: worker.evaluate("self.opened")) == f"{tunnel.url}{HOME}shop/"
