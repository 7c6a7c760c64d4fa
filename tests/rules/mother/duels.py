"""Setting up a fight of one character against one enemy."""

from rules.goods import Held
from tests.rules.fighting import Fight


def weapon(key):
    return Held(key, {"kind": "weapon", "base": key})


def gear(key, on=True):
    return Held(key, {"kind": "equipment", "base": key}, on)


def duel(*goods, enemy="drone", dice=12, **build):
    """Ace goes first, against an enemy with the most endurance that it can have."""
    fight = Fight("mother")
    fight.person("Ace", *goods, **build)
    fight.gm("add-enemies", *[2] * dice, enemy=enemy, name="Foe")
    fight.gm("start", 20, 1)
    return fight
