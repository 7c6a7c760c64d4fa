"""Endurance, stability and loss (H13, H14)."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.characters.services.health import require_not_fighting
from campaign.combat.models import Line
from campaign.combat.services.rolls import log_roll
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.games.mother.selectors.sheets import sheet_of, struggle_of
from campaign.games.mother.services import gear
from campaign.market.services import inventory
from rules.errors import Conflict, Fault, Invalid
from rules.mother import wounds
from rules.mother.build import ENDURANCE
from rules.mother.sheet import LOSS, RECOVERED, STABILITY
from rules.mother.wounds import Struggle


@contextmanager
def acting(character: Character, by: Member) -> Iterator[None]:
    """Hold the lock for something that only a stable character can do, or refuse."""
    with locked(by.campaign, character):
        character.require_control(by)
        require_stable(character)
        yield


def require_stable(character: Character) -> None:
    """Refuse a character that is destabilized, lost or no longer active."""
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
) -> Line:
    """Deal damage to a character, or to its `item`. An Exo-Suit takes the hit for its wearer."""
    with locked(by.campaign, character):
        character.require_control(by)
        sheet = sheet_of(character)
        struck = next((each for each in sheet.kit.things if each.held.id == item), None)
        if item and not struck:
            raise Invalid(Fault("item", f"{character} does not have that any more."))
        if struck := struck or sheet.kit.exo_suit:
            return log_roll(gear.damage_machine(character, struck, amount, kind, by.roll), by)
        require_stable(character)
        damage, armor = wounds.damage_after_armor(sheet, amount, kind, by.roll, bypass)
        why = "".join(f", {label} {n:+}" for label, n in damage.parts[1:])
        workings = f" ({amount}{why})" if why else ""
        said = f"{character} took {damage.value} {kind} damage{workings}."
        if armor:
            said += gear.save_wear(character, armor, armor.wear_plus("uses", 1))
        health.apply_changes(character, {ENDURANCE: -damage.value}, by)
        if struggle_of(character):
            said += f" {character} is destabilized."
        return log_roll(said, by)


def recover(*, character: Character, sides: int, by: Member) -> Line:
    """Roll to regain endurance: a d6 once after a fight, or a bigger die at a place of rest."""
    with acting(character, by):
        require_not_fighting(character)
        after_a_fight = sides == 6
        if after_a_fight:
            if character.spent.get(RECOVERED):
                raise Conflict(f"{character} has already had the 1d6 for the last fight.")
            character.spent[RECOVERED] = 1
        said = _heal(character, "after the fight" if after_a_fight else "at rest", sides, by)
        for thing in sheet_of(character).kit.things:
            if after_a_fight and thing.is_wearing_off:
                said += f" {inventory.take(character.items.get(pk=thing.held.id), 1)} has worn off."
        return log_roll(said, by)


def stabilize(*, character: Character, by: Member) -> Line:
    """Make a destabilized character's next roll to hold on."""
    with locked(by.campaign, character):
        character.require_control(by)
        require_not_fighting(character)
        after = _ongoing_struggle(character).attempt(by.roll)
        _save_struggle(character, after)
        return log_roll(f"{character} fights to hold on. {after}", by)


def tend(*, character: Character, helper: Character, by: Member) -> Line:
    """Give First-Aid to a stable character, or Triage to one that is not."""
    with acting(helper, by), locked(by.campaign, character):
        character.require_active()
        require_not_fighting(helper)
        if not by.is_gm:
            require_not_fighting(character)
        asset = "triage" if struggle_of(character) else "first-aid"
        times = sheet_of(helper).held[asset]
        if helper == character or not times:
            raise Conflict(f"That takes an ally with {asset.title()}.")
        if asset == "first-aid":
            return log_roll(
                _heal(character, f"from {helper}'s First-Aid", wounds.FIRST_AID[times - 1], by), by
            )
        after = _ongoing_struggle(character).triage(times, by.roll)
        _save_struggle(character, after)
        return log_roll(f"{helper} gives {character} Triage. {after}", by)


def _heal(character: Character, why: str, sides: int, by: Member) -> str:
    """Roll a die, give back that much endurance, and return the words to log."""
    gauge = character.gauges[ENDURANCE]
    rolled = by.roll(sides)
    now = min(gauge.maximum, gauge.current + rolled)
    character.spent[ENDURANCE] = gauge.maximum - now
    character.save()
    result = f"{rolled} on a d{sides}, for endurance {now} of {gauge.maximum}"
    return f"{character} recovered {why}: {result}."


def _ongoing_struggle(character: Character) -> Struggle:
    """Return a character's struggle, or refuse one that is stable or already lost."""
    character.require_active()
    struggle = struggle_of(character)
    if not struggle or struggle.is_lost:
        raise Conflict(f"{character} is {'lost' if struggle else 'stable'}.")
    return struggle


def _save_struggle(character: Character, struggle: Struggle) -> None:
    """Save a character's stability and loss or, if it is stable now, revive it."""
    if struggle.is_stable:
        character.spent = {ENDURANCE: character.gauges[ENDURANCE].maximum - 1}
    else:
        character.spent |= {STABILITY: struggle.stability, LOSS: struggle.loss}
    character.save()
