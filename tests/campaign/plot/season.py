"""A group that plays at random for many sessions, with a GM who accepts everything."""

from contextlib import suppress
from random import Random

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaign.galaxy.services import charting, travelling
from campaign.games.machinations.selectors.downtime import Port
from campaign.games.machinations.services import carousing, downtime, retainers
from campaign.market.services import loans, pawn
from campaign.plot.selectors.votes import candidates, winning_job
from campaign.plot.services import clocks, patrons, planning, threads, votes
from campaign.screen.services import scenes
from campaign.sessions.models import State
from campaign.sessions.services import evaporation
from campaign.sessions.services import planning as sessions
from campaign.starships.services import hold
from campaign.story.services import contacts, jobs, standing
from rules.errors import Conflict, Invalid
from rules.machinations.downtime.actions import ACTIONS
from tests.campaign.addresses import SECRET
from tests.campaign.plot.happenings import (
    a_contact,
    a_fight_with,
    accept_all,
    fight_out,
    waiting,
)
from tests.table import FIGHTER, PISTOL, ROPE, fresh, loot, xp_each

SCHEMES = ["The blockade closes", "The Regent’s coup", "Plague in the low decks", "The strike"]
SHIPS = ["Wren", "The Bad Penny", "Second Wind", "Marigold"]
PROJECTS = ["Build a still", "Decode the black box", "Learn the zither"]


class Season:
    def __init__(self, table, seed):
        self.table = table
        self.gm = gm = table.gm
        self.campaign = table.campaign
        self.dice = Random(seed)
        self.story = []
        self.crew = [table.ace, table.bolt]
        self.has_shore_leave = self.campaign.rules.evaporates
        sector = charting.create_sector(name="Rim", seed="rim", is_sample=True, by=gm)
        hidden, *self.worlds = sector.worlds.all()
        charting.edit(world=hidden, changes={"name": f"{SECRET} World"}, by=gm)
        cabal = a_contact(table, f"The {SECRET} Cabal", -2, kind="faction", secret=True)
        a_contact(table, f"Lady {SECRET}", 2, secret=True)
        jobs.add(title=f"{SECRET} errand", secret=True, state="failed", world=hidden, by=gm)
        clocks.add(name=f"{SECRET} plot", segments=6, per_shore_leave=1, note=cabal.note, by=gm)
        self.factions = [
            contacts.add(name=name, kind="faction", by=gm)
            for name in ("The Red Hands", "Orbital Freight")
        ]

    def maybe(self, chance, step):
        """Take a step, or not. One that is refused changes nothing, as on a page."""
        if self.dice.random() < chance:
            with suppress(Conflict, Invalid, PermissionDenied), transaction.atomic():
                step()

    def any_of(self, rows):
        if not (rows := list(rows)):
            raise Conflict("There is none.")
        return self.dice.choice(rows)

    def play_a_week(self):
        self.maybe(1, lambda: planning.plan_next_session(by=self.gm))
        session = self.campaign.sessions.planned().first() or self.table.plan()
        sessions.open_session(session=session, by=self.gm)
        self.story.append(f"\n== Session {session.number}")
        self.at_the_table(session)
        awards = [xp_each(self.dice.randint(100, 900) if self.has_shore_leave else 6)]
        awards += [loot(self.dice.randint(1, 900))] * self.campaign.has_money
        self.table.end(session, *awards)
        if session.state == State.SHORE_LEAVE:
            self.on_shore_leave(session)
            self.table.close(session)
            self.maybe(0.2, lambda: self.close_again(session))
        self.between_sessions()

    def at_the_table(self, session):
        gm = self.gm
        campaign = self.campaign
        self.maybe(0.5, lambda: travelling.travel(world=self.any_of(self.worlds), by=gm))
        self.maybe(0.9, self.take_the_winner)
        self.maybe(0.8, self.close_a_job)
        self.maybe(0.4, lambda: self.fight(self.any_of(campaign.fights.prepared())))
        name = patrons.roll_person(campaign).name
        self.maybe(0.2, lambda: self.fight(a_fight_with(self.table, name=name)))
        steps = self.dice.choice([-2, -1, 1, 2])
        faction = self.any_of(self.factions)
        self.maybe(0.3, lambda: standing.move(contact=faction, steps=steps, by=gm))
        self.maybe(0.12, self.start_a_clock)
        for scene in campaign.scenes.filter(note__session=session):
            scenes.mark(scene=scene, is_played=self.dice.random() < 0.7, by=gm)

    def take_the_winner(self):
        jobs.take(job=self.any_of(filter(None, [winning_job(self.campaign)])), by=self.table.ann)

    def close_a_job(self):
        job = self.any_of(self.campaign.jobs.kept().filter(state="taken"))
        self.dice.choice([jobs.pay, jobs.pay, jobs.fail])(job=job, by=self.gm)
        self.story.append(f"(“{job}” is {job.state}.)")

    def fight(self, fight):
        out = self.dice.choice(["fled", "surrendered"])
        fight_out(self.table, fight, out)
        self.story.append(f"(In “{fight}”, the enemy {out}.)")

    def start_a_clock(self):
        if self.dice.random() < 0.5:
            owner = {"name": self.any_of(SCHEMES), "note": self.any_of(self.factions).note}
        else:
            owner = {"name": self.any_of(PROJECTS), "character": self.any_of(self.crew)}
        clocks.add(segments=4, per_shore_leave=1, by=self.gm, **owner)

    def on_shore_leave(self, session):
        gm = self.gm
        campaign = self.campaign
        who = self.any_of(self.crew)
        ship = FIGHTER | {"name": SHIPS[campaign.loans.count() % len(SHIPS)]}
        self.maybe(0.15, lambda: loans.buy_on_loan(buyer=who, goods=ship, by=gm))
        self.maybe(0.5, lambda: self.pay_a_loan(who))
        goods = self.any_of([PISTOL, ROPE])
        self.maybe(0.2, lambda: pawn.pawn(item=self.table.buy(who, goods), by=gm))
        self.maybe(0.1, lambda: retainers.hire(employer=who, key="pilot", name="Jeeves", by=gm))
        self.maybe(0.4, lambda: retainers.charge_wages(days=30, by=gm))
        staff = campaign.retainers.all()
        self.maybe(0.4, lambda: retainers.pay(retainer=self.any_of(staff), by=gm))
        self.maybe(0.15, self.smuggle)
        self.maybe(0.2, lambda: hold.hand_over(load=self.any_of(campaign.cargo.all()), by=gm))
        port = Port(campaign, session)
        for each in self.crew:
            self.maybe(0.9, lambda who=each: self.choose_downtime(fresh(who), port))

    def choose_downtime(self, who, port):
        option = port.option(who, self.any_of(ACTIONS))
        target = self.dice.choice([each.pk for each in option.targets] or [None])
        words = self.any_of(PROJECTS)
        action = option.action.key
        downtime.choose(character=who, action=action, target=target, words=words, by=who.player)

    def pay_a_loan(self, who):
        loan = self.any_of(self.campaign.loans.all())
        loans.pay(loan=loan, payer=who, amount=loan.owed, by=self.gm)

    def smuggle(self):
        lot = {"name": "Dream spice", "kilograms": 1000, "is_contraband": True, "overrule": True}
        hold.load_cargo(ship=self.any_of(self.campaign.ships.all()), by=self.gm, **lot)

    def close_again(self, session):
        """Reopening and closing must leave each proposal and each clock as it was."""
        before = self.state_of_the_plot()
        evaporation.reopen(session=session, by=self.gm)
        self.table.close(session)
        assert self.state_of_the_plot() == before

    def state_of_the_plot(self):
        campaign = self.campaign
        return [*campaign.consequences.values()], [*campaign.clocks.values()]

    def between_sessions(self):
        gm = self.gm
        campaign = self.campaign
        threads.review(campaign)
        self.proposed = waiting(self.table)
        self.story += map(str, campaign.downtimes.filter(verdict="waiting"))
        accept_all(self.table)
        for each in map(fresh, self.proposed):
            words = each.words
            self.story.append(f"{words.title} [{each.thread.kind} {each.stage}: {each.thread}]")
            self.story += [f"    {words.text}", f"    News: {words.news}"]
        for result in campaign.carousing_results.filter(verdict="waiting"):
            carousing.accept(result=result, by=gm)
        hooks = campaign.story_hooks.all()
        self.maybe(0.3, lambda: carousing.resolve_hook(hook=self.any_of(hooks), by=gm))
        self.maybe(0.6, lambda: patrons.keep(patron=patrons.roll(campaign), secret=False, by=gm))
        for player in (self.table.ann, self.table.bob):
            self.maybe(0.8, lambda by=player: self.vote(by))

    def vote(self, by):
        votes.vote(job=self.any_of(candidates(self.campaign)), by=by)
