"""A campaign whose shore leave is about to close. The benchmark closes a thousand of them."""

from campaign.games.machinations.services import downtime
from campaign.market.services import standing_orders
from tests.table import ROPE, Table, loot

PLANS = ["ask-around", "gamble", "perform", "tinker"]


class Ashore(Table):
    """Four characters, each with a standing order, a plan for downtime, and loot to lose."""

    def __init__(self, prefix=""):
        super().__init__(prefix=prefix)
        others = [self.recruit("Cog", self.ann), self.recruit("Dot", self.bob)]
        self.crew = [self.ace, self.bolt, *others]
        kills = {"kind": "kill", "hit_dice": 2, "count": 6}
        self.session = self.play(kills, loot(1_200), attending=self.crew)
        for each, plan in zip(self.crew, PLANS, strict=True):
            standing_orders.place_purchase(owner=each, goods=ROPE, by=each.player)
            downtime.choose(character=each, action=plan, by=each.player)
