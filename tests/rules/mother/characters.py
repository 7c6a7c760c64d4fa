"""Characters to test with: Accuracy 2, Intellect 1 and Physique 2, and only the traits given."""

from rules.game import Situation
from rules.goods import Held
from rules.mother import attack_rolls, rolls
from rules.mother.bestiary import ENEMIES
from rules.mother.game import Mother
from rules.mother.traits import LIABILITIES
from rules.mother.weapons_and_equipment import EQUIPMENT, WEAPONS

GAME = Mother()


def held(key, quantity=1, *, on=False, kind="", **wear):
    kind = kind or (
        "weapon" if key in WEAPONS else "equipment" if key in EQUIPMENT else "ammunition"
    )
    return Held(key, {"kind": kind, "base": key}, on, quantity, wear)


def build(*traits, accuracy=2, **more):
    return {
        "abilities": {"accuracy": accuracy, "intellect": 1, "physique": 2},
        "liabilities": [key for key in traits if key in LIABILITIES],
        "assets": [key for key in traits if key not in LIABILITIES],
    } | more


def sheet(*traits, items=(), **more):
    return GAME.sheet(build(*traits, **more), Situation(items=items))


def price(made, kind, base):
    return made.price(GAME.quote({"kind": kind, "base": base}, ())).value


def attack(weapon, enemy, distance, *traits, shot="standard", accuracy=2, wear=None, **more):
    made = sheet(*traits, accuracy=accuracy, items=[held(weapon, **wear or {})] if weapon else [])
    foe = ENEMIES[enemy]
    points = rolls.ability_points(made, "accuracy")
    return attack_rolls.Attack(
        made, attack_rolls.attack_options(made)[0], foe.area, distance, points, shot, foe, **more
    )
