"""Whatever a group does, in whatever order, no money is made or lost."""

from contextlib import suppress
from random import Random

import pytest

from campaign.errors import Conflict
from campaign.ledger.models import Kind, Owner
from campaign.market import inventory, purses
from campaign.market import services as market
from campaign.sessions import farewells, leave
from campaign.sessions import services as sessions
from rules.errors import Invalid
from tests.table import PISTOL, ROPE, fresh, loot, xp_each


class Group:
    """Each public method tries one thing, which the rules may well refuse."""

    def __init__(self, table, seed):
        self.t, self.gm, self.random = table, table.gm, Random(seed)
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
        goods, count = self.random.choice([PISTOL, ROPE]), self.random.randint(1, 4)
        self.t.buy(self._who(None), goods, quantity=count, crew_pays=self.random.random() < 0.2)

    def sell(self):
        market.sell(quantity=1, **self._item())

    def give_back(self):
        market.give_back(quantity=1, **self._item())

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
        sessions.take_back(session=self._session(), by=self.gm)

    def end(self):
        awards = loot(self._amount() / 100), xp_each(900)
        self.t.end(self._session(), *awards, continued=self.random.random() < 0.2)

    def correct(self):
        session = self._session()
        struck = [self._any(session.awards.all()).pk]
        self.t.correct(session, add=[loot(self._amount() / 100)], strike=struck)

    def close(self):
        self.t.close(self._session())

    def reopen(self):
        leave.reopen(session=self._session(), by=self.gm)

    def die_or_return(self):
        if (who := self._who()).is_active:
            farewells.bid_farewell(character=who, status="dead", heir=self._who(None), by=self.gm)
        else:
            farewells.bring_back(character=who, by=self.gm)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_keeps_the_books_balanced(table, seed):
    group, done = Group(table, seed), set()
    moves = [name for name in vars(Group) if not name.startswith("_")]
    accounts = table.campaign.accounts

    def balances():
        return dict(accounts.values_list("pk", "balance"))

    for move in group.random.choices(moves, k=200):
        before, refused = balances(), True
        with suppress(Conflict, Invalid):
            getattr(group, move)()
            refused = False
            done.add(move)
        assert not refused or balances() == before, f"A refused {move} moved money."
        assert sum(balances().values()) == 0
        assert not accounts.exclude(owner=Owner.OUTSIDE).filter(balance__lt=0)
        assert not table.campaign.characters.filter(status="dead", purse__balance__gt=0)
    assert table.is_balanced
    assert len(done) >= 10
