"""Damage to a ship outside a fight, and repairs."""

from collections import Counter

from campaign.characters.models import Character
from campaign.characters.services.health import require_out_of_the_fight
from campaign.crews.lock import locked
from campaign.crews.models import Activity, Member
from campaign.crews.news import log
from campaign.ledger.models import Kind
from campaign.market.services.purses import require_not_a_spare_character, require_payer, spend
from campaign.market.services.shop import Shop, require_price
from campaign.starships.models import LogLine, Ship
from campaign.starships.services.log import record
from rules.errors import Conflict
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.equipment.craft import DESTROYED
from rules.parsing import Json


def change_hit_points(*, ship: Ship, change: int, by: Member) -> None:
    """Damage or mend a craft. At the minimum it is a wreck, which only a GM can undo."""
    with locked(by.campaign, ship):
        require_out_of_the_fight(ship, by)
        if ship.item.wrecked and not by.is_gm:
            raise Conflict(f"{ship} is a wreck. Only the GM can bring it back.")
        before = ship.hull.current
        _change_hit_points(ship, change)
        if ship.hull.current != before:
            _log_hit_points(ship, LogLine.Kind.DAMAGE if change < 0 else LogLine.Kind.REPAIR, by)


def _log_hit_points(ship: Ship, kind: LogLine.Kind, by: Member) -> None:
    """Log hit points that were changed by hand. A run of taps makes one line."""
    opening = "Damaged" if kind == LogLine.Kind.DAMAGE else "Patched up"
    last = ship.log.first()
    if last and last.text.startswith(f"{opening}:") and last.kind == kind and last.is_recent:
        last.delete()
    now = "it is a wreck" if ship.item.wrecked else f"{ship.hull.current} of {ship.hull.maximum} HP"
    record(ship, kind, f"{opening}: {now}.", by)


def _change_hit_points(ship: Ship, change: int) -> None:
    hull = ship.hull
    item = ship.item
    current = min(hull.maximum, max(hull.minimum, hull.current + change))
    item.wear = dict(+Counter(item.wear | {HIT_POINTS: hull.maximum - current}))
    item.wrecked = current == DESTROYED
    item.save()


def patch(*, ship: Ship, worth: int, by: Member) -> int:
    """Mend the hit points that this much would buy at list price, and return how many.

    What falls short of another is kept as the ship's `repair_credit`, if there is another to mend.
    """
    with locked(by.campaign, ship) as campaign:
        one_point = Shop(campaign).describe(_one_repair(ship)).price.value
        damage = ship.hull.maximum - ship.hull.current
        points, left = divmod(min(ship.repair_credit + worth, damage * one_point), one_point)
        ship.repair_credit = left
        ship.save()
        change_hit_points(ship=ship, change=points, by=by)
        return points


def _one_repair(ship: Ship) -> Json:
    return {"kind": "repair", "base": ship.item.goods["base"]}


def repair_price(shop: Shop, ship: Ship) -> int:
    """Return the price of repairing one of a craft's hit points."""
    return shop.quote(_one_repair(ship)).price.value


def repair(
    *, ship: Ship, points: int, payer: Character | None, by: Member, at_most: int | None = None
) -> Activity:
    """Pay the yard to mend hit points. `at_most` is the price of one that the payer saw."""
    with locked(by.campaign, ship, payer) as campaign:
        require_payer(payer, by)
        if ship.item.holder != payer:
            require_not_a_spare_character(payer, by)
        require_out_of_the_fight(ship, by)
        shop = Shop(campaign)
        shop.require_open()
        if ship.item.wrecked:
            raise Conflict(f"There is not enough left of {ship} to repair.")
        damage = ship.hull.maximum - ship.hull.current
        if points > damage:
            raise Conflict(f"{ship} has only {damage} damage.")
        require_price(campaign, repair_price(shop, ship), at_most)
        price = points * repair_price(shop, ship)
        credit = min(ship.repair_credit, price)
        ship.repair_credit -= credit
        ship.save()
        if price := price - credit:
            spend(payer, price, Kind.PURCHASE, f"Bought repairs to {ship}", by)
        _change_hit_points(ship, points)
        done = f"{points} HP repaired for {campaign.money(price)}"
        record(ship, LogLine.Kind.REPAIR, f"In the yard: {done}.", by)
        return log(campaign, f"{ship} had {done}.", by)


def fix_critical(*, ship: Ship, critical: str, by: Member) -> Activity:
    """Clear a craft's critical. The book has no price for it, so the GM names any cost."""
    with locked(by.campaign, ship):
        require_out_of_the_fight(ship, by)
        if not (fixed := ship.sheet.criticals.get(critical)):
            raise Conflict(f"{ship} does not have that damage.")
        del ship.item.wear[critical]
        ship.item.save()
        record(ship, LogLine.Kind.REPAIR, f"Repaired: {fixed.name}.", by)
        return log(by.campaign, f"Repaired on {ship}: {fixed.name}.", by)
