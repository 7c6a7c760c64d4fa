"""Every kind of page fits a phone and passes axe. The two themes take turns."""

import pytest

from tests.browser.accessibility import violations
from tests.browser.person import PHONE

pytestmark = pytest.mark.slow


def tour(gm):
    """Stops at each page of the demo campaign, and gives its name."""
    home = gm.page.url
    yield "campaign"
    gm.follow("Sheet")
    yield "sheet"
    sheet = gm.page.url
    gm.press("Roll Will")
    gm.sees("Will save", within=".roll-card")
    for tab in ("Skills", "Combat", "Powers", "Bio", "Gear"):
        gm.follow(tab)
        yield tab
    gm.page.locator(".items a").first.click()
    yield "item"
    gm.page.goto(f"{sheet}rolls/attack:0/")
    yield "roll"
    for path in ("print", "history", "history/1", "story", "portrait", "modifiers", "farewell"):
        gm.page.goto(f"{sheet}{path}/")
        yield path
    for step in ("who", "abilities", "race", "skills", "powers", "finish"):
        gm.page.goto(f"{sheet}build/{step}/")
        yield step
    for path in (
        *("shop", "shop/gear/space-suit", "crew", "crew/print", "give", "grant", "grant/item"),
        *("members", "memorial", "activity", "settings", "sessions", "sessions/new"),
        *("rules", "rules/classes", "rules/rulings"),
        *("workshop", "workshop/ship", "loans", "orders", "holdings", "nights", "market"),
        *("market/offer", "market/import", "market/wares/new", "shop/design/jasper-mundano"),
        "shop/spend-the-rest",
        *("bestiary", "bestiary/new/beast", "journal", "journal/notes/new", "briefing"),
        *("journal/bin", "journal/import"),
        *("screen", "galaxy", "encounters", "settings/discord"),
        *("contacts", "contacts/ties/new"),
        *("clocks", "clocks/new", "inbox", "jobs", "port", "rumours", "timeline", "dice"),
    ):
        gm.page.goto(f"{home}{path}/")
        yield path
    gm.page.goto(f"{home}contacts/")
    gm.follow("The Duchess")
    yield "person"
    gm.page.goto(f"{home}search/?q=duchess")
    yield "search"
    gm.follow("The palladium run")
    yield "note"
    gm.follow("History")
    yield "a note’s history"
    gm.page.go_back()
    gm.follow("Myrix Prime")
    yield "world"
    for button in ("A week in port", "Make a table"):
        gm.press(button)
        yield button
        gm.page.go_back()
    yield from aboard_ship(gm)
    gm.page.goto(home)
    gm.tab("Crew")
    gm.follow("Statement")
    yield "statement"
    gm.tab("Home")
    gm.follow("Last Orders")
    yield "shore leave"
    gm.tab("Home")
    gm.press("Open the session")
    yield "closing"
    gm.press("Close it and open the session")
    yield "open session"
    gm.follow("End the session")
    gm.fill("Hours played", 3)
    gm.page.locator(".payout").wait_for()
    yield "ending"
    yield from with_the_fleet(gm)
    gm.tab("Table")
    gm.follow("Hazards and healing")
    yield "between fights"
    yield from in_a_fight(gm)
    account = [f"account/{page}" for page in ("", "notifications/", "tokens/", "another-device/")]
    for path in ("", *account, "offline/", "people/", "players-in/"):
        gm.page.goto(f"/{path}")
        yield path or "campaigns"
    gm.page.context.clear_cookies()
    gm.page.goto("/")
    yield "sign-in"


def nameless_tour(gm):
    home = gm.page.url
    yield "campaign"
    gm.follow("Gravel")
    yield "sheet"
    gm.follow("Skills", "Odds and modifier for Brawl")
    yield "check"
    gm.press("Roll")
    yield "roll"
    gm.tab("Home")
    gm.follow("Dash Kowalski", "Spend DP")
    gm.press("Endowments")
    gm.press("People and things")
    gm.press("Add Companion")
    gm.sees("Share 11 points")
    yield "endowments"
    gm.press("The Overdraft")
    gm.sees("Small Chassis")
    gm.press("All")
    gm.sees("Shazam")
    yield "vehicle"
    for path in ("nameless/characters/new", "nameless/karma", "crew/print", "settings"):
        gm.page.goto(f"{home}{path}/")
        yield path
    yield from in_session(gm)


def mother_tour(gm):
    home = gm.page.url
    yield "campaign"
    gm.follow("Sheet")
    yield "sheet"
    for link in ("Attack", "Advances"):
        gm.follow(link)
        yield link
        gm.page.go_back()
    gm.press("More")
    gm.follow("Print")
    yield "print"
    for path in ("mother/characters/new", "mother/to-hit", "shop", "rules/enemies", "settings"):
        gm.page.goto(f"{home}{path}/")
        yield path
    yield from in_session(gm)


def aboard_ship(gm):
    gm.tab("Ship")
    yield "ships"
    gm.page.locator("a:has(.ship-picture)").first.click()
    yield "deck plan"
    ship = gm.page.url
    for tab in ("Stats", "Hold", "Voyage", "Loan", "Log"):
        gm.page.get_by_role("link", name=tab, exact=True).click()
        yield f"ship’s {tab}"
    for path in ("print", "paint", "cargo/new"):
        gm.page.goto(f"{ship}{path}/")
        yield f"ship’s {path}"


def with_the_fleet(gm):
    gm.tab("Table")
    gm.follow("The fleet")
    yield "fleet"
    for links in (["Tables"], ["Build a ship", "Bastion"], ["Borrowed Time"], ["Print"]):
        gm.follow(*links)
        yield links[0]
        if links != ["Borrowed Time"]:
            gm.follow("‹")
    gm.follow("‹ The fleet", "The Bailiffs Call")
    gm.press("Start the battle")
    gm.follow("Create an advantage")
    gm.press("Create an advantage")
    yield "battle"
    gm.follow("Final Notice")
    yield "ship in battle"


def in_a_fight(gm):
    gm.tab("Table")
    gm.press("d20")
    yield "table"
    gm.press("New fight")
    gm.follow("Add enemies")
    yield "add enemies"
    gm.press("Add enemies")
    gm.tap(gm.page.get_by_text("Start the fight"))
    if gm.page.locator("#move-dialog[open]").count():  # The game has something to ask first.
        gm.press("Start the fight")
    gm.page.wait_for_url("**/table/")
    gm.follow("Map")
    yield "choose a map"
    gm.press("Bar")
    yield "tracker"
    gm.tap(gm.page.locator(".order a").first)
    yield "combatant"
    gm.follow("Attack")
    yield "attack"
    gm.press("Close")
    gm.tab("Table")
    gm.press("Use real dice")
    gm.press("d6")
    yield "real dice"


def in_session(gm):
    gm.tab("Home")
    gm.press("Open the session")
    yield "open session"
    gm.follow("End the session")
    gm.page.locator(".payout").wait_for()
    yield "ending"
    yield from in_a_fight(gm)


@pytest.mark.parametrize(
    ("demo", "stops"),
    [
        ("Load the demo campaign", tour),
        ("Try The Game With No Name", nameless_tour),
        ("Try Mother", mother_tour),
    ],
    ids=["machinations", "nameless", "mother"],
)
def test_every_page_fits_a_phone_and_is_accessible(owner, demo, stops):
    page = owner.page
    faults = []
    owner.press(demo)
    page.set_viewport_size(PHONE)
    for at, name in enumerate(stops(owner)):
        page.wait_for_load_state()
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            faults.append(f"{name} scrolls sideways")
        page.evaluate(f"document.documentElement.dataset.theme = '{('dark', 'light')[at % 2]}'")
        # A bar that happens to lie over a control would make axe count it as a small target.
        place = "(bars, how) => bars.map(bar => bar.style.position = how)"
        page.locator(".dock, .tabs, .sheet-head, #messages").evaluate_all(place, "static")
        faults += [
            f"{name}: {found['id']} at {found['nodes'][0]['html']}" for found in violations(page)
        ]
        page.locator(".dock, .tabs, .sheet-head, #messages").evaluate_all(place, "")
    assert not faults, "\n".join(faults)


def test_axe_reports_a_fault_where_it_is_asked_to_look(someone):
    page = someone().page
    page.set_content("<main><h1>Crew</h1></main><footer><button></button></footer>")
    assert "button-name" in [found["id"] for found in violations(page)]
    assert violations(page, within="main") == []


def test_the_api_docs_load_under_the_content_security_policy(owner):
    owner.page.goto("/api/v1/docs/")
    owner.page.get_by_text("/api/v1/battles/{id}/moves/").first.click()
    owner.sees("Request body")
