"""The five steps that make an animal."""

from collections import Counter

from rules.encounters import anatomy
from rules.encounters.animals import Animal
from rules.encounters.subtypes import (
    EITHER,
    MELEE,
    SCAVENGER,
    SKILLS,
    SUBTYPE_TOTALS,
    Diet,
    Subtype,
    subtype_on,
)
from rules.encounters.terrains import Gait, Movement, Terrain
from rules.encounters.throws import Dice


def generate(terrain: Terrain, diet: Diet, dice: Dice) -> Animal:
    gait = throw_gait(terrain, dice)
    subtype = throw_subtype(terrain, diet, dice)
    skills = throw_skills(subtype, dice)
    size = throw_size(terrain, gait, dice)
    return Animal(
        terrain=terrain.key,
        subtype=subtype.key,
        movement=gait.movement,
        size=size,
        skills=skills,
        **throw_body(subtype, size, dice),
        intelligence=throw_intelligence(dice),
        instinct=throw_score("Instinct", subtype, dice),
        pack=throw_score("Pack", subtype, dice),
        weapons=throw_weapons(diet, dice),
        armour=throw_armour(diet, size, gait.movement, dice),
        speed=throw_speed(subtype, dice),
    )


def throw_gait(terrain: Terrain, dice: Dice) -> Gait:
    return terrain.gaits[dice.throw("Movement", 1)]


def throw_subtype(terrain: Terrain, diet: Diet, dice: Dice) -> Subtype:
    total = dice.throw("Subtype", 2, (terrain.name, terrain.subtype_dm), within=SUBTYPE_TOTALS)
    return subtype_on(total, diet)


def throw_skills(subtype: Subtype, dice: Dice) -> dict[str, int]:
    """E3."""
    count = dice.throw("Skill ranks", 1)
    ranks = Counter(subtype.skills[:count])
    for _ in range(count - ranks.total()):
        ranks[SKILLS[dice.throw("Which skill", 1, sides=len(SKILLS)) - 1]] += 1
    return {skill: ranks[skill] for skill in SKILLS if ranks[skill] or skill != MELEE}


def throw_size(terrain: Terrain, gait: Gait, dice: Dice) -> int:
    modifiers = (terrain.name, terrain.size_dm), (gait.movement, gait.size_dm)
    return dice.throw("Size", 2, *modifiers, within=anatomy.SIZE_TOTALS)


def throw_body(subtype: Subtype, size: int, dice: Dice) -> dict[str, int]:
    """E2."""
    row = anatomy.SIZES[size]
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


def throw_intelligence(dice: Dice) -> int:
    return 1 if dice.throw("Intelligence, 1 on 4+", 1) >= 4 else 0


def throw_score(name: str, subtype: Subtype, dice: Dice) -> int:
    """Instinct or Pack."""
    return max(0, dice.throw(name, 2, (subtype.name, subtype.modifiers.get(name, 0))))


def throw_weapons(diet: Diet, dice: Dice) -> dict[str, int]:
    total = dice.throw("Weapons", 2, (diet.name, diet.weapons_dm), within=anatomy.WEAPON_TOTALS)
    return ({"Teeth": 0} if diet == SCAVENGER else {}) | anatomy.WEAPONS[total]  # E4


def throw_armour(diet: Diet, size: int, movement: Movement, dice: Dice) -> int:
    """E1."""
    flying = -2 if movement == Movement.FLYER else 0
    modifiers = ("always", -7), ("size", size), (diet.name, diet.armour_dm), (movement, flying)
    return anatomy.armour_on(dice.throw("Armour", 2, *modifiers, within=anatomy.ARMOUR_TOTALS))


def throw_speed(subtype: Subtype, dice: Dice) -> int:
    speeds = range(subtype.least_speed, 7)
    return dice.throw("Speed", 1, (subtype.name, subtype.speed_dm), within=speeds)
