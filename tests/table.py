"""The group that most tests play with."""

from django.test import Client
from django.urls import reverse
from rest_framework.test import APIClient

from campaign.characters.services import revisions as characters
from campaign.crews.services import membership as crews
from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.ledger.audit import audit
from campaign.ledger.services import crew_purse
from campaign.market.services import grants
from campaign.market.services import trade as market
from campaign.players.services import tokens
from campaign.players.services.accounts import register
from campaign.sessions import tasks
from campaign.sessions.services import planning as sessions
from campaign.sessions.services import reports

PASSWORD = "ray-gun gothic"
ABILITIES = ["charisma", "comeliness", "constitution", "dexterity"]
ABILITIES += ["intelligence", "strength", "wisdom"]
KILLER = {
    "class": "killer",
    "class_save": "toughness",
    "abilities": dict.fromkeys(ABILITIES, 10),
    "hit_rolls": [8],
}
PISTOL = {"kind": "ranged-weapon", "base": "pistol-high-calibre"}  # 100 gp
FIGHTER = {"kind": "ship", "base": "fighter-hopper"}  # 2,000 gp
ROPE = {"kind": "gear", "base": "climbing-rope"}
BUILDS = {
    "machinations": KILLER,
    "nameless": {
        "qualities": dict.fromkeys(["power", "nimbleness", "perception", "intellect", "charm"], 3)
        | {"focus": 2}
    },
    "mother": {
        "abilities": {"accuracy": 2, "intellect": 1, "physique": 2},
        "liabilities": ["slow"],
    },
}


def gp(coins):
    return round(coins * 100)


def loot(amount):
    return {"kind": "loot", "amount": str(amount)}


def xp_each(amount):
    return {"kind": "xp", "amount": amount, "each": True}


def unticked(award):
    """What the page that ends or corrects a session sends to remove a logged award."""
    return {f"logged-{award.pk}-awarded": None}


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def purse(character):
    """In coins, as the database has it now."""
    return fresh(character.purse).balance / 100


def xp(character):
    return fresh(character.xp).balance


def browser_of(person):
    client = Client()
    client.force_login(getattr(person, "user", person))
    return client


def api_of(person):
    key = tokens.issue(player=getattr(person, "user", person), name="test")
    client = APIClient(headers={"Authorization": f"Token {key}"})
    client.default_format = "json"
    return client


def said(response):
    """A page's text, or the messages that a redirect carries."""
    if response.status_code == 302:
        return " ".join(map(str, response.wsgi_request._messages))
    return response.text.replace("&#x27;", "'")


class Table:
    """A GM, and two players with a level 1 Killer and 750 gp each: Ann's Ace and Bob's Bolt.

    In another game they have its plain build: 23 DP and 300 GC, or else no XP at all.
    """

    def __init__(self, game="machinations", prefix=""):
        self.prefix = prefix  # Of usernames, so that one site can hold many tables.
        self.gm = start_campaign(name="Test Flight", game=game, user=self.person("gm"))
        self.campaign = self.gm.campaign
        self.invitation = crews.invite(by=self.gm)
        self.ann, self.bob = self.join("ann"), self.join("bob")
        self.ace, self.bolt = self.recruit("Ace", self.ann), self.recruit("Bolt", self.bob)

    def person(self, name):
        return register(username=self.prefix + name, password=PASSWORD)

    def join(self, name):
        return crews.join(invitation=self.invitation, user=self.person(name))

    def recruit(self, name, player=None, **build):
        build = BUILDS[self.campaign.game] | build
        return characters.create(name=name, build=build, player=player, by=self.gm)

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.pk, *(getattr(a, "pk", a) for a in args)])

    def buy(self, character, goods=PISTOL, **more):
        return market.buy(buyer=character, goods=goods, by=self.gm, **more)

    def grant(self, to, coins=0, xp=0):
        grants.grant(to=to, money=gp(coins), xp=xp, reason="A test", by=self.gm)

    @property
    def crew_purse(self):
        return crew_purse(self.campaign).balance / 100

    @property
    def is_balanced(self):
        return not list(audit(self.campaign))

    def plan(self, attending=None):
        attending = [self.ace, self.bolt] if attending is None else attending
        return sessions.plan(title="A Heist", attending=attending, by=self.gm)

    def open(self, attending=None):
        sessions.open_session(session=(session := self.plan(attending)), by=self.gm)
        return session

    def end(self, session, *awards, deadline=None, continued=False, **report):
        ending = {"hours": 0} if self.campaign.game == "machinations" else {}
        report = reports.Report(**{"ending": ending, "add": awards} | report)
        reports.end(
            session=session,
            report=report,
            shore_leave_ends=deadline,
            continued=continued,
            by=self.gm,
        )
        return self.work(session)

    def play(self, *awards, attending=None, **ending):
        """A whole session, up to the start of its shore leave."""
        return self.end(self.open(attending), *awards, **ending)

    def correct(self, session, **report):
        reports.correct(session=session, report=reports.Report(**report), by=self.gm)

    def close(self, session):
        sessions.request_closing(session=session, by=self.gm)
        return self.work(session)

    def work(self, session):
        """Do what the worker would."""
        tasks.advance(session.pk)
        session.refresh_from_db()
        return session
