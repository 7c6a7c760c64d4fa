"""Experimental Tech. The crew's ranks are one pool, which anyone with a rank can share out."""

from collections import Counter
from typing import NamedTuple

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.crews.lock import locked
from campaign.crews.models import Campaign, Member
from campaign.crews.news import announce
from campaign.games.machinations.services.sheet_actions import sheet_of
from campaign.market.models import LOCKER, Item
from rules.errors import Conflict, Invalid
from rules.machinations.equipment.experimental_tech import SKILL, SOURCE, possible_boosts
from rules.machinations.equipment.goods import Goods


class Spot(NamedTuple):
    """Somewhere that boosts can go."""

    item: Item
    key: str
    label: str

    def __str__(self) -> str:
        return f"{self.thing}: {self.label}"

    @property
    def thing(self) -> str:
        return f"{self.item} ({self.item.holder or LOCKER})"

    @property
    def boosts(self) -> int:
        return int(self.item.wear.get(self.key, 0)) * self.item.quantity


def spots(campaign: Campaign) -> dict[str, Spot]:
    items = campaign.items.filter(wrecked=False).exclude(goods={}).select_related("holder")
    return {
        f"{item.pk}/{key}": Spot(item, key, label)
        for item in items
        for key, label in possible_boosts(Goods.model_validate(item.goods)).items()
    }


def pool(campaign: Campaign) -> int:
    return sum(sheet_of(each).rank(SKILL) for each in campaign.characters.active().with_sheets())


def retune(*, tuner: Character, add: str, remove: str, by: Member) -> str:
    """Put a boost on, take one off, or both. Each is a key of `spots`."""
    with locked(by.campaign, tuner) as campaign:
        tuner.require_control(by)
        if not (by.is_gm or (tuner.is_active and sheet_of(tuner).rank(SKILL))):
            raise Conflict(f"That takes a rank in {SOURCE}.")
        health.require_free(tuner, by)
        if add == remove:
            raise Invalid("Choose a boost to put on, or another to take off.")
        found = spots(campaign)
        said = []
        for key, change in ((remove, -1), (add, +1)):
            if not key:
                continue
            if not (spot := found.get(key)) or spot.boosts + change < 0:
                raise Conflict("That kit has changed. Choose again.")
            health.require_out_of_the_fight(spot.item, by)
            spot.item.wear = dict(Counter(spot.item.wear) + Counter({spot.key: change}))
            spot.item.save()
            said.append(f"{'Boosted' if change > 0 else 'Took a boost off'} {spot}.")
        if add and (used := sum(each.boosts for each in found.values())) > (most := pool(campaign)):
            raise Conflict(
                f"That makes {used} boosts, and the crew can keep up {most}. Take one off."
            )
        return announce(" ".join(said), by)
