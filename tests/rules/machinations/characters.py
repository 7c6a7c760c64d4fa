"""Characters to test with: every score is 10 and every die shows 4, unless told otherwise."""

from fractions import Fraction

from rules.dice import KeptDice
from rules.game import Attendee, Situation
from rules.goods import Held
from rules.machinations.game import Machinations

GAME = Machinations()
ABILITY_OF = {
    "charm": "charisma",
    "looks": "comeliness",
    "toughness": "constitution",
    "reflexes": "dexterity",
    "logic": "intelligence",
    "power": "strength",
    "will": "wisdom",
}
ABILITIES = list(ABILITY_OF.values())
CLASS_KEYS = ["expert", "killer", "psion", "scholar"]


def dice(*faces):
    """The given faces, then fours."""
    left = iter(faces)
    return KeptDice(lambda sides: next(left, min(4, sides)), {})


def build(class_="killer", level=1, **choices):
    """A completed build. An ability's name sets its score, and a Psion's mark changes nothing."""
    abilities = {ability: choices.pop(ability, 10) for ability in ABILITIES}
    mark = "floaty" if class_ == "psion" else ""
    chosen = {"class": class_, "abilities": abilities, "witch_mark": mark} | choices
    return GAME.complete(chosen, Situation(level), dice())


def sheet(
    class_="killer", level=1, *, house_rules=(), equipped=(), conditions=(), modifiers=(), **choices
):
    """`equipped` holds the key of each ware."""
    kinds = {listing.entry.key: listing.kind for listing in GAME.listings}
    kit = [Held(key, {"kind": kinds[key], "base": key}, equipped=True) for key in equipped]
    situation = Situation(level, house_rules, kit, conditions, modifiers)
    return GAME.sheet(build(class_, level, **choices), situation)


def award(deed):
    return GAME.award(deed, party(1), dice().roll)


def party(*shares):
    return [Attendee(at, "X", {}, Fraction(share)) for at, share in enumerate(shares)]


def totals(class_="killer", level=1, **choices):
    """The value of every ability, save, statistic and skill, by key."""
    shown = sheet(class_, level, **choices).as_json()
    found = shown["skills"] | shown["abilities"] | shown["saves"] | shown
    return {
        key: total["value"]
        for key, total in found.items()
        if isinstance(total, dict) and "value" in total
    }


def changes(class_="killer", level=1, **choices):
    """How each total differs from that of a plain character of the same class and level."""
    before = totals(class_, level)
    after = totals(class_, level, **choices)
    moved = {key: after.get(key, 0) - before.get(key, 0) for key in before | after}
    return {key: amount for key, amount in moved.items() if amount}


def attacks(fighter):
    """A character's or companion's bonus to hit and damage, by the name of the attack."""
    return {s.name: (s.attack and s.attack.value, str(s.damage)) for s in fighter.strikes}


def faults(class_="killer", level=1, *, house_rules=(), **choices):
    """Each as "field: message"."""
    found = GAME.faults(build(class_, level, **choices), Situation(level, house_rules))
    return [f"{field}: {message}" for field, message in found]
