"""Whatever is sent as a build, the engine gives an answer or raises `Invalid`."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules.dice import KeptDice, roller
from rules.errors import Invalid
from rules.game import Situation
from tests.rules.machinations.characters import ABILITIES, CLASS_KEYS, GAME

KEYS = {name: [entry.key for entry in catalogue] for name, catalogue in GAME.catalogues.items()}
WORDS = ["", " ", ":", "nonsense", "lore:", "a:b:c", "training-attribute:luck", "Łucja 🚀"]
SCRAP = [None, True, -1, 1.5, 10**40, float("nan"), "x" * 600, "\x00", "\ud800", [], [[]], {1: {}}]
COMPANIONS = ["robotic-companion", "trained-animal"]


def junk_build(random):
    """Mostly the right shape, so that the nonsense gets past the parser."""

    def key(keys):
        return random.choice(WORDS if random.random() < 0.1 else keys)

    def counts(keys):
        return {key(keys): random.choice([0, 1, 1, 2, 7, 300]) for _ in range(random.randrange(5))}

    def companion():
        boosts = counts(KEYS["companion-boosts"])
        traits = counts(KEYS["traits"])
        return {"boosts": boosts, "traits": traits, "skills": counts(KEYS["skills"])}

    askers = ["weapon", "educated", "engineered", "linguist", "missing-limb", "little-friends"]
    fields = {
        "class_save": random.choice(["will", "power", None]),
        "method": key(["typed", "typed", "hardcore", "heroic"]),
        "abilities": {name: random.randint(3, 18) for name in ABILITIES[random.randrange(8) :]},
        "hit_rolls": [random.randint(1, 20) for _ in range(random.randrange(14))],
        "traits": counts(KEYS["traits"]) | counts(askers),
        "penalties": {random.choice(ABILITIES): random.choice([1, 3, 300])},
        "light_body": random.choice([1, 30]),
        "witch_mark": key([*KEYS["witch-marks"], *askers * 5]),
        "picks": {asker: key([*ABILITIES, "pistol", "left-leg"]) for asker in askers},
        "skills": counts(KEYS["skills"]) | counts(COMPANIONS),
        "powers": [key(KEYS["powers"]) for _ in range(3)],
        "companions": {key(COMPANIONS): companion() for _ in range(2)},
        "constitution_by_level": [random.randint(-99, 99) for _ in range(3)],
    }
    build = {name: value for name, value in fields.items() if random.random() < 0.6}
    build["class"] = key(CLASS_KEYS)
    if random.random() < 0.2:
        build[random.choice([*fields, "class", "race", "version", "\ud800"])] = random.choice(SCRAP)
    return build


def judged(build, situation):
    sheet = GAME.sheet(build, situation)
    json.dumps([sheet.as_json(), sheet.outline, sheet.pools, sheet.title, sheet.origin.answers])
    return (
        "illegal"
        if GAME.faults(build, replace(situation, options={"rolling_method": "normal"}), True)
        else "legal"
    )


@pytest.mark.parametrize("completed", [True, False])
@pytest.mark.slow
def test_junk_is_judged_or_refused_and_never_crashes(completed):
    random = Random(7)
    outcomes = Counter()
    for _ in range(400):
        build = junk_build(random)
        house_rules = random.sample(KEYS["house-rules"], 3)
        situation = Situation(random.choice([1, 2, 12, 100]), house_rules)
        try:
            if completed:
                build = GAME.complete(build, situation, KeptDice(roller(random), {}))
            outcomes[judged(build, situation)] += 1
        except Invalid as refusal:
            str(refusal).encode()
            outcomes["refused"] += 1
    assert outcomes["illegal"] > 150
    assert outcomes["refused"] > 50


def test_an_unknown_class_has_no_sheet():
    with pytest.raises(Invalid, match="The class is one of expert, killer, psion, scholar"):
        GAME.sheet({"class": "wizard"}, Situation())


def test_typed_abilities_that_are_missing_are_asked_for():
    dice = KeptDice(roller(Random(1)), {})
    build = GAME.complete({"class": "killer", "method": "typed"}, Situation(), dice)
    (fault,) = GAME.faults(build, Situation())
    assert fault.message.startswith("A score from 3 to 18 is needed for Charisma, Comeliness")
