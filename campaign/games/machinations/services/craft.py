"""Running a ship or a vehicle. Any member can work aboard one, whoever owns it."""

from collections import Counter
from typing import Any

from campaign.characters.models import Character
from campaign.characters.services.health import require_free_to_act, require_out_of_the_fight
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log
from campaign.games.machinations.models import Retainer, Station
from campaign.games.machinations.selectors.craft import (
    craft_sheet_of,
    hull_of,
    is_craft,
    repair_price,
)
from campaign.ledger.models import Kind
from campaign.market.models import Item
from campaign.market.services.purses import require_not_a_spare_character, require_payer, spend
from campaign.market.services.shop import Shop, require_price
from rules.errors import Conflict
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.equipment.craft import DESTROYED

MOST_STATIONS = 100


def change_hit_points(*, item: Item, change: int, by: Member) -> None:
    """Damage or mend a craft. At the minimum it is a wreck, which only a GM can undo."""
    with locked(by.campaign, item):
        require_out_of_the_fight(item, by)
        hull = hull_of(item)
        if item.wrecked and not by.is_gm:
            raise Conflict(f"{item} is a wreck. Only the GM can bring it back.")
        current = min(hull.maximum, max(hull.minimum, hull.current + change))
        item.wear = dict(+Counter(item.wear | {HIT_POINTS: hull.maximum - current}))
        item.wrecked = current == DESTROYED
        item.save()


def repair(
    *, item: Item, points: int, payer: Character | None, by: Member, at_most: int | None = None
) -> Activity:
    """Pay the yard to mend hit points. `at_most` is the price of one that the payer saw."""
    with locked(by.campaign, item, payer) as campaign:
        require_payer(payer, by)
        if item.holder != payer:
            require_not_a_spare_character(payer, by)
        require_out_of_the_fight(item, by)
        shop = Shop(campaign)
        shop.require_open()
        hull = hull_of(item)
        if item.wrecked:
            raise Conflict(f"There is not enough left of {item} to repair.")
        damage = hull.maximum - hull.current
        if points > damage:
            raise Conflict(f"{item} has only {damage} damage.")
        require_price(campaign, repair_price(shop, item), at_most)
        price = points * repair_price(shop, item)
        spend(payer, price, Kind.PURCHASE, f"Bought repairs to {item}", by)
        change_hit_points(item=item, change=points, by=by)
        return log(by.campaign, f"{item} had {points} HP repaired for {campaign.money(price)}.", by)


def fix_critical(*, item: Item, critical: str, by: Member) -> Activity:
    """Clear a craft's critical. The book has no price for it, so the GM names any cost."""
    with locked(by.campaign, item):
        require_out_of_the_fight(item, by)
        if not (fixed := craft_sheet_of(item).criticals.get(critical)):
            raise Conflict(f"{item} does not have that damage.")
        del item.wear[critical]
        item.save()
        return log(by.campaign, f"Put right on {item}: {fixed.name}.", by)


def assign_station(*, item: Item, who: Character | Retainer, role: str, by: Member) -> None:
    """Give a character or a retainer a station, in place of any other on that craft."""
    with locked(by.campaign, item, who):
        if item.stations.count() >= MOST_STATIONS:
            raise Conflict(f"A craft has at most {MOST_STATIONS} stations.")
        seat: dict[str, Any] = {"character" if isinstance(who, Character) else "retainer": who}
        item.stations.update_or_create(defaults={"role": role}, **seat)


def clear_station(*, station: Station, by: Member) -> None:
    """Take whoever mans a station on a craft off it."""
    with locked(by.campaign, station):
        station.delete()


def move_cargo(*, cargo: Item, aboard: Item | None, by: Member) -> None:
    """Put an item in a craft's hold or, with no craft, take it out. It stays its holder's."""
    with locked(by.campaign, cargo, aboard):
        cargo.require_control(by)
        cargo.require_at_hand()
        require_free_to_act(cargo.holder, by)
        require_out_of_the_fight(cargo, by)
        if (
            aboard
            and is_craft(cargo)
            and craft_sheet_of(cargo).hull.scale >= craft_sheet_of(aboard).hull.scale
        ):
            raise Conflict("A craft fits only inside one of a larger Scale.")
        cargo.aboard = aboard
        cargo.equipped = False
        cargo.save()
