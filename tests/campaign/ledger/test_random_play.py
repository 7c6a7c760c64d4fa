"""Whatever a group does, in whatever order, no money is made or lost."""

from contextlib import suppress
from random import Random

import pytest
from django.db import transaction

from campaign.characters import selectors
from campaign.crews.models import Campaign
from campaign.games.machinations.services import businesses, carousing, lifestyles, retainers
from campaign.ledger.models import Kind, Owner
from campaign.market.services import (
    funds,
    grants,
    inventory,
    loans,
    pawn,
    purses,
    running_the_shop,
    shop,
    standing_orders,
    upgrades,
)
from campaign.market.services import trade as market
from campaign.sessions.services import departures, evaporation, selling_treasure
from campaign.sessions.services import planning as sessions
from campaign.starships.services import damage
from rules.dice import roller
from rules.errors import Conflict, Invalid
from tests.table import FIGHTER, PISTOL, ROPE, fresh, loot, xp_each


class Group:
    """Each public method tries one thing, which the rules may well refuse."""

    def __init__(self, table, seed):
        self.t = table
        self.gm = table.gm
        self.random = Random(seed)
        self.crew = [table.ace, table.bolt, table.recruit("Cog")]

    def _who(self, *others):
        who = self.random.choice([*self.crew, *others])
        return who and fresh(who)

    def _any(self, rows):
        return self.random.choice(list(rows) or self._nothing())

    def _nothing(self):
        raise Conflict

    def _amount(self):
        return self.random.randint(1, 90_000)

    def _item(self):
        return {"item": self._any(self.t.campaign.items.order_by("pk")), "by": self.gm}

    def _session(self):
        return self._any(self.t.campaign.sessions.played()[:1])

    def buy(self):
        goods = self.random.choice([PISTOL, ROPE])
        count = self.random.randint(1, 4)
        self.t.buy(self._who(None), goods, quantity=count, crew_pays=self.random.random() < 0.2)

    def sell(self):
        market.sell(quantity=1, **self._item())

    def give_back(self):
        market.return_purchase(quantity=1, **self._item())

    def hand_on(self):
        inventory.give(to=self._who(None), quantity=1, **self._item())

    def give(self):
        purses.give(giver=self._who(None), to=self._who(None), amount=self._amount(), by=self.gm)

    def undo_gift(self):
        gift = self._any(self.t.campaign.transfers.filter(kind=Kind.GIFT))
        purses.undo_gift(gift=gift, by=self.gm)

    def grant(self):
        self.t.grant(self._who(None), coins=self.random.randint(-300, 500))

    def open(self):
        self.t.open([who for who in map(fresh, self.crew) if who.is_active])

    def take_back(self):
        sessions.undo_opening(session=self._session(), by=self.gm)

    def end(self):
        awards = loot(self._amount() / 100), xp_each(900)
        continued, loans_first = (self.random.random() < odds for odds in (0.2, 0.5))
        self.t.end(self._session(), *awards, continued=continued, loans_first=loans_first)

    def correct(self):
        session = self._session()
        struck = [self._any(session.awards.all()).pk]
        self.t.correct(session, add=[loot(self._amount() / 100)], strike=struck)

    def close(self):
        self.t.close(self._session())

    def reopen(self):
        evaporation.reopen(session=self._session(), by=self.gm)

    def finance(self):
        loans.buy_on_loan(buyer=self._who(None), goods=FIGHTER, by=self.gm)

    def pay_loan(self):
        loan = self._any(self.t.campaign.loans.all())
        loans.pay(loan=loan, payer=self._who(None), amount=self._amount(), by=self.gm)

    def repossess(self):
        loans.repossess(loan=self._any(self.t.campaign.loans.all()), by=self.gm)

    def chip_in(self):
        goods = self.random.choice([PISTOL, FIGHTER])
        funds.start(buyer=None, goods=goods, on_loan=goods == FIGHTER, by=self.gm)
        for _ in range(3):
            fund = self.t.campaign.funds.last()
            amount = self._amount() // 4
            funds.pledge(fund=fund, payer=self._who(None), amount=amount, by=self.gm)
        funds.complete(fund=fund, by=self.gm)

    def upgrade(self):
        upgrades.upgrade(
            goods=PISTOL | {"options": {"long-range": self.random.randint(0, 3)}}, **self._item()
        )

    def pawn_or_redeem(self):
        what = self._item()
        (pawn.redeem if what["item"].pawned_for else pawn.pawn)(**what)

    def order(self):
        loan = self._any(self.t.campaign.loans.all())
        kind = self.random.choice(["buy", "instalment", "rest", "wages", "lifestyle"])
        owner = self._who(None)
        purchase = {"goods": PISTOL, "limit": 100_00, "recipient": owner}
        details = {"loan": loan} if kind in ("instalment", "rest") else purchase
        standing_orders.place(owner=owner, kind=kind, label=kind, by=self.gm, **details)

    def reprice(self):
        running_the_shop.set_terms(
            is_open=True, level=self.random.choice([33, 100, 150]), hidden=[], by=self.gm
        )

    def implant(self):
        self.t.buy(self._who(), {"kind": "cybernetic", "base": "foot-hand"})

    def repair(self):
        ship = self._any(self.t.campaign.items.exclude(loan=None))
        damage.change_hit_points(ship=ship.ship, change=-2, by=self.gm)
        damage.repair(ship=ship.ship, points=2, payer=self._who(None), by=self.gm)

    def employ(self):
        retainers.hire(
            employer=self._who(None), key=self.random.choice(["accountant", "medic"]), by=self.gm
        )
        retainers.charge_wages(days=1, by=self.gm)

    def invest(self):
        with transaction.atomic():
            self.t.grant(who := self._who(), coins=5000)
            businesses.start(owner=who, name="Bar", by=self.gm)

    def pay_rent(self):
        lifestyles.pay_ahead(character=self._who(), by=self.gm)

    def fence(self):
        gem = grants.grant_item(to=None, name="Gem", treasure=True, reason="x", by=self.gm)
        selling_treasure.fence(item=gem, amount=self._amount(), by=self.gm)

    def face_the_morning(self):
        if hook := self.t.campaign.story_hooks.first():
            (carousing.pay_debt if hook.owed else carousing.resolve_hook)(hook=hook, by=self.gm)
        else:
            carousing.accept(
                result=self._any(self.t.campaign.carousing_results.filter(verdict="waiting")),
                by=self.gm,
            )

    def die_or_return(self):
        if (who := self._who()).is_active:
            departures.record_departure(
                character=who, status="dead", heir=self._who(None), by=self.gm
            )
        else:
            departures.bring_back(character=who, by=self.gm)


MOVES = [name for name in vars(Group) if not name.startswith("_")]


def play_at_random(table, seed, monkeypatch):
    group = Group(table, seed)
    done = set()
    for module in (shop, businesses, selectors):
        monkeypatch.setattr(module, "app_dice", roller(group.random))
    Campaign.objects.update(house_rules=["lifestyles"])
    accounts = table.campaign.accounts

    def balances():
        return dict(accounts.values_list("pk", "balance"))

    for move in group.random.choices(MOVES, k=300):
        before = balances()
        refused = True
        with suppress(Conflict, Invalid):
            getattr(group, move)()
            refused = False
            done.add(move)
        assert not refused or balances() == before, f"A refused {move} moved money."
        assert sum(balances().values()) == 0
        assert not accounts.exclude(owner=Owner.OUTSIDE).filter(balance__lt=0)
        for dead in table.campaign.characters.filter(status="dead"):
            assert dead.purse.balance <= (0 if dead.has_played else 750_00)  # Its starting cash.
    assert table.is_balanced
    assert all(0 <= loan.paid <= loan.total for loan in table.campaign.loans.all())
    return done


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_random_play_of_every_kind_keeps_the_books_balanced(table, monkeypatch):
    done = set()
    for seed in range(4):
        with transaction.atomic():
            done |= play_at_random(table, seed, monkeypatch)
            transaction.set_rollback(True)
    assert done == set(MOVES)
