"""A picture for a Fate starship, made from the parts of the Machinations ones."""

import json

from campaign.pictures.faces import pick, seed_from
from campaign.starships.colours import COLOURS
from campaign.starships.models import FateShip
from campaign.starships.picture import MOST_SCORCHES, SHIP_MARKS, Gun, ShipPicture
from rules.fleet.ship_design import Design
from rules.machinations.equipment.goods import MOST_WEAPONS
from rules.machinations.equipment.hulls import SHIPS

# fmt: off
LOOKS_LIKE = {
    # A skill or a stunt, and the option whose drawing stands for it.
    "bombers": "shuttle-bay", "fighters": "shuttle-bay", "shuttles": "shuttle-bay",
    "cargo-holds": "cargo-storage", "external-cargo-pods": "cargo-storage", "crew": "quarters",
    "engines": "faster", "advanced-drive": "overthrust", "superluminal": "warp-drive",
    "medical-bay": "medical-bay", "repair-bay": "fabber", "repair-drones": "self-repair",
    "sensors": "improved-sensors", "shields": "shields-deflector", "structure": "solid",
    "armoured-plating": "armour-plating", "escape-pods": "escape-pods-basic",
    "stealth-package": "stealth", "psyberbrain": "automatic-systems",
    "gravitic-net": "tractor-beam", "colourful-history": "killer-paint-job-street",
}
# fmt: on
GUNS = {"beams": "rifle", "torpedoes": "heavy", "flack": "pistol", "combat-drones": "carbine"}
PAINTS = ["cream", "silver", "gold", "sky", "orange", "lime", "pink"]
TRIMS = [each for each in COLOURS if each not in PAINTS]


def fate_picture(ship: FateShip) -> ShipPicture:
    """Picture its hull, skills and stunts, with a scorch for each consequence."""
    design = Design.model_validate(ship.design)
    hull = list(SHIPS)[(design.hull - 1) // 2]
    marks = {"scorch": min(len(ship.condition.get("consequences", [])), MOST_SCORCHES)}
    amounts = {each.key: (each.rank + 1) // 2 for each in design.skills}
    for key, amount in (dict.fromkeys(design.stunts, 1) | amounts).items():
        if mark := LOOKS_LIKE.get(key):
            marks[mark] = min(amount, SHIP_MARKS[mark])
    guns = [
        Gun(GUNS[each.key], min(4 + 2 * each.rank, 12), hull.scale)
        for each in design.skills
        if each.key in GUNS
    ]
    return ShipPicture(
        hull.key,
        pick(PAINTS, ship.faction or ship.pk),
        pick(TRIMS, ship.faction or ship.pk, "trim"),
        seed_from(json.dumps(design.model_dump(exclude={"concept", "aspects"}))),
        {key: amount for key, amount in marks.items() if amount},
        tuple(guns[:MOST_WEAPONS]),
    )
