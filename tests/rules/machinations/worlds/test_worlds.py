"""Frequencies are counted over every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from hashlib import sha512
from random import Random

import pytest

from rules.dice import DieWanted, RealDice
from rules.machinations.worlds import planets, societies
from rules.machinations.worlds.aspects import ASPECTS, RolledWorld
from rules.machinations.worlds.dice import seeded
from rules.machinations.worlds.plot_hooks import HOOKS
from rules.machinations.worlds.sectors import CORE, QUADRANT, RIM, Square, roll_sector, roll_square
from rules.machinations.worlds.stars import colours_of


def ways(rolling, out_of, most_dice=3):
    """How often each result comes up in `out_of`, of those that need no more than `most_dice`."""
    found = Counter()

    def fall(faces, share):
        try:
            result = rolling(RealDice(faces))
        except DieWanted as wanted:
            for face in range(1, wanted.sides + 1) if len(faces) < most_dice else ():
                fall([*faces, face], share / wanted.sides)
        else:
            found[tuple(result) if isinstance(result, list) else result] += share

    fall([], Fraction(out_of))
    return found


def rolled(aspect, *faces, **known):
    survey = RolledWorld(known)
    dice = RealDice(faces)
    survey.roll(aspect, dice)
    assert dice.used == len(faces)
    return survey.found[aspect]


def test_a_third_of_squares_have_a_star_and_half_of_those_a_world():
    assert ways(roll_square, 36) == {(False, False): 24, (True, False): 6, (True, True): 6}
    assert ways(lambda roll: roll_square(roll, CORE)[0], 6) == {True: 3, False: 3}
    assert ways(lambda roll: roll_square(roll, RIM)[0], 6) == {True: 1, False: 5}


def test_single_stars():
    # Three systems in four have one star: 192 of 256, in the table's eighths and sixty-fourths.
    assert ways(ASPECTS["stars"], 256) == {
        **{"Blue subdwarf": 24, "Blue dwarf": 48, "Yellow subgiant": 24, "Yellow giant": 24},
        **{"Red bright giant": 24, "Red supergiant": 24, "Orange exotic star": 6},
        **{
            f"{colour} exotic star": 3
            for colour in ("Black", "Brown", "Ultraviolet", "Infrared", "Green", "Purple")
        },
    }


def test_each_four_adds_a_star():
    stars = rolled("stars", 4, 4, 3, 5, 8, 7, 2)
    assert stars == "Yellow giant, green exotic star, blue dwarf"
    assert colours_of(stars) == ["yellow", "green", "blue"]
    assert colours_of("A RED one and a hundred mirrors") == ["red"]
    assert colours_of("A pulsar") == ["white"]


def test_sizes():
    assert ways(ASPECTS["size"], 64) == {
        **{"asteroid": 1, "planetoid": 2, "tiny": 3, "small": 9, "medium": 13, "large": 8},
        **{"huge": 7, "rocky-megaplanet": 6, "small-gas-giant": 5, "medium-gas-giant": 7},
        **{"large-gas-giant": 2, "gaseous-megaplanet": 1},
    }


def test_moons():
    assert rolled("moons", 6, 6, 2, size="tiny") == 10  # The book's example.
    on_a_five = [rolled("moons", 5, size=size.key) for size in planets.SIZES]
    assert on_a_five == [0, 1, 1, 1, 2, 2, 3, 4, 3, 4, 4, 4]
    medium = ways(lambda roll: planets.roll_moons(roll, "medium"), 36, most_dice=2)
    assert medium == {0: 18, 1: 6, 2: 6, 4: 1, 5: 1, 6: 1, 7: 1, 8: 1}


def test_planet_types():
    once = "desert ice tundra plains vacuum mixed mixed forest jungle mountain volcanic waste city"
    once = f"{once} tropical island water exotic tomb".split()
    assert [rolled("types", face) for face in range(2, 20)] == [[key] for key in once]
    assert ways(ASPECTS["types"], 400, most_dice=2) == {
        **{(key,): 20 * once.count(key) for key in once},
        **{("deathworld", key): once.count(key) for key in once},
    }


@pytest.mark.parametrize(
    ("faces", "types"),
    [
        ((20, 2, 3), ["desert", "ice"]),
        ((20, 7, 20, 8, 3), ["mixed", "ice"]),
        ((1, 1, 10), ["deathworld", "jungle"]),
        ((20, 2, 1, 3), ["desert", "deathworld", "ice"]),
        ((1, 20, 2, 3), ["deathworld", "desert", "ice"]),
    ],
)
def test_roll_twice_rerolls_duplicates_and_itself(faces, types):
    assert rolled("types", *faces) == types


def test_other_planets():
    assert rolled("neighbours", 1) == "None"
    assert rolled("neighbours", 3, 1, 2, 8, 8) == "Planetoid, gaseous megaplanet"
    assert rolled("neighbours", 12, *[2] * 22).lower().count("tiny") == 11


def test_governments():
    single = ways(ASPECTS["government"], 20, most_dice=1)
    assert list(single.values()) == [1] * 19
    assert rolled("government", 5) == "Environmentalist"  # The book's example.
    assert rolled("government", 20, 1, 20, 1, 13, 18) == "Anarchist, Monarchical, Corporatist"
    assert [*filter(societies.is_balkanised, single)] == [rolled("government", 19)]


@pytest.mark.parametrize("axis", ["authority", "individualism"])
def test_style_of_rule(axis):
    assert ways(ASPECTS[axis], 36) == {at: 6 - abs(at) for at in range(-5, 6)}
    assert list(getattr(societies, axis.upper())) == list(range(-5, 6))


@pytest.mark.parametrize(
    ("aspect", "out_of", "shares"),
    [
        ("allegiance", 36, [6, 4, 16, 4, 6]),
        ("religion", 10, [1] * 10),
        ("believers", 6, [1] * 6),
        ("culture", 36, [1, 2, 3, 4, 5, 6, 5, 4, 5, 1]),
        ("feature", 100, [2] * 50),
    ],
)
def test_plain_tables_in_the_books_order(aspect, out_of, shares):
    assert list(ways(ASPECTS[aspect], out_of).values()) == shares


def test_population():
    assert ways(societies.POPULATIONS.roll, 36) == {
        **{1: 1, 10: 2, 100: 3, 10**3: 2, 10**4: 4, 10**5: 3, 10**6: 5, 10**7: 4},
        **{10**8: 6, 10**9: 5, 10**12: 1},
    }
    assert rolled("population", 1, 1, 7) == "7"
    assert rolled("population", 1, 3, 4) == "400,000"
    assert rolled("population", 3, 4, 10) == "1 billion"
    assert rolled("population", 6, 6, 10) == "10 trillion"


def test_hooks():
    shares = Counter(ways(ASPECTS["hook"], 300, most_dice=2).values())
    assert shares == {3: 97, 1: 6}  # Hooks 11 and 96 each go three ways, and 100 rolls twice.
    assert "women" in rolled("hook", 11, 3)
    assert "weird" in rolled("hook", 96, 6)
    assert rolled("hook", 100, 2, 100, 2, 99) == f"{HOOKS[2]} {HOOKS[99]}"


def test_throws_are_kept():
    survey = RolledWorld()
    for aspect, faces in {"size": [1, 3], "moons": [6, 6, 2], "population": [2, 5, 9]}.items():
        survey.roll(aspect, RealDice(faces))
    assert survey.throws == {
        "size": "d8: 1, 3",
        "moons": "d6: 6, 6, 2 · less 4 for size",
        "population": "d6: 2, 5 · d10: 9",
    }


def test_seeded_dice_are_the_documented_mersenne_twister_stream():
    source = Random(int.from_bytes(b"pulp/A1" + sha512(b"pulp/A1").digest()))
    roll = seeded("pulp", Square(0, 0))
    assert [roll(100) for _ in range(20)] == [int(source.random() * 100) + 1 for _ in range(20)]


def test_a_known_sector_never_changes():
    systems = list(roll_sector("pulp"))
    assert {str(each.square): each.survey.found.get("name") for each in systems} == {
        "D1": "Dravoon",
        "E3": "Zarulon Major",
        "B4": None,
        "C5": None,
    }
    assert systems[0].survey.found == {
        "name": "Dravoon",
        "stars": "Blue dwarf",
        "size": "planetoid",
        "moons": 1,
        "types": ["mountain"],
        "neighbours": "Asteroid or belt, rocky megaplanet, large rocky planet, "
        "medium rocky planet, small gas giant",
        "government": "Dictatorship, Balkanised",
        "authority": 3,
        "individualism": -1,
        "allegiance": "A pocket empire",
        "religion": "Polytheism",
        "believers": "About 10%",
        "population": "900 million",
        "culture": "Interstellar ideals: all stars are neighbours",
        "feature": "Statues all over the landscape, by nobody knows whom.",
        "hook": "Laboratories are testing things on people, with official blessing.",
    }


def test_a_seed_is_read_however_it_is_typed():
    assert (
        list(roll_sector("  Ray   GUN "))
        == list(roll_sector("ray gun"))
        != list(roll_sector("ray gum"))
    )


def test_no_two_worlds_of_a_quadrant_share_a_name():
    renamed = 0
    for seed in map(str, range(40)):
        worlds = [each for each in roll_sector(seed, QUADRANT, CORE) if each.is_inhabited]
        assert len({each.survey.found["name"] for each in worlds}) == len(worlds)
        renamed += sum(
            each.survey.found["name"] != ASPECTS["name"](seeded(seed, each.square, "name"))
            for each in worlds
        )
    assert renamed


@pytest.mark.parametrize(("to", "far"), [((0, 0), 0), ((0, 4), 4), ((1, 1), 2), ((3, 4), 5)])
def test_distance_is_a_straight_line_rounded_up(to, far):
    assert Square(0, 0).light_years_to(Square(*to)) == far
