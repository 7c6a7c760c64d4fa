"""Ability rolls and attacks, with all that they use up."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.characters.models import Character
from campaign.characters.services.health import require_free_to_act, require_not_fighting
from campaign.combat.services.rolls import log_card
from campaign.crews.models import Member
from campaign.games.mother.selectors.sheets import repairable, sheet_of
from campaign.games.mother.services import gear
from campaign.games.mother.services.wounds import acting
from rules.errors import Conflict
from rules.explained import Explained
from rules.mother import rolls
from rules.mother.attack_rolls import Attack
from rules.mother.kit import CarriedItem
from rules.mother.sheet import RECOVERED, Sheet
from rules.roll_card import RollCard, WatchedDice


@dataclass(frozen=True)
class Task:
    """An ability roll. `hacking` and `repairing` are items, by id."""

    ability: str
    threshold: int
    doubled: bool = False
    halved: bool = False
    hacking: int | None = None
    repairing: int | None = None
    mending: bool = False
    """It is a repair, though not of an item."""

    def points(self, sheet: Sheet) -> Explained:
        """Return the ability's points that add to the roll."""
        times = rolls.HACKING if self.hacking else 1
        if self.doubled:
            times *= 2
        return rolls.ability_points(sheet, self.ability, times=times, halvings=self.halved)

    def attempt(self, sheet: Sheet) -> rolls.Attempt:
        """Return the roll, ready to be thrown or to give its odds."""
        points = self.points(sheet).value
        is_repair = bool(self.repairing or self.mending)
        rolls.require_intellect(self.ability, is_repair or bool(self.hacking))
        return rolls.plan_attempt(sheet, self.ability, self.threshold, points, is_repair)


def attempt(*, character: Character, task: Task, by: Member, secret: bool = False) -> RollCard:
    """Make an ability roll and log it, wearing any device and mending any item."""
    with acting(character, by):
        sheet = sheet_of(character)
        device = _find_carried(sheet.kit.hacking_devices, task.hacking)
        broken = _find_carried(repairable(character), task.repairing) if task.repairing else None
        if broken:
            require_free_to_act(character, by)
        dice = WatchedDice(by.roll)
        planned = task.attempt(sheet)
        succeeded, story, _ = planned.roll(dice)
        verdict = "Success" if succeeded else "Failure"
        after = ""
        if device:
            after += gear.save_wear(character, device, device.wear_plus("uses", 1))
        if broken and succeeded:
            gear.save_wear(
                character, broken, broken.held.wear | {"uses": 0, "damage": 0, "used": 1}
            )
            after += f" {broken.held.name} is as good as new."
        after += _use_up_boosts(character)
        card = RollCard(
            title=task.ability.title(),
            verdict=verdict,
            text=f"{character} rolled {task.ability.title()}: {story} {verdict}.{after}",
            passed=succeeded,
            summary=story + after,
            totals=[("Points", task.points(sheet).plus(("Armor", -planned.penalty)))],
            dice=dice.fallen,
        )
        return log_card(card, by, secret)


def attack(
    *, character: Character, aim: Callable[[Sheet], Attack], by: Member, secret: bool = False
) -> RollCard:
    """Make an attack outside a fight and log it, spending its rounds.

    `aim` is called under the lock, so that it sees the rounds that are really left.
    """
    with acting(character, by):
        require_not_fighting(character)
        planned = aim(sheet_of(character))
        dice = WatchedDice(by.roll)
        blow = planned.roll(dice)
        arm = planned.arm
        if blow.rounds and arm.thing and arm.weapon:
            gear.save_wear(character, arm.thing, arm.thing.wear_plus(arm.weapon.key, blow.rounds))
        if character.spent.pop(RECOVERED, 0):  # An attack starts a new fight.
            character.save(update_fields=["spent"])
        whom = f" {planned.enemy.name}" if planned.enemy else ""
        story = blow.story + _use_up_boosts(character)
        verdict = "Hit" if blow.is_hit else "Miss"
        card = RollCard(
            title=arm.name,
            verdict=f"Hit: {blow.damage.value} damage" if blow.damage else verdict,
            text=f"{character} attacked{whom} with {arm.name}: {story}",
            passed=blow.is_hit,
            summary=story,
            totals=[("To hit", planned.to_hit), ("Points", planned.points)],
            dice=dice.fallen,
        )
        return log_card(card, by, secret)


def _find_carried(things: list[CarriedItem], pk: int | None) -> CarriedItem | None:
    """Return the thing with this id, or None for no id. Refuse one that has gone."""
    found = next((each for each in things if each.held.id == pk), None)
    if pk and not found:
        raise Conflict("That object has changed. Choose again.")
    return found


def _use_up_boosts(character: Character) -> str:
    """Take a use from each active boost, and return words for any that wore off."""
    boosts = (
        each
        for each in sheet_of(character).kit.at_hand
        if each.key == rolls.BOOST and each.is_active
    )
    return "".join(gear.save_wear(character, each, each.wear_plus("uses", 1)) for each in boosts)
