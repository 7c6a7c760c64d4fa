"""Reading the goods of a Machinations campaign, such as a ship's design."""

from campaign.crews.models import Campaign
from rules.machinations.equipment.goods import Goods
from rules.machinations.game import Machinations
from rules.parsing import Json


def read_goods(campaign: Campaign, data: Json) -> Goods:
    """Return goods that are made of the campaign's wares, or raise `Invalid`."""
    game = campaign.rules
    assert isinstance(game, Machinations)
    return Goods.read(data, game.content.wares)
