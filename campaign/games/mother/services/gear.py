"""Wear and tear: reloading, spending uses, and breaking (H6, H11, H15)."""

from collections.abc import Callable

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.combat.models import Line
from campaign.combat.services.rolls import log_roll
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.games.mother.selectors.sheets import sheet_of
from campaign.market.models import Item
from campaign.market.services import inventory
from rules.dice import Roller
from rules.errors import Conflict
from rules.mother import attack_rolls
from rules.mother.ammunition import REFILL
from rules.mother.kit import CarriedItem
from rules.mother.rolls import BOOST
from rules.mother.weapons_and_equipment import Weapon
from rules.parsing import Json


def save_wear(character: Character, thing: CarriedItem, wear: Json) -> str:
    """Save a thing's new wear, and return words to log if it broke. Call inside locked()."""
    item = character.campaign.items.get(pk=thing.held.id)
    item.wear = {key: count for key, count in wear.items() if count}
    is_broken = CarriedItem(thing.held._replace(wear=wear), thing.content).is_broken
    if is_broken:
        item.equipped = False
    item.save()
    if is_broken and thing.key == BOOST:
        inventory.take(item, 1)
        return f" {item.name} has worn off."
    return f" {item.name} has broken." if is_broken else ""


def _reload(character: Character, thing: CarriedItem, roll: Roller) -> str:
    """Refill a thing from a spare that is carried, and return the words to log."""
    if not thing.is_spent:
        raise Conflict(f"{thing.held.name} has nothing to reload.")
    if not (spares := sheet_of(character).kit.reloads(thing)):
        is_gun = isinstance(thing.ware, Weapon)
        raise Conflict(f"{character} has no {'spare magazine for it' if is_gun else REFILL.name}.")
    inventory.take(character.items.get(pk=spares[0].held.id), 1)
    # It stays marked as used, so that it cannot go back to the shop as new.
    save_wear(character, thing, thing.held.wear | dict.fromkeys(thing.capacities, 0) | {"used": 1})
    return f"{character} reloaded {thing.held.name}."


def _use(character: Character, thing: CarriedItem, roll: Roller) -> str:
    """Spend one of a thing's uses, and return the words to log."""
    if not thing.uses_left:
        raise Conflict(f"{thing.held.name} has no uses left.")
    said = f"{character} spent a use of {thing.held.name}."
    return said + save_wear(character, thing, thing.wear_plus("uses", 1))


def _fire_turret(character: Character, thing: CarriedItem, roll: Roller) -> str:
    """Roll a turret's volley, spend its rounds, and return the words to log."""
    blow = attack_rolls.roll_volley(thing, roll)
    save_wear(character, thing, thing.wear_plus(thing.key, blow.rounds))
    return f"{character}'s {thing.held.name} fired: {blow.story}"


def damage_machine(
    character: Character, thing: CarriedItem, amount: int, kind: str, roll: Roller
) -> str:
    """Damage a turret or an Exo-Suit, and return the words to log. Call inside locked()."""
    if not thing.endurance_left:
        raise Conflict(f"{thing.held.name} has no endurance to lose.")
    amount = attack_rolls.damage_to_machine(thing, amount, kind, roll)
    said = f"{character}'s {thing.held.name} took {amount} {kind} damage."
    return said + save_wear(character, thing, thing.wear_plus("damage", amount))


ACTIONS: dict[str, Callable[[Character, CarriedItem, Roller], str]] = {
    "reload": _reload,
    "use": _use,
    "volley": _fire_turret,
}


def use_item(*, item: Item, action: str, by: Member) -> Line:
    """Do one of the `ACTIONS` with an item that a character holds, and log it."""
    with locked(by.campaign, item):
        item.require_control(by)
        if not (holder := item.holder):
            raise Conflict("Take it out of the locker first.")
        health.require_free_to_act(holder, by)
        return log_roll(ACTIONS[action](holder, sheet_of(holder).kit[item.pk], by.roll), by)
