"""What a player does from the sheet that has rules of its own."""

from random import Random

from campaign.characters import health
from campaign.characters.builds import roll
from campaign.characters.models import Character
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.errors import Conflict
from rules.dice import KeptDice, Roller, roller
from rules.machinations import recovery
from rules.machinations.conditions import CONDITIONS, INJURY_TABLE, Condition
from rules.machinations.powers import POWERS
from rules.machinations.sheet import HIT_POINTS, PSI_POINTS, Sheet


def sheet_of(character: Character) -> Sheet:
    assert isinstance(character.sheet, Sheet)
    return character.sheet


def kept_roller(character: Character, label: str) -> Roller:
    """Dice that fall the same way whenever they are asked for under this label. Needs the lock."""
    [seed] = KeptDice(roll, character.rolls).once(label, 2**31)
    character.save(update_fields=["rolls"])
    return roller(Random(seed))


def use_power(*, character: Character, power: str, by: Member) -> str:
    with locked(by.campaign, character):
        if (used := POWERS[power]) not in sheet_of(character).powers:
            raise Conflict(f"{character} does not know {used.name}.")
        gauges = character.gauges
        cost = recovery.cost_of(
            used, psi_points=gauges[PSI_POINTS].current, hit_points=gauges[HIT_POINTS].current
        )
        health.change_pools(character=character, changes=cost, by=by)
        paid = " and ".join(f"{gauges[key].name} {n:+}" for key, n in cost.items() if n)
        return f"{used.name}: {paid}."


def rest(*, character: Character, nights: int, care: str, by: Member) -> None:
    with locked(by.campaign, character):
        if (life := character.gauges[HIT_POINTS]).current == life.minimum:
            raise Conflict(f"{character} is dead at {life.minimum} hit points. Rest will not help.")
        changes = recovery.rest(sheet_of(character), nights=nights, care=care)
        health.change_pools(character=character, changes=changes, by=by)


def afflict(*, character: Character, key: str | None, by: Member) -> Condition:
    """Add one of the book's conditions or, with no key, a rolled permanent injury."""
    condition = CONDITIONS[key] if key else INJURY_TABLE.roll(roll)
    with locked(by.campaign, character):
        if not condition.repeats and character.conditions.filter(key=condition.key).exists():
            raise Conflict(f"{character} already has {condition.name}.")
        kin = [each.key for each in CONDITIONS if each.family and each.family == condition.family]
        health.add_condition(
            character=character, key=condition.key, label=condition.name, replacing=kin, by=by
        )
        return condition
