"""A character's gear and conditions from a file of the first release, which has them as shown."""

import re

from campaign.archive.importing.character_shapes import CharacterInFile, ConditionInFile, ItemInFile
from campaign.core.export.error_locations import locating_faults
from campaign.crews.models import Campaign
from rules.errors import Invalid
from rules.game import Game
from rules.parsing import Json

MODIFIER = re.compile(r"(?P<label>.+?) \((?P<amount>[+-]\d+) (?P<total>.+)\)")


def items_of(character: CharacterInFile, campaign: Campaign) -> list[ItemInFile]:
    found = []
    for number, shown in enumerate(character.inventory, 1):
        with locating_faults("inventory", number):
            found.append(_item(shown, campaign))
    return found


def _item(shown: Json, campaign: Campaign) -> ItemInFile:
    """Return an item. Any loan on it was for its value, and costs twice that in all."""
    amounts = {name: campaign.coin.parse(str(shown[name])) for name in ("value", "pawned_for")}
    remaining = 2 * amounts["value"] * shown["quantity"] - campaign.coin.parse(str(shown["paid"]))
    kept = {name: value for name, value in shown.items() if name in ItemInFile.model_fields}
    debt = {"remaining": remaining} if shown["loan"] and remaining > 0 else None
    return ItemInFile.model_validate(kept | amounts | {"debt": debt})


def conditions_of(character: CharacterInFile, game: Game) -> list[ConditionInFile]:
    """Return the conditions and the GM's modifiers, read back from the words that named them."""
    book = game.catalogues["conditions"].every_entry if "conditions" in game.catalogues else ()
    keys = {each.name: each.key for each in book if not each.is_homebrew}
    targets = {label: key for key, label in game.targets.items()}
    found = []
    for number, shown in enumerate(character.conditions, 1):
        with locating_faults("conditions", number):
            if shown in keys:
                found.append(ConditionInFile(label=shown, key=keys[shown]))
            elif (read := MODIFIER.fullmatch(shown)) and read["total"] in targets:
                fields = {"label": read["label"], "amount": read["amount"]}
                found.append(
                    ConditionInFile.model_validate(fields | {"target": targets[read["total"]]})
                )
            else:
                raise Invalid(f"This game has no condition “{shown}”.")
    return found
