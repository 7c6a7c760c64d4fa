"""What a character's sheet says of its wounds and its kit."""

from django.db.models import Q

from campaign.characters.models import Character
from campaign.market.models import LOCKER
from rules.mother.build import ENDURANCE
from rules.mother.kit import CarriedItem
from rules.mother.sheet import LOSS, STABILITY, Sheet
from rules.mother.wounds import Struggle


def sheet_of(character: Character) -> Sheet:
    """Return the character's sheet, typed as this game's."""
    assert isinstance(character.sheet, Sheet)
    return character.sheet


def struggle_of(character: Character) -> Struggle | None:
    """Return a destabilized character's stability and loss, or None while it is stable."""
    if character.gauges[ENDURANCE].current:
        return None
    counts = character.spent.get(STABILITY, 0), character.spent.get(LOSS, 0)
    return Struggle(*counts, *sheet_of(character).struggle_limits)


def repairable(character: Character) -> list[CarriedItem]:
    """Return what a character could repair: its own things, and the rest of the crew's."""
    if sheet_of(character).held["destructive"]:
        return []
    crew = character.campaign.characters.active()
    items = character.campaign.items.filter(Q(holder__in=crew) | Q(holder=None))
    content = sheet_of(character).content
    things = []
    for item in items.select_related("holder"):
        whose = "" if item.holder == character else f" ({item.holder or LOCKER})"
        things.append(CarriedItem(item.held._replace(name=item.name + whose), content))
    return [each for each in things if each.can_be_repaired]
