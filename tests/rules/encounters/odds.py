"""Exact odds, found by trying every face of every die that is asked for."""

from collections import Counter
from fractions import Fraction

from rules.dice import DieWanted, RealDice
from rules.encounters.animals import Animal
from rules.encounters.recorded_dice import RecordedDice


def outcomes(throw, faces=(), chance=Fraction(1)):
    try:
        yield throw(RealDice(faces)), chance
    except DieWanted as wanted:
        for face in range(1, wanted.sides + 1):
            yield from outcomes(throw, (*faces, face), chance / wanted.sides)


def odds(throw, out_of=36):
    """How often each result of `throw(roll)` comes up."""
    found = Counter()
    for result, chance in outcomes(throw):
        found[result] += chance * out_of
    return found


def step_odds(step, *args, read=lambda result: result, out_of=36):
    """The same, for one step of the generator."""
    return odds(lambda roll: read(step(*args, RecordedDice(roll))), out_of)


def animal(subtype="grazer", **changes):
    scores = dict.fromkeys(["strength", "dexterity", "endurance", "instinct", "pack", "size"], 7)
    plain = {"terrain": "hills", "movement": "walker", "intelligence": 0, "armour": 0, "speed": 1}
    kit = {"skills": {}, "weapons": {"Teeth": 0}}
    return Animal(subtype=subtype, **scores | plain | kit | changes)
