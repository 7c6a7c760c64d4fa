"""Spending XP on the character itself (H3)."""

from campaign.characters.models import Character, Revision
from campaign.characters.services import revisions as characters
from campaign.characters.services.health import require_not_fighting
from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.games.mother.selectors.content import content_of
from campaign.games.mother.selectors.sheets import sheet_of
from rules.errors import Conflict
from rules.mother.build import ABILITIES, ENDURANCE


def advance(*, character: Character, key: str, by: Member, based_on: int | None = None) -> Revision:
    """Raise an ability or take an asset. What is left from creation is used before any XP."""
    with locked(by.campaign, character):
        sheet = sheet_of(character)
        build = character.build
        if not character.gauges[ENDURANCE].current:
            raise Conflict(f"{character} is destabilized. Advances wait until the fight is over.")
        require_not_fighting(character)
        asset = sheet.content.assets.get(key)
        name = asset.name if asset else f"a point of {key.title()}"
        if key in ABILITIES and sheet.unspent > 0:
            change = {"abilities": build["abilities"] | {key: build["abilities"][key] + 1}}
            reason = f"Placed {name}"
        elif asset and sheet.free_left and not character.has_played:
            change = {"assets": [*build["assets"], key]}
            reason = f"Took {name}, free"
        else:
            price = sheet.price_of(key).value
            change = {"advances": [*build["advances"], key]}
            reason = f"Bought {name} for {price} XP" if price else f"Took {name}, free"
        characters.revise(
            character=character,
            build=build | change,
            reason=reason,
            based_on=based_on,
            advancing="assets" not in change,
            by=by,
        )
        return character.current


def overcome(
    *, character: Character, key: str, by: Member, based_on: int | None = None
) -> Revision:
    """Record which liability a Self-Improvement cancels."""
    with locked(by.campaign, character):
        build = character.build | {"overcome": [*character.build["overcome"], key]}
        reason = f"Overcame {content_of(by.campaign).name_of(key)}"
        characters.revise(
            character=character,
            build=build,
            reason=reason,
            based_on=based_on,
            advancing=True,
            by=by,
        )
        return character.current
