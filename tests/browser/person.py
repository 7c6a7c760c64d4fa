"""Someone at a browser, who finds things by what they say."""

import re
from functools import cached_property
from itertools import count

from playwright.sync_api import expect

from tests.table import ABILITIES, KILLER, PASSWORD

DESKTOP = {"width": 1280, "height": 860}
PHONE = {"width": 375, "height": 740}
HARMLESS = ("htmx:afterRequest", "htmx:sendAbort", "Blocked call to navigator.vibrate")
numbers = count(1)


class Person:
    def __init__(self, context):
        self.page = context.new_page()
        self.errors = []
        self.taps = 0
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", self._note)

    def _note(self, said):
        """A preview that a newer one cancels is logged too, as is a buzz before any tap."""
        if said.type == "error" and not said.text.startswith(HARMLESS):
            self.errors.append(said.text)

    @property
    def front(self):
        """The dialog that is open over a tracker, or else the page."""
        dialog = self.page.locator("#move-dialog[open]")
        return dialog if dialog.count() else self.page

    def press(self, name):
        self.tap(self.front.get_by_role("button", name=name, exact=True).first)

    def follow(self, *names):
        for name in names:
            self.tap(self.front.get_by_role("link", name=name).first)

    def unfold(self, name):
        self.tap(self.front.locator("summary", has_text=name).first)

    def tap(self, target):
        self.taps += 1
        target.click()
        self.page.wait_for_selector("html:not(.is-sending)")
        self.page.wait_for_load_state()

    def tab(self, name):
        self.page.get_by_role("navigation", name="Campaign").get_by_role("link", name=name).click()
        self.page.wait_for_load_state()

    def open_story(self, name):
        """Follow one of the Story section's tabs, which may still be under More."""
        self.tab("Story")
        if self.page.locator("#more-story a", has_text=name).count():
            self.press("More")
        self.follow(name)

    def fill(self, label, value):
        self.page.get_by_label(label, exact=True).filter(visible=True).first.fill(str(value))

    def choose(self, label, option):
        field = self.page.get_by_role("combobox", name=label, exact=True)
        field.first.select_option(label=option)

    def tick(self, name):
        label = self.front.locator("label", has=self.page.get_by_text(name, exact=True))
        row = self.page.locator(".pick[hidden]", has=label)
        if row.count():
            group = row.get_attribute("data-group")
            self.page.locator("[data-picker]", has=row).locator(f'[value="{group}"]').click()
        label.locator("input:not([type=hidden])").check()

    def sees(self, *texts, within="body"):
        for text in texts:
            expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def sign_up(self, link, name, button="Join the crew"):
        self.page.goto(link)
        self.fill("Username", f"{name}{next(numbers)}")
        self.fill("Password", PASSWORD)
        self.press(button)
        return self

    def invite(self):
        """Return an invitation link, made through the API."""
        return f"/join/{self._create('invitations', {'days': 7})['code']}/"

    def recruit(self, *names, **scores):
        """Make plain Killers through the API, for a test that is not about the builder."""
        build = KILLER | {"abilities": KILLER["abilities"] | scores}
        for name in names:
            self._create("characters", {"name": name, "build": build})

    def _create(self, kind, body):
        """Add something to the campaign that is open. Pages would take seconds to do the same."""
        campaign = re.search(r"/campaigns/\d+/", self.page.url)[0]
        headers = {"Authorization": f"Token {self._token}"}
        answer = self.page.request.post(f"/api/v1{campaign}{kind}/", data=body, headers=headers)
        expect(answer).to_be_ok()
        return answer.json()

    @cached_property
    def _token(self):
        label = self.page.get_by_label("Account of").get_attribute("aria-label")
        account = {"username": label.removeprefix("Account of "), "password": PASSWORD}
        return self.page.request.post("/api/v1/tokens/", data=account).json()["token"]

    def start_building(self, name, character_class, **scores):
        """The builder's first two steps, with real dice. A score that is not given is 10."""
        self.tab("Crew")
        self.follow("Build a character")
        self.tick(character_class)
        self.fill("Name", name)
        self.tick("Real dice")
        self.press("Next")
        for ability in ABILITIES:
            self.fill(ability.title(), scores.get(ability, 10))

    def open_session(self, title):
        self.tab("Story")
        self.follow("Sessions", "Plan a session")
        self.fill("Title", title)
        self.press("Plan it")
        self.press("Open the session")

    def open_tool(self, name):
        """Follow one of the GM's tools on Home, which may still be in the menu."""
        self.tab("Home")
        if self.page.locator("details .launchers", has_text=name).count():
            self.unfold("More tools")
        self.follow(name)

    def grant(self, character, **amounts):
        self.open_tool("Grant or take")
        self.choose("Who", character)
        for label, amount in amounts.items():
            self.fill(label, amount)
        self.fill("Reason", "Well played")
        self.page.locator("main button.primary").click()
