import pytest

from rules.encounters.animal_reactions import Meeting, Reaction, questions, roll_reaction
from rules.encounters.animal_types import SUBTYPES
from tests.rules.dice import loaded
from tests.rules.encounters.odds import animal, odds

# Attacks, stands and flees, out of 36, for a small animal with no advantage.
BANDS = {
    **{"filter": (6, 20, 10), "intermittent": (6, 24, 6), "grazer": (15, 6, 15)},
    **{"gatherer": (10, 5, 21), "eater": (30, 0, 6), "hunter": (6, 20, 10)},
    **{"pouncer": (0, 36, 0), "siren": (0, 30, 6), "killer": (26, 7, 3)},
    **{"trapper": (0, 26, 10), "chaser": (0, 26, 10), "carrion-eater": (3, 12, 21)},
    **{"reducer": (6, 9, 21), "hijacker": (21, 0, 15), "intimidator": (15, 0, 21)},
}


def bands(beast, **meeting):
    found = odds(lambda roll: roll_reaction(beast, Meeting(**meeting), roll).name)
    return found[Reaction.ATTACKS], found[Reaction.STANDS], found[Reaction.FLEES]


def test_every_subtypes_chances():
    assert {each.key: bands(animal(each.key, size=6)) for each in SUBTYPES} == BANDS


def test_the_intermittent_has_the_widest_band_and_three_have_none():
    numbered = [each for each in SUBTYPES if isinstance(each.attacks, int)]
    gaps = {each.key: range(each.flees + 1, each.attacks) for each in numbered}
    assert max(gaps.values(), key=len) == gaps["intermittent"] == range(5, 10)
    assert {key for key, gap in gaps.items() if not gap} == {"eater", "hijacker", "intimidator"}


def test_a_hunter_is_bigger_from_a_hundred_kilos_unless_weights_are_known():
    bold = (26, 0, 10)
    shy = (6, 20, 10)
    assert bands(animal("hunter", size=7)) == bold
    assert bands(animal("hunter", size=7), lightest_kg=100) == shy
    assert bands(animal("hunter", size=6), lightest_kg=49) == bold


@pytest.mark.parametrize(
    ("subtype", "cue", "expected"),
    [
        ("pouncer", "has_surprise", "It attacks"),
        ("pouncer", "is_surprised", "It flees"),
        ("siren", "has_surprise", "It attacks"),
        ("trapper", "has_surprise", "It attacks"),
        ("chaser", "outnumbers", "It attacks"),
    ],
)
def test_surprise_and_numbers_decide_without_a_throw(subtype, cue, expected):
    assert roll_reaction(animal(subtype), Meeting(**{cue: True}), loaded()).name == expected
    assert cue in questions(animal(subtype))


def test_what_cannot_move_hides_and_attacks_only_within_reach():
    rooted = animal("filter", speed=0)
    far = odds(lambda roll: roll_reaction(rooted, Meeting(), roll).name)
    assert far == {"It hides": 10, "It stands still": 26}
    assert bands(rooted, within_reach=True) == (6, 20, 0)
    assert (questions(rooted), questions(animal("filter"))) == (["within_reach"], [])
