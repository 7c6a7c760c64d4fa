"""Running a ship or a vehicle. Any member can work aboard one, whoever owns it."""

from collections import Counter
from typing import Any

from campaign.characters.models import Character, Gauge
from campaign.characters.services.health import require_free, require_out_of_the_fight
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import announce
from campaign.games.machinations.models import Retainer, Station
from campaign.ledger.models import Kind
from campaign.market.models import Item
from campaign.market.services.purses import require_no_spare, require_payer, spend
from campaign.market.services.shop import Shop, require_price
from rules.errors import Conflict
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.equipment.craft import DESTROYED, CraftSheet
from rules.machinations.equipment.goods import Goods

KINDS = ("ship", "vehicle")
MOST_STATIONS = 100


def is_craft(item: Item) -> bool:
    return item.goods.get("kind") in KINDS


def sheet_of(item: Item) -> CraftSheet:
    return CraftSheet(Goods.model_validate(item.goods), item.wear)


def hull_of(item: Item) -> Gauge:
    most = sheet_of(item).hit_points.value
    current = max(DESTROYED, most - item.wear.get(HIT_POINTS, 0))
    return Gauge(HIT_POINTS, "Hit Points", current, most, DESTROYED)


def change_hit_points(*, item: Item, change: int, by: Member) -> None:
    with locked(by.campaign, item):
        require_out_of_the_fight(item, by)
        hull = hull_of(item)
        if item.wrecked and not by.is_gm:
            raise Conflict(f"{item} is a wreck. Only the GM can bring it back.")
        current = min(hull.maximum, max(hull.minimum, hull.current + change))
        item.wear = dict(+Counter(item.wear | {HIT_POINTS: hull.maximum - current}))
        item.wrecked = current == DESTROYED
        item.save()


def repair_price(shop: Shop, item: Item) -> int:
    """Of one hit point."""
    return shop.quote({"kind": "repair", "base": item.goods["base"]}).price.value


def repair(
    *, item: Item, points: int, payer: Character | None, by: Member, at_most: int | None = None
) -> str:
    """Pay the yard to mend hit points. `at_most` is the price of one that the payer saw."""
    with locked(by.campaign, item, payer) as campaign:
        require_payer(payer, by)
        if item.holder != payer:
            require_no_spare(payer, by)
        require_out_of_the_fight(item, by)
        (shop := Shop(campaign)).require_open()
        hull = hull_of(item)
        if item.wrecked:
            raise Conflict(f"There is not enough left of {item} to repair.")
        if points > (damage := hull.maximum - hull.current):
            raise Conflict(f"{item} has only {damage} damage.")
        require_price(campaign, repair_price(shop, item), at_most)
        price = points * repair_price(shop, item)
        spend(payer, price, Kind.PURCHASE, f"Bought repairs to {item}", by)
        change_hit_points(item=item, change=points, by=by)
        return announce(f"{item} had {points} HP repaired for {campaign.money(price)}.", by)


def put_right(*, item: Item, scar: str, by: Member) -> str:
    """Be rid of a critical. The book puts no price on that, so any cost is the GM's to name."""
    with locked(by.campaign, item):
        require_out_of_the_fight(item, by)
        if not (fixed := sheet_of(item).criticals.get(scar)):
            raise Conflict(f"{item} does not have that damage.")
        del item.wear[scar]
        item.save()
        return announce(f"Put right on {item}: {fixed.name}.", by)


def assign(*, item: Item, who: Character | Retainer, role: str, by: Member) -> str:
    """Someone holds one station on each craft."""
    with locked(by.campaign, item, who):
        if item.stations.count() >= MOST_STATIONS:
            raise Conflict(f"A craft has at most {MOST_STATIONS} stations.")
        seat: dict[str, Any] = {"character" if isinstance(who, Character) else "retainer": who}
        item.stations.update_or_create(defaults={"role": role}, **seat)
        return f"{who} takes the {role} station."


def relieve(*, station: Station, by: Member) -> None:
    with locked(by.campaign, station):
        station.delete()


def load(*, cargo: Item, aboard: Item | None, by: Member) -> str:
    """Put something in a hold, or take it out. It stays its holder's."""
    with locked(by.campaign, cargo, aboard):
        cargo.require_control(by)
        cargo.require_at_hand()
        require_free(cargo.holder, by)
        require_out_of_the_fight(cargo, by)
        if aboard and is_craft(cargo) and sheet_of(cargo).hull.scale >= sheet_of(aboard).hull.scale:
            raise Conflict("A craft fits only inside one of a larger Scale.")
        cargo.aboard = aboard
        cargo.equipped = False
        cargo.save()
        return f"{cargo} is {'in' if aboard else 'out of'} the hold."
