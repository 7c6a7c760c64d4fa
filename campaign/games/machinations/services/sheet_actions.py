"""What a player does from the sheet that has rules of its own."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import cast

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.combat.services.rolls import log_card
from campaign.core.dice import app_dice
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.games.machinations.selectors.content import content_of
from campaign.games.machinations.selectors.sheets import sheet_of, sheet_rolls_of
from rules.dice import KeptDice, Roller, roller, rolling_for
from rules.errors import Conflict
from rules.machinations.character import recovery
from rules.machinations.character.sheet import HIT_POINTS, PSI_POINTS, STABLE
from rules.machinations.content.conditions import CONDITIONS, INJURY_TABLE, Condition
from rules.machinations.content.powers import Power
from rules.parsing import Json
from rules.roll_card import RollCard, WatchedDice


def kept_roller(character: Character, label: str) -> Roller:
    """Return dice that fall the same way each time under this label. Call inside locked()."""
    kept_before = len(character.rolls)
    [seed] = KeptDice(app_dice, character.rolls).once(label, 2**31)
    if len(character.rolls) > kept_before:
        character.save(update_fields=["rolls"])
    return roller(Random(seed))


def roll(
    *, character: Character, key: str, answers: Json, by: Member, secret: bool = False
) -> RollCard:
    """Roll a skill, a save, an attack or a power into the log, by its key in `sheet_rolls_of`."""
    with locked(by.campaign, character):
        character.require_control(by)
        character.require_active()
        health.require_able(character, by)
        dice = WatchedDice(by.roll)
        if not (move := sheet_rolls_of(character, dice).get(key)):
            raise Conflict(f"That is no longer on {character}’s sheet.")
        kind, _, power = key.partition(":")
        answers = move.read(answers)
        paid = ""
        if kind == "power":
            used = sheet_of(character).content.powers[power]
            cost = _pay_for_power(character, used, answers.get("psi"), by)
            pools = (f"{character.gauges[key].name} {n:+}" for key, n in cost.items() if n)
            paid = f"({' and '.join(pools)}.)"
        card = cast(RollCard, move.do(**answers))
        text = f"{character}, {card.text} {paid}".strip()
        summary = f"{card.summary} {paid}".strip()
        prompt = f"{character}, {card.prompt}" if card.prompt else ""
        card = replace(card, text=text, summary=summary, dice=dice.fallen, prompt=prompt)
        return log_card(card, by, secret)


def _pay_for_power(
    character: Character, power: Power, psi: int | None, by: Member
) -> Mapping[str, int]:
    """Take a power's cost in Psi Points, and then hit points, and return the changes."""
    gauges = character.gauges
    cost = recovery.cost_of(
        replace(power, level=psi or power.level),
        psi_points=gauges[PSI_POINTS].current,
        hit_points=gauges[HIT_POINTS].current,
    )
    health.apply_changes(character, cost, by)
    return cost


def rest(*, character: Character, nights: int, care: str, by: Member) -> None:
    """Rest a character and its companions for some nights, with this much care."""
    with locked(by.campaign, character):
        life = character.gauges[HIT_POINTS]
        if life.current == life.minimum:
            raise Conflict(f"{character} is dead at {life.minimum} hit points. Rest will not help.")
        changes = recovery.rest(sheet_of(character), nights=nights, care=care)
        health.change_pools(character=character, changes=changes, by=by)
        if character.gauges[HIT_POINTS].current <= 0:  # Whoever lasts a night is not dying.
            character.spent[STABLE] = 1
        character.spent = recovery.after_nights(sheet_of(character), character.spent, nights, care)
        character.save(update_fields=["spent"])


def add_book_condition(*, character: Character, key: str | None, by: Member) -> Condition:
    """Add one of the campaign's conditions or, with no key, a rolled permanent injury."""
    known = content_of(by.campaign).conditions
    condition = known[key] if key else INJURY_TABLE.roll(rolling_for("the injury", by.roll))
    with locked(by.campaign, character):
        character.require_control(by)
        if not by.is_gm:
            health.require_not_fighting(character)
        if not condition.repeats and character.conditions.filter(key=condition.key).exists():
            raise Conflict(f"{character} already has {condition.name}.")
        kin = [each.key for each in CONDITIONS if each.family and each.family == condition.family]
        health.add_condition(
            character=character, key=condition.key, label=condition.name, replacing=kin, by=by
        )
        return condition
