"""Query counts. Times belong to the benchmark."""

from random import Random, SystemRandom

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.archive.demos import machinations as demo
from campaign.market.services import funds, grants, loans, pawn
from campaign.players.services.accounts import register
from campaign.plot.services import clocks
from campaign.screen.services import scenes
from campaign.sessions.services import planning as sessions
from campaign.starships.services import hold
from campaign.story.services import contacts, favours, jobs, standing
from tests.table import FIGHTER, PASSWORD, PISTOL, Table, browser_of, loot, xp_each
from tests.usual import Usual, Visit, counted

MOST = {"live quote": 8, "campaign home": 13, "character sheet": 10, "shop": 12, "purchase": 20}
MOST_AT_THE_TABLE = {"ship": 14, "port": 12, "GM screen": 14, "step": 20}
FEWER_QUERIES = {"": 13, "sheet/": 12, "characters/<int:pk>/": 12, "shop/": 12}
"""Any other page may make 15."""
MOST_IN_THE_DEMO = {"campaign": 19, "port": 16, "briefing": 22, "screen": 23, "ship": 23}
"""With a star map, cargo, scenes and a fleet, each page has more kinds of row to show."""
LARGER = {"characters/<int:pk>/", "sheet/", "contacts/map/"}
"""The pages that can pass 60 kB: a sheet, and the map that draws up to a hundred faces."""


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """What a night out leads to decides which cards a page has."""
    dice = Random(1)
    monkeypatch.setattr(SystemRandom, "getrandbits", lambda self, bits: dice.getrandbits(bits))


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_history_adds_no_query_to_the_commonest_requests(db):
    table = Usual(settled=1)
    table.campaign.ties.all().delete()  # Any that carousing made: they cost a sheet two queries.
    before = {name: table.queries(name) for name in MOST}
    assert {name: n for name, n in before.items() if n > MOST[name]} == {}

    for _ in range(2):
        table.close(table.session)
        table.session = table.game_night()
    table.campaign.ties.all().delete()
    assert {name: table.queries(name) for name in MOST} == before


def over_budget(pages):
    """The toured pages with too many queries or bytes."""
    over = {}
    for route, (queries, size) in pages.items():
        name = route.removeprefix("campaigns/<int:campaign_id>/")
        if queries > FEWER_QUERIES.get(name, 15) or (size > 60_000 and name not in LARGER):
            over[name] = queries, size
    return over


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_every_kind_of_page_keeps_to_its_budget_as_the_notes_pile_up(db):
    table = Usual(settled=2)
    for member in (table.gm, table.ann):
        pages = table.tour(member)
        assert len(pages) > 40
        assert over_budget(pages) == {}

    for number in range(4, 104):
        table.write_up(number)
    assert over_budget(table.tour(table.gm)) == {}


def test_many_people_jobs_and_clocks_keep_their_pages_small(table):
    table.play()
    for n in range(250):
        contacts.add(name=f"The customs officer {n}", by=table.gm)
    for n in range(40):
        jobs.add(title=f"Run {n}", by=table.gm)
        for filled in (3, 8):
            clocks.add(name=f"Customs close in {n}", segments=8, filled=filled, by=table.gm)
    pages = [(table.ann, "machinations:port")]
    pages += [(table.gm, name) for name in ("screen", "briefing", "clocks")]
    sizes = {name: len(browser_of(who).get(table.url(name)).content) for who, name in pages}
    assert {name: size for name, size in sizes.items() if size > 60_000} == {}


def add_one_of_each(gm, world):
    """Add a row of each kind that the demo's larger pages list."""
    campaign = gm.campaign
    ship = campaign.ships.first()
    holder = campaign.characters.active().first()
    person = contacts.add(name=f"Agent of {world}", by=gm)
    contacts.describe(contact=person, world=world, by=gm)
    standing.move(contact=person, steps=-1, by=gm)
    favours.add(contact=person, text="A lift", character=holder, by=gm)
    job = jobs.add(title=f"Run to {world}", body=f"[[{person}]]", patron=person, world=world, by=gm)
    clocks.add(name="Time is short", segments=4, note=job.note, by=gm)
    session = campaign.sessions.planned().get()
    scenes.add(session=session, title=f"On {world}", body=f"[[{person}]], [[{job}]]", by=gm)
    hold.load_cargo(ship=ship, name="Ore", kilograms=1, destination=world, overrule=True, by=gm)
    shuttle = grants.grant_item(to=None, goods=FIGHTER, reason="Found", by=gm)
    hold.stow(item=shuttle, ship=ship, overrule=True, by=gm)
    pawn.pawn(item=grants.grant_item(to=holder, goods=PISTOL, reason="Found", by=gm), by=gm)


@pytest.mark.slow
def test_the_demos_larger_pages_keep_to_their_budgets_as_rows_are_added(db):
    gm = demo.load(register(username="gm", password=PASSWORD))
    campaign = gm.campaign
    routes = {name: name for name in ("campaign", "briefing", "screen")}
    routes["port"] = "machinations:port"
    paths = {name: reverse(route, args=[campaign.pk]) for name, route in routes.items()}
    paths["ship"] = campaign.ships.get().get_absolute_url()
    client = browser_of(gm)

    def queries():
        return {name: counted(client, Visit(path))[1] for name, path in paths.items()}

    assert {name: n for name, n in queries().items() if n > MOST_IN_THE_DEMO[name]} == {}
    first, *others = campaign.worlds.all()[:4]
    add_one_of_each(gm, first)
    few = queries()
    for world in others:
        add_one_of_each(gm, world)
    assert queries() == few


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_the_pages_of_a_game_night_keep_to_their_budgets(db):
    table = Usual(settled=0)
    client = browser_of(table.gm)
    answers = {name: counted(client, visit) for name, visit in table.table_visits().items()}
    answers["step"] = counted(client, table.end_of_turn(table.brawl()))
    assert [answer.status_code for answer, _ in answers.values()] == [200, 200, 200, 302]
    assert {name: n for name, (_, n) in answers.items() if n > MOST_AT_THE_TABLE[name]} == {}


def test_many_newcomers_cost_the_home_page_no_more_queries_than_one(table):
    table.play(attending=[table.ace])
    home = Visit(table.url("campaign"))
    client = browser_of(table.ann)
    _, one = counted(client, home)
    for name in ("Cog", "Dot"):
        table.recruit(name, table.bob)
    assert counted(client, home)[1] == one


@pytest.mark.slow
def test_the_journal_turns_pages_and_reads_forwards(table):
    for _ in range(13):
        table.close(table.play())
    client = browser_of(table.ann)
    url = table.url("journal")
    latest = client.get(url).text
    older = client.get(url + "?page=2").text
    assert 0 < latest.find("Session 2 ·") < latest.find("Session 13 ·")
    assert "Session 1 ·" not in latest
    assert "Session 1 ·" in older


def counts(table, paths):
    """The queries of each page, for the GM."""
    client = browser_of(table.gm)
    return {path: counted(client, Visit(path))[1] for path in paths}


@pytest.mark.parametrize("game", ["machinations", "nameless", "mother"])
def test_more_attendees_cost_a_sessions_pages_no_more_queries(db, game):
    table = Table(game)
    session = table.open()
    paths = [session.get_absolute_url(), table.url("end-session", session), table.url("campaign")]
    few = counts(table, paths)
    crew = [table.ace, table.bolt, *(table.recruit(f"Cog {n}") for n in range(4))]
    sessions.edit(session=session, attending=crew, by=table.gm)
    assert counts(table, paths) == few

    table.end(session, xp_each(5))
    paths[1] = table.url("correct-session", session)
    many = counts(table, paths)
    table.correct(session, strike=[session.awards.get().pk])
    table.correct(session, shares={each.pk: {"attended": False} for each in crew[2:]})
    assert [path for path, few in counts(table, paths).items() if many[path] > few] == []


def test_more_loans_and_chip_ins_cost_no_more_queries(table):
    def borrow():
        table.grant(None, coins=400)
        for buyer in (None, table.ace):
            loans.buy_on_loan(buyer=buyer, goods=FIGHTER, crew_pays=True, by=table.gm)
            funds.start(buyer=buyer, goods=FIGHTER, by=table.gm)

    borrow()
    session = table.play(loot(5000), loans_first=True)
    paths = [table.url(name) for name in ("loans", "campaign", "orders", "briefing")]
    paths += [session.get_absolute_url(), table.url("correct-session", session)]
    paths.append(f"/api/v1/campaigns/{table.campaign.pk}/loans/")
    few = counts(table, paths)
    borrow()
    table.correct(session, loans_first=False)
    table.correct(session, loans_first=True)
    assert counts(table, paths) == few


def test_home_never_reads_the_dice_that_characters_keep(table):
    """They grow with every session, and are slow to decode."""
    session = table.play()
    for _ in ("on shore leave", "after it"):
        with CaptureQueriesContext(connection) as asked:
            browser_of(table.ann).get(table.url("campaign"))
        sql = " ".join(each["sql"] for each in asked)
        assert ('"spent"' in sql, '"rolls"' in sql) == (True, False)
        if not session.closed_at:
            table.close(session)
