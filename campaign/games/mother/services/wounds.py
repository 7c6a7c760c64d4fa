"""Endurance, stability and loss (H13, H14)."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.characters.services.health import require_peace
from campaign.combat.services.rolls import record
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.games.mother.services import gear
from campaign.games.mother.services.advances import sheet_of
from campaign.market.services import inventory
from rules.errors import Conflict, Fault, Invalid
from rules.mother import wounds
from rules.mother.build import ENDURANCE
from rules.mother.sheet import LOSS, RECOVERED, STABILITY
from rules.mother.wounds import Struggle


def struggle_of(character: Character) -> Struggle | None:
    """None while the character is stable."""
    if character.gauges[ENDURANCE].current:
        return None
    counts = character.spent.get(STABILITY, 0), character.spent.get(LOSS, 0)
    return Struggle(*counts, *sheet_of(character).struggle_limits)


@contextmanager
def acting(character: Character, by: Member) -> Iterator[None]:
    """The lock, for something that only a character on its feet can do."""
    with locked(by.campaign, character):
        character.require_control(by)
        require_stable(character)
        yield


def require_stable(character: Character) -> None:
    character.require_active()
    if struggle := struggle_of(character):
        raise Conflict(f"{character} is {'lost' if struggle.is_lost else 'destabilized'}.")


def hurt(
    *,
    character: Character,
    amount: int,
    kind: str,
    by: Member,
    bypass: bool = False,
    item: int | None = None,
) -> str:
    """An Exo-Suit takes the hit for whoever is in it. With an `item`, the hit is on that."""
    with locked(by.campaign, character):
        character.require_control(by)
        sheet = sheet_of(character)
        struck = next((each for each in sheet.kit.things if each.held.id == item), None)
        if item and not struck:
            raise Invalid(Fault("item", f"{character} does not have that any more."))
        if struck := struck or sheet.kit.exo_suit:
            return record(gear.batter(character, struck, amount, kind, by.roll), by)
        require_stable(character)
        damage, armor = wounds.damage_after_armor(sheet, amount, kind, by.roll, bypass)
        why = "".join(f", {label} {n:+}" for label, n in damage.parts[1:])
        said = f"{character} took {damage.value} {kind} damage{f' ({amount}{why})' * bool(why)}."
        said += gear.wear_out(character, armor, armor.wear_plus("uses", 1)) if armor else ""
        health.apply_changes(character, {ENDURANCE: -damage.value}, by)
        return record(said + f" {character} is destabilized." * bool(struggle_of(character)), by)


def recover(*, character: Character, sides: int, by: Member) -> str:
    """A d6 is the end of a fight, and a bigger die a place of rest that Mother allows."""
    with acting(character, by):
        require_peace(character)
        after_a_fight = sides == 6
        if after_a_fight:
            if character.spent.get(RECOVERED):
                raise Conflict(f"{character} has already had the 1d6 for the last fight.")
            character.spent[RECOVERED] = 1
        said = _heal(character, "after the fight" if after_a_fight else "at rest", sides, by)
        for thing in sheet_of(character).kit.things:
            if after_a_fight and thing.is_wearing_off:
                said += f" {inventory.take(character.items.get(pk=thing.held.id), 1)} has worn off."
        return record(said, by)


def stabilize(*, character: Character, by: Member) -> str:
    with locked(by.campaign, character):
        character.require_control(by)
        require_peace(character)
        after = _struggle(character).attempt(by.roll)
        return record(f"{character} fights to hold on. {_settle(character, after)}", by)


def tend(*, character: Character, helper: Character, by: Member) -> str:
    """First-Aid for the stable, and Triage for the rest."""
    with acting(helper, by), locked(by.campaign, character):
        character.require_active()
        require_peace(helper)
        if not by.is_gm:
            require_peace(character)
        asset = "triage" if struggle_of(character) else "first-aid"
        if helper == character or not (times := sheet_of(helper).held[asset]):
            raise Conflict(f"That takes an ally with {asset.title()}.")
        if asset == "first-aid":
            return record(
                _heal(character, f"from {helper}'s First-Aid", wounds.FIRST_AID[times - 1], by), by
            )
        after = _struggle(character).triage(times, by.roll)
        return record(f"{helper} gives {character} Triage. {_settle(character, after)}", by)


def _heal(character: Character, why: str, sides: int, by: Member) -> str:
    gauge = character.gauges[ENDURANCE]
    rolled = by.roll(sides)
    now = min(gauge.maximum, gauge.current + rolled)
    character.spent[ENDURANCE] = gauge.maximum - now
    character.save()
    result = f"{rolled} on a d{sides}, for endurance {now} of {gauge.maximum}"
    return f"{character} recovered {why}: {result}."


def _struggle(character: Character) -> Struggle:
    character.require_active()
    if not (struggle := struggle_of(character)) or struggle.is_lost:
        raise Conflict(f"{character} is {'lost' if struggle else 'stable'}.")
    return struggle


def _settle(character: Character, struggle: Struggle) -> str:
    if struggle.is_stable:
        character.spent = {ENDURANCE: character.gauges[ENDURANCE].maximum - 1}
    else:
        character.spent |= {STABILITY: struggle.stability, LOSS: struggle.loss}
    character.save()
    return str(struggle)
