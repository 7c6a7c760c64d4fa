"""The five steps that make an animal."""

from collections import Counter

from rules.encounters import animal_tables
from rules.encounters.animal_types import (
    EITHER,
    MELEE,
    SCAVENGER,
    SKILLS,
    SUBTYPE_TOTALS,
    Diet,
    Subtype,
    subtype_on,
)
from rules.encounters.animals import Animal
from rules.encounters.recorded_dice import RecordedDice
from rules.encounters.terrains import Gait, Movement, Terrain


def generate(terrain: Terrain, diet: Diet, dice: RecordedDice) -> Animal:
    """Roll a whole animal of this type for this terrain."""
    gait = roll_gait(terrain, dice)
    subtype = roll_subtype(terrain, diet, dice)
    skills = roll_skills(subtype, dice)
    size = roll_size(terrain, gait, dice)
    return Animal(
        terrain=terrain.key,
        subtype=subtype.key,
        movement=gait.movement,
        size=size,
        skills=skills,
        **roll_body(subtype, size, dice),
        intelligence=roll_intelligence(dice),
        instinct=roll_score("Instinct", subtype, dice),
        pack=roll_score("Pack", subtype, dice),
        weapons=roll_weapons(diet, dice),
        armour=roll_armour(diet, size, gait.movement, dice),
        speed=roll_speed(subtype, dice),
    )


def roll_gait(terrain: Terrain, dice: RecordedDice) -> Gait:
    """Roll how an animal of this terrain moves."""
    return terrain.gaits[dice.throw("Movement", 1)]


def roll_subtype(terrain: Terrain, diet: Diet, dice: RecordedDice) -> Subtype:
    """Roll how an animal of this type makes its living in this terrain."""
    total = dice.throw("Subtype", 2, (terrain.name, terrain.subtype_dm), within=SUBTYPE_TOTALS)
    return subtype_on(total, diet)


def roll_skills(subtype: Subtype, dice: RecordedDice) -> dict[str, int]:
    """Roll an animal's skill ranks. Its subtype's own skills take the first (E3)."""
    count = dice.throw("Skill ranks", 1)
    ranks = Counter(subtype.skills[:count])
    for _ in range(count - ranks.total()):
        ranks[SKILLS[dice.throw("Which skill", 1, sides=len(SKILLS)) - 1]] += 1
    return {skill: ranks[skill] for skill in SKILLS if ranks[skill] or skill != MELEE}


def roll_size(terrain: Terrain, gait: Gait, dice: RecordedDice) -> int:
    """Roll an animal's row on the table of sizes."""
    modifiers = (terrain.name, terrain.size_dm), (gait.movement, gait.size_dm)
    return dice.throw("Size", 2, *modifiers, within=animal_tables.SIZE_TOTALS)


def roll_body(subtype: Subtype, size: int, dice: RecordedDice) -> dict[str, int]:
    """Roll Strength, Dexterity and Endurance for an animal of this size (E2)."""
    row = animal_tables.SIZES[size]
    modifiers = Counter(subtype.modifiers)
    if bonus := modifiers[EITHER]:
        modifiers["Strength" if dice.throw(EITHER, 1) <= 3 else "Dexterity"] += bonus
    counts = {"Strength": row.brawn, "Dexterity": row.dexterity, "Endurance": row.brawn}
    scores = {}
    for name, count in counts.items():
        if count:
            scores[name.lower()] = dice.throw(name, count, (subtype.name, modifiers[name]))
        else:
            scores[name.lower()] = size + modifiers[name]
    return scores


def roll_intelligence(dice: RecordedDice) -> int:
    """Roll an animal's Intelligence, which is 0 or 1."""
    return 1 if dice.throw("Intelligence, 1 on 4+", 1) >= 4 else 0


def roll_score(name: str, subtype: Subtype, dice: RecordedDice) -> int:
    """Roll Instinct or Pack, with the subtype's modifier."""
    return max(0, dice.throw(name, 2, (subtype.name, subtype.modifiers.get(name, 0))))


def roll_weapons(diet: Diet, dice: RecordedDice) -> dict[str, int]:
    """Roll an animal's weapons, each with its extra dice. A scavenger always has teeth."""
    total = dice.throw(
        "Weapons", 2, (diet.name, diet.weapons_dm), within=animal_tables.WEAPON_TOTALS
    )
    return ({"Teeth": 0} if diet == SCAVENGER else {}) | animal_tables.WEAPONS[total]  # E4


def roll_armour(diet: Diet, size: int, movement: Movement, dice: RecordedDice) -> int:
    """Roll an animal's armour (E1)."""
    flying = -2 if movement == Movement.FLYER else 0
    modifiers = ("always", -7), ("size", size), (diet.name, diet.armour_dm), (movement, flying)
    return animal_tables.armour_on(
        dice.throw("Armour", 2, *modifiers, within=animal_tables.ARMOUR_TOTALS)
    )


def roll_speed(subtype: Subtype, dice: RecordedDice) -> int:
    """Roll an animal's speed, as a multiple of a human's."""
    speeds = range(subtype.least_speed, 7)
    return dice.throw("Speed", 1, (subtype.name, subtype.speed_dm), within=speeds)
