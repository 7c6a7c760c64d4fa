"""Loading and unloading a ship."""

from campaign.characters.services.health import require_free_to_act, require_out_of_the_fight
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.market.models import Item
from campaign.starships.models import Ship, is_craft
from rules.errors import Conflict


def stow(*, item: Item, ship: Ship | None, by: Member) -> None:
    """Put an item in a craft's hold or, with no craft, take it out. It stays its holder's."""
    with locked(by.campaign, item, ship):
        item.require_control(by)
        item.require_at_hand()
        require_free_to_act(item.holder, by)
        require_out_of_the_fight(item, by)
        if ship and is_craft(item.goods) and item.ship.sheet.hull.scale >= ship.sheet.hull.scale:
            raise Conflict("A craft fits only inside one of a larger Scale.")
        item.aboard = ship.item if ship else None
        item.equipped = False
        item.save()
