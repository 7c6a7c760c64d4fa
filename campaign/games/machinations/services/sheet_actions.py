"""What a player does from the sheet that has rules of its own."""

from dataclasses import replace
from random import Random

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.combat.services.rolls import record
from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Member
from rules.dice import KeptDice, Roller, roller, rolling_for
from rules.errors import Conflict
from rules.fights.moves import Move
from rules.machinations.character import recovery
from rules.machinations.character.sheet import HIT_POINTS, PSI_POINTS, STABLE, Sheet
from rules.machinations.content.conditions import CONDITIONS, INJURY_TABLE, Condition
from rules.machinations.content.powers import Power
from rules.machinations.rolls.sheet_rolls import rolls_of
from rules.parsing import Json


def sheet_of(character: Character) -> Sheet:
    assert isinstance(character.sheet, Sheet)
    return character.sheet


def kept_roller(character: Character, label: str) -> Roller:
    """Dice that fall the same way whenever they are asked for under this label. Needs the lock."""
    [seed] = KeptDice(app_dice, character.rolls).once(label, 2**31)
    character.save(update_fields=["rolls"])
    return roller(Random(seed))


def rolls(character: Character, by: Member) -> dict[str, Move]:
    return rolls_of(sheet_of(character), by.roll, character.spent.get(HIT_POINTS, 0))


def roll(*, character: Character, key: str, answers: Json, by: Member, secret: bool = False) -> str:
    """A skill, a save, an attack or a power, by its key in `rolls_of`."""
    with locked(by.campaign, character):
        character.require_control(by)
        character.require_active()
        health.require_able(character, by)
        if not (move := rolls(character, by).get(key)):
            raise Conflict(f"That is no longer on {character}’s sheet.")
        kind, _, power = key.partition(":")
        answers = move.read(answers)
        paid = ""
        if kind == "power":
            paid = _pay(
                character, sheet_of(character).content.powers[power], answers.get("psi"), by
            )
        return record(f"{character}, {move.do(**answers)} {paid}".strip(), by, secret)


def _pay(character: Character, power: Power, psi: int | None, by: Member) -> str:
    gauges = character.gauges
    cost = recovery.cost_of(
        replace(power, level=psi or power.level),
        psi_points=gauges[PSI_POINTS].current,
        hit_points=gauges[HIT_POINTS].current,
    )
    health.apply_changes(character, cost, by)
    paid = " and ".join(f"{gauges[key].name} {n:+}" for key, n in cost.items() if n)
    return f"({paid}.)"


def rest(*, character: Character, nights: int, care: str, by: Member) -> None:
    with locked(by.campaign, character):
        if (life := character.gauges[HIT_POINTS]).current == life.minimum:
            raise Conflict(f"{character} is dead at {life.minimum} hit points. Rest will not help.")
        changes = recovery.rest(sheet_of(character), nights=nights, care=care)
        health.change_pools(character=character, changes=changes, by=by)
        if character.gauges[HIT_POINTS].current <= 0:  # Whoever lasts a night is not dying.
            character.spent[STABLE] = 1
            character.save(update_fields=["spent"])


def afflict(*, character: Character, key: str | None, by: Member) -> Condition:
    """Add one of the book's conditions or, with no key, a rolled permanent injury."""
    condition = CONDITIONS[key] if key else INJURY_TABLE.roll(rolling_for("the injury", by.roll))
    with locked(by.campaign, character):
        character.require_control(by)
        if not by.is_gm:
            health.require_peace(character)
        if not condition.repeats and character.conditions.filter(key=condition.key).exists():
            raise Conflict(f"{character} already has {condition.name}.")
        kin = [each.key for each in CONDITIONS if each.family and each.family == condition.family]
        health.add_condition(
            character=character, key=condition.key, label=condition.name, replacing=kin, by=by
        )
        return condition
