"""Ability rolls and attacks, with all that they use up."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Q

from campaign.characters.models import Character
from campaign.characters.services.health import require_free, require_peace
from campaign.combat.services.rolls import record
from campaign.crews.models import Member
from campaign.games.mother.services import gear
from campaign.games.mother.services.advances import sheet_of
from campaign.games.mother.services.wounds import acting
from campaign.market.models import LOCKER
from rules.errors import Conflict
from rules.explained import Explained
from rules.mother import rolls
from rules.mother.attack_rolls import Attack
from rules.mother.kit import CarriedItem
from rules.mother.sheet import RECOVERED, Sheet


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
        times = (1 + self.doubled) * (rolls.HACKING if self.hacking else 1)
        return rolls.ability_points(sheet, self.ability, times=times, halvings=self.halved)

    def attempt(self, sheet: Sheet) -> rolls.Attempt:
        points = self.points(sheet).value
        is_repair = bool(self.repairing or self.mending)
        rolls.require_intellect(self.ability, is_repair or bool(self.hacking))
        return rolls.plan_attempt(sheet, self.ability, self.threshold, points, is_repair)


def repairable(character: Character) -> list[CarriedItem]:
    """Their own things, and the rest of the crew's under their holders' names."""
    if sheet_of(character).held["destructive"]:
        return []
    crew = character.campaign.characters.active()
    items = character.campaign.items.filter(Q(holder__in=crew) | Q(holder=None))
    things = []
    for item in items.select_related("holder"):
        whose = f" ({item.holder or LOCKER})" * (item.holder != character)
        things.append(CarriedItem(item.held._replace(name=item.name + whose)))
    return [each for each in things if each.can_be_repaired]


def attempt(*, character: Character, task: Task, by: Member, secret: bool = False) -> str:
    with acting(character, by):
        sheet = sheet_of(character)
        device = _still_there(sheet.kit.hacking_devices, task.hacking)
        broken = _still_there(repairable(character), task.repairing) if task.repairing else None
        if broken:
            require_free(character, by)
        succeeded, story, _ = task.attempt(sheet).roll(by.roll)
        verdict = "Success" if succeeded else "Failure"
        said = f"{character} rolled {task.ability.title()}: {story} {verdict}."
        said += gear.wear_out(character, device, device.wear_plus("uses", 1)) if device else ""
        if broken and succeeded:
            gear.wear_out(character, broken, broken.held.wear | {"uses": 0, "damage": 0, "used": 1})
            said += f" {broken.held.name} is as good as new."
        return record(said + _count_the_action(character), by, secret)


def attack(
    *, character: Character, aim: Callable[[Sheet], Attack], by: Member, secret: bool = False
) -> str:
    """`aim` is asked under the lock, so that it sees the rounds that are really left."""
    with acting(character, by):
        require_peace(character)
        planned = aim(sheet_of(character))
        blow = planned.roll(by.roll)
        arm = planned.arm
        if blow.rounds and arm.thing and arm.weapon:
            gear.wear_out(character, arm.thing, arm.thing.wear_plus(arm.weapon.key, blow.rounds))
        if character.spent.pop(RECOVERED, 0):  # An attack starts a new fight.
            character.save(update_fields=["spent"])
        whom = f" {planned.enemy.name}" if planned.enemy else ""
        said = f"{character} attacked{whom} with {arm.name}: {blow.story}"
        return record(said + _count_the_action(character), by, secret)


def _still_there(things: list[CarriedItem], pk: int | None) -> CarriedItem | None:
    found = next((each for each in things if each.held.id == pk), None)
    if pk and not found:
        raise Conflict("That object has changed. Choose again.")
    return found


def _count_the_action(character: Character) -> str:
    boosts = (
        each
        for each in sheet_of(character).kit.at_hand
        if each.key == rolls.BOOST and each.is_active
    )
    return "".join(gear.wear_out(character, each, each.wear_plus("uses", 1)) for each in boosts)
