"""An animal as a Machinations creature (E14)."""

from collections import Counter
from itertools import chain, cycle, islice

from rules.encounters.animals import Animal
from rules.encounters.terrains import Movement
from rules.machinations.catalogues import BOOK
from rules.machinations.enemies.designs import ADVANCES, DamageType, Design
from rules.machinations.enemies.stat_block import Block

HIT_DICE = dict(enumerate((1,) * 6 + (2, 4, 6, 8, 10, 12, 14, 18, 22, 26, 30, 36, 40, 44), 1))
"""By size."""
LEFT_OVER = ("attack", "close-defence", "ranged-defence", "toughness")
DAMAGE_TYPES: dict[str, DamageType] = {
    "Claws": "slashing",
    "Hooves": "impact",
    "Thrasher": "impact",
}
WAYS = {
    Movement.FLYER: "It flies.",
    Movement.SWIMMER: "It swims.",
    Movement.AMPHIBIAN: "It walks and swims.",
}


def as_creature(animal: Animal, name: str) -> Block:
    """Return an animal as a Machinations stat block, with Hit Dice by its size."""
    hit_dice = HIT_DICE[animal.size]
    damage = animal.damage
    weapon = max(damage, key=damage.__getitem__)
    wanted = {"damage": damage[weapon] - 1, "armour": animal.armour, "speed": animal.speed - 1}
    first = (key for key, steps in wanted.items() for _ in range(min(steps, ADVANCES[key].most)))
    block = Design(
        kind="beast",
        hit_dice=hit_dice,
        advances=Counter(islice(chain(first, cycle(LEFT_OVER)), hit_dice - 1)),
        traits={"venom": 1} if "Stinger" in damage else {},
        natural_weapon=" and ".join(damage).capitalize(),
        damage_type=DAMAGE_TYPES.get(weapon, "penetrating"),
        notes=tuple(filter(None, [WAYS.get(animal.movement), f"{animal.kind.temper}."])),
    ).stat_block(BOOK)
    arm = block.arms[0].model_copy(update={"ranged": weapon == "Projectile"})
    speed = block.speed if animal.speed else 0
    return block.model_copy(update={"name": name, "arms": (arm,), "speed": speed})
