"""A usual campaign, and what its players ask for most. The benchmark times the same requests."""

import re
from itertools import cycle, islice
from random import Random
from secrets import token_hex
from typing import NamedTuple

from django.db import connection, reset_queries, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from campaign.characters.services import revisions as characters
from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.journal.models import Subject
from campaign.journal.services import notes
from campaign.market.services import loans
from campaign.market.services import trade as market
from campaign.market.services.shop import Shop
from campaign.plot.services import clocks
from campaign.story.models import JobState
from campaign.story.services import contacts, jobs
from rules.dice import KeptDice, roller
from rules.game import Situation
from rules.machinations.catalogues import BOOK
from rules.machinations.character import random_characters
from rules.machinations.game import Machinations
from tests.table import FIGHTER, PISTOL, ROPE, Table, browser_of, loot, xp_each

CLASSES = ["killer", "expert", "psion", "scholar"]
SHELVES = ["Survival", "Gadgets"]
GEAR = [each.goods for each in Machinations().listings if each.entry.section in SHELVES]
KIT = [
    PISTOL,
    {"kind": "armour", "base": "light"},
    {"kind": "close-weapon", "base": "small-deadly"},
]
KILLS = {"kind": "kill", "hit_dice": 2, "count": 6}
WRITE_UP = """[[Ace]] and [[Bolt]] met [[{person}]] at the docks, to talk about [[{job}]].

The talk went **badly**. Six guards came out of the customs shed, and the crew left by the roof
with a crate that may belong to [[The Syndicate]]. Nobody has opened it yet."""


class Visit(NamedTuple):
    path: str
    form: dict | None = None
    is_live: bool = False
    """htmx sends it, for a preview."""

    @property
    def headers(self):
        return {"HX-Request": "true"} if self.is_live else {}

    @property
    def body(self):
        return self.form if self.is_live or not self.form else self.form | {"once": token_hex()}

    @property
    def status(self):
        return 302 if self.form and not self.is_live else 200


def counted(client, visit):
    """The answer, and its queries. Beginning and ending a transaction are not among them."""
    ask = client.post if visit.form else client.get
    reset_queries()
    with CaptureQueriesContext(connection) as asked:
        response = ask(visit.path, visit.body, headers=visit.headers)
    verbs = "SELECT", "INSERT", "UPDATE", "DELETE"
    return response, sum(each["sql"].startswith(verbs) for each in asked)


class Usual(Table):
    """Eight players with a character and 15 items each, and a ship on a loan, on shore leave.

    Its notes, contacts, jobs and clocks grow with its sessions.
    """

    def __init__(self, settled, prefix=""):
        self.source = Random(1)
        super().__init__(prefix=prefix)
        others = [self.recruit(f"Hand {n}", self.join(f"hand{n}")) for n in range(6)]
        self.crew = [self.ace, self.bolt, *others]
        gear = cycle(GEAR)
        for each in self.crew:
            self.grant(each, 100_000)
            for goods in (*KIT, *islice(gear, 12)):
                self.buy(each, goods)
        self.faction = contacts.add(name="The Syndicate", kind=Subject.FACTION, by=self.gm)
        self.job = None
        for _ in range(settled):
            with transaction.atomic():  # One for all of them would slow PostgreSQL to a crawl.
                self.close(self.game_night())
        self.grant(None, 200)
        loans.buy_on_loan(buyer=None, goods=FIGHTER, by=self.gm)
        self.session = self.game_night()
        self.plan(self.crew)

    def recruit(self, name, player=None):
        dice = KeptDice(roller(self.source), rolls := {})
        build = random_characters.random_build(
            self.source.choice(CLASSES), "heroic", Situation(), BOOK, dice
        )
        return characters.create(
            name=name, build=build.as_json(), rolls=rolls, player=player, by=self.gm
        )

    def game_night(self):
        """Everyone is paid, buys something and sells it again."""
        session = self.play(KILLS, loot(2_400), xp_each(200), attending=self.crew)
        for each in self.crew:
            market.sell(item=self.buy(each, ROPE), by=self.gm)
        self.write_up(session.number, session)
        return session

    def write_up(self, number, session=None):
        """Every second session gets a note, every fourth a contact, every fifth a job and a clock.

        With the enemies that carousing makes, 500 sessions then stay within a journal's limit.
        """
        gm = self.gm
        if number % 4 == 1:
            body = "Runs errands for [[The Syndicate]], and owes [[Ace]] a drink."
            self.contact = contacts.add(name=f"Fixer {number}", body=body, by=gm)
            contacts.describe(contact=self.contact, role="Fixer", faction=self.faction, by=gm)
        if number % 5 == 1:
            if self.job:
                jobs.edit(job=self.job, state=JobState.DONE, by=gm)
            body = f"[[{self.contact}]] wants a crate moved, with no questions asked."
            self.job = jobs.add(title=f"Run {number}", body=body, patron=self.contact, by=gm)
            clock = {"name": f"Customs close in on run {number}", "note": self.job.note}
            clocks.add(segments=8, per_shore_leave=2, by=gm, **clock)
        if number % 2 == 1:
            body = WRITE_UP.format(person=self.contact, job=self.job)
            notes.write(title=f"Night {number}", body=body, session=session, by=self.ann)

    def visits(self, buyer):
        ware = self.url("ware", *PISTOL.values())
        order = {"buyer": buyer.pk, "quantity": 1}
        order["terms"] = Shop(self.campaign).market.version
        return {
            "live quote": Visit(ware, order, is_live=True),
            "campaign home": Visit(self.url("campaign")),
            "character sheet": Visit(buyer.get_absolute_url()),
            "shop": Visit(self.url("shop")),
            "purchase": Visit(ware, order),
        }

    def table_visits(self):
        """The larger pages of a game night. The last is the GM's."""
        return {
            "ship": Visit(self.campaign.ships.get().get_absolute_url()),
            "port": Visit(self.url("machinations:port")),
            "GM screen": Visit(self.url("screen")),
        }

    def brawl(self):
        """Start a fight of the whole crew against six."""
        fight = tracker.prepare(kind=Fight, name="Brawl", by=self.gm)
        enemies = {"block": "security-guard", "count": 6}
        tracker.make_move(combat=fight, move="add-enemies", answers=enemies, by=self.gm)
        tracker.make_move(combat=fight, move="start", by=self.gm)
        return fight

    def end_of_turn(self, fight):
        """The request that ends the turn of whoever is up now."""
        fight.refresh_from_db()
        return Visit(self.url("move", fight, fight.state["turn"][0], "end-turn"), {"confirm": "on"})

    def queries(self, name):
        self.grant(self.ace, 100)
        visit = self.visits(self.ace)[name]
        response, queries = counted(browser_of(self.ann), visit)
        assert response.status_code == visit.status
        return queries

    def tour(self, member):
        """The queries and bytes of one page of each kind that links lead to, by route.

        Notes share one route, so the newest of each kind is listed by its kind too.
        """
        client = browser_of(member)
        waiting = [self.url("campaign")]
        found = {}
        for path in waiting:
            if (route := resolve(path).route) not in found and not re.search("export|csv", route):
                response, queries = counted(client, Visit(path))
                found[route] = queries, len(response.content)
                if response["Content-Type"].startswith("text/html"):
                    waiting += re.findall(r'href="(/campaigns/[^"?#]*)', response.text)
        for kind, note in {each.kind: each for each in self.campaign.notes.seen_by(member)}.items():
            response, queries = counted(client, Visit(note.get_absolute_url()))
            found[f"a note on a {kind}"] = queries, len(response.content)
        return found
