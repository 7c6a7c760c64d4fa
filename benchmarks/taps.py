"""How soon a tap shows on a slow phone: first that it was felt, and then its result."""

import json
import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.figures import Figure
from benchmarks.visitor import Visitor
from campaign.combat.models import Fight
from campaign.combat.services import tracker
from tests.browser.conftest import OFFLINE, PROGRAMS
from tests.browser.person import PHONE
from tests.browser.site import until
from tests.table import browser_of
from tests.usual import Usual

ROUNDS = 7
CPU_SLOWDOWN = 4
NETWORK = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
PAUSE_MS = 2_000
"""Before each tap, for the page to finish what the last one began."""
WHOLE_PAGE = "main + script"
"""Is there once all of a page's `main` is."""
HAS_COPIED = "async () => Object.values((await readDevice()).listed).some(Boolean)"
TIMES = "() => { const tap = JSON.parse(sessionStorage.tap); return tap.shown && tap; }"


def measure(url: str, table: Usual) -> Iterator[Figure]:
    """Yield two medians for each of a player's commonest taps."""
    if not (program := next(filter(None, map(shutil.which, PROGRAMS)), None)):
        raise RuntimeError("Timing taps needs chromium on the PATH.")
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running.
    table.grant(table.ace, 10_000)
    with sync_playwright() as playwright:
        phone = Phone(playwright.chromium.launch(executable_path=program, args=OFFLINE), url, table)
        for _ in range(ROUNDS):
            _tap_between_sessions(phone, table)
        _end_turns(phone, table, Visitor(url, table.gm))
    for name, taps in phone.times.items():
        changed, shown = zip(*taps, strict=True)
        yield Figure(f"{name}, something changes", median(changed), "ms", 100)
        yield Figure(f"{name}, the result shows", median(shown), "ms", 500)


class Phone:
    """A player's slow phone on a slow network, on which the service worker has made its copies."""

    def __init__(self, browser: Browser, url: str, table: Usual) -> None:
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)
        context = browser.new_context(base_url=url, viewport=PHONE, is_mobile=True, has_touch=True)
        session = browser_of(table.ann).cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        context.add_init_script(path=Path(__file__).with_name("watch_taps.js"))
        self.page = context.new_page()
        self.page.goto(table.url("campaign"))
        until(lambda: self.page.evaluate(HAS_COPIED))
        _slow_down(self.page)
        _slow_down_the_worker(browser)

    def tap(self, name: str, target: str, result: str) -> None:
        """Tap what one selector finds, and keep the times until a new element matches the other."""
        button = self.page.locator(target).first
        button.evaluate("(it) => it.scrollIntoView({ block: 'center' })")
        self.page.wait_for_timeout(PAUSE_MS)
        button.evaluate("(it, result) => watchTap(it, result)", result)
        button.tap()
        at = self.page.wait_for_function(TIMES, polling=200).json_value()
        changed = min(at.get("changed", at["shown"]), at["shown"])
        self.times[name].append((changed - at["tapped"], at["shown"] - at["tapped"]))


def _slow_down(page: Page) -> None:
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", NETWORK)


def _slow_down_the_worker(browser: Browser) -> None:
    """Give the service worker the same latency. It fetches the pages, and has its own network."""
    session = browser.new_browser_cdp_session()
    targets = session.send("Target.getTargets")["targetInfos"]
    [worker] = (each["targetId"] for each in targets if each["type"] == "service_worker")
    attached = session.send("Target.attachToTarget", {"targetId": worker})
    commands = {"Network.enable": {}, "Network.emulateNetworkConditions": NETWORK}
    for number, (method, params) in enumerate(commands.items(), 1):
        message = json.dumps({"id": number, "method": method, "params": params})
        session.send("Target.sendMessageToTarget", attached | {"message": message})


def _tap_between_sessions(phone: Phone, table: Usual) -> None:
    """Go from Home to the sheet and the shop, use each, and come back."""
    phone.tap("the Sheet tab", ".tabs a:has-text('Sheet')", WHOLE_PAGE)
    phone.tap("a tab of the sheet", "[data-tabs] [href='#gear']", "#gear.open")
    phone.tap("a tab of the sheet", "[data-tabs] [href='#stats']", "#stats.open")
    phone.tap("a hit point change", "#lose-hit-points", ".hit-points progress")
    phone.tap("a hit point change", "#regain-hit-points", ".hit-points progress")
    phone.tap("a roll", "button[form=roll]:visible", ".roll-card")
    phone.tap("the Shop tab", ".tabs a:has-text('Shop')", WHOLE_PAGE)
    phone.tap("a purchase", "[name=buy]", "[name=undo]")
    phone.page.locator("[name=undo]").first.tap()
    phone.page.wait_for_timeout(PAUSE_MS)
    phone.tap("the Home tab", ".tabs a:has-text('Home')", WHOLE_PAGE)


def _end_turns(phone: Phone, table: Usual, gm: Visitor) -> None:
    """End the player's turn in a fight of eight against six, where the GM ends all the others."""
    fight: Fight = table.brawl()
    phone.page.goto(table.url("table"))
    own_turn = ".turn button:text-is('End turn')"
    for _ in range(ROUNDS):
        while not _is_up(fight, table):
            gm.expect(table.end_of_turn(fight))
        phone.page.reload()
        phone.tap("ending a turn", own_turn, "#tracker")
    tracker.make_move(combat=fight, move="finish", by=table.gm)


def _is_up(fight: Fight, table: Usual) -> bool:
    fight.refresh_from_db()
    up = next(each for each in fight.state["combatants"] if each["id"] == fight.state["turn"][0])
    return bool(up.get("character") == table.ace.pk)
