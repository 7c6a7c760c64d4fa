"""Where Experimental Tech can put its boosts, and how many the crew has."""

from typing import NamedTuple

from campaign.crews.models import Campaign
from campaign.games.machinations.selectors.sheets import sheet_of
from campaign.market.models import LOCKER, Item
from campaign.starships.goods import read_goods
from rules.machinations.equipment.experimental_tech import SKILL, possible_boosts


class BoostSlot(NamedTuple):
    """One figure of one item that boosts can raise."""

    item: Item
    key: str
    label: str

    def __str__(self) -> str:
        return f"{self.thing}: {self.label}"

    @property
    def thing(self) -> str:
        """The item's name, followed by who holds it."""
        return f"{self.item} ({self.item.holder or LOCKER})"

    @property
    def boosts(self) -> int:
        """How many it uses, which is one for each thing in the stack."""
        return int(self.item.wear.get(self.key, 0)) * self.item.quantity


def boost_slots(campaign: Campaign) -> dict[str, BoostSlot]:
    """Return every slot in the campaign's items, by its key in the form."""
    items = campaign.items.filter(wrecked=False).exclude(goods={}).select_related("holder")
    return {
        f"{item.pk}/{key}": BoostSlot(item, key, label)
        for item in items
        for key, label in possible_boosts(read_goods(campaign, item.goods)).items()
    }


def most_boosts(campaign: Campaign) -> int:
    """Return how many boosts the crew can keep up: one for each rank that it has."""
    return sum(sheet_of(each).rank(SKILL) for each in campaign.characters.active().with_sheets())
