from collections import Counter
from random import Random

import pytest

from rules.dice import roller
from rules.encounters import animal_generator, animal_tables
from rules.encounters.animal_types import CARNIVORE, DIETS, HERBIVORE, OMNIVORE, SCAVENGER, SUBTYPES
from rules.encounters.recorded_dice import RecordedDice
from rules.encounters.terrains import TERRAINS, Gait, Movement
from rules.encounters.wilderness import roll_animal
from tests.rules.dice import loaded
from tests.rules.encounters.odds import animal, step_odds

WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
CHART = {
    "clear": (3, 0, "W W W W W+2 F-6"),
    "plain": (4, 0, "W W W W+2 W+4 F-6"),
    "desert": (3, -3, "W W W W F-4 F-6"),
    "hills": (0, 0, "W W W W+2 F-4 F-6"),
    "mountain": (0, 0, "W W W F-2 F-4 F-6"),
    "forest": (-4, -4, "W W W W F-4 F-6"),
    "woods": (-2, -1, "W W W W W F-6"),
    "jungle": (-4, -3, "W W W W W+2 F-6"),
    "rainforest": (-2, -2, "W W W W+2 W+4 F-6"),
    "rough": (-3, -3, "W W W W+2 F-4 F-6"),
    "swamp": (-2, 4, "S-6 A+2 W W F-4 F-6"),
    "beach": (3, 2, "S+1 A+2 W W F-4 F-6"),
    "riverbank": (1, 1, "S-4 A W W W F-6"),
    "ocean-shallows": (4, 1, "S+4 S+2 S S F-4 F-6"),
    "open-ocean": (4, -4, "S+6 S+4 S+2 S F-4 F-6"),
    "deep-ocean": (4, 2, "S+8 S+6 S+4 S+2 S S-2"),
}
COLUMNS = {
    "herbivore": "filter " * 2 + "intermittent " * 4 + "grazer " * 7,
    "omnivore": "gatherer eater gatherer eater gatherer hunter hunter hunter gatherer eater "
    "hunter gatherer gatherer",
    "carnivore": "pouncer siren pouncer killer trapper pouncer chaser chaser chaser killer "
    "chaser siren chaser",
    "scavenger": "carrion-eater reducer hijacker carrion-eater intimidator reducer carrion-eater "
    "reducer hijacker intimidator reducer hijacker intimidator",
}


def shifted(dm, low, high, read=lambda total: total):
    """2D6 plus a DM on a table from `low` to `high`, out of 36."""
    found = Counter()
    for total, ways in WAYS.items():
        found[read(sorted([low, total + dm, high])[1])] += ways
    return found


def keys(test):
    return {each.key for each in SUBTYPES if test(each)}


def appearing(subtype):
    return step_odds(
        animal_generator.roll_score, "Pack", subtype, read=lambda pack: animal(pack=pack).appearing
    )


@pytest.mark.parametrize("key", CHART)
def test_a_terrains_movement_subtypes_and_sizes_have_the_books_frequencies(key):
    terrain = TERRAINS[key]
    (subtype_dm, size_dm, codes) = CHART[key]
    assert step_odds(animal_generator.roll_gait, terrain, read=str, out_of=6) == Counter(
        codes.split()
    )
    for diet, column in COLUMNS.items():
        found = step_odds(
            animal_generator.roll_subtype, terrain, DIETS[diet], read=lambda it: it.key
        )
        assert found == shifted(subtype_dm, 1, 13, dict(enumerate(column.split(), 1)).get)
    for face, code in enumerate(codes.split(), 1):
        found = step_odds(animal_generator.roll_size, terrain, terrain.gaits[face])
        assert found == shifted(size_dm + int(code[1:] or 0), 1, 20)


def test_fifteen_terrains_give_a_small_flyer_on_six_and_the_deep_ocean_never_flies():
    assert Counter(str(each.gaits[6]) for each in TERRAINS) == {"F-6": 15, "S-2": 1}
    assert {gait.movement for _, gait in TERRAINS["deep-ocean"].gaits.rows} == {"swimmer"}


def test_a_raw_ten_is_forty_tonnes_in_the_deep_and_fifty_kilos_in_a_forest():
    for key, kg in (("deep-ocean", 40_000), ("forest", 50)):
        size = animal_generator.roll_size(
            TERRAINS[key], TERRAINS[key].gaits[1], RecordedDice(loaded(4, 6))
        )
        assert animal(size=size).weight_kg == kg


def test_only_the_deep_ocean_reaches_size_twenty():
    assert {
        terrain.key
        for terrain in TERRAINS
        for _, gait in terrain.gaits.rows
        if 20 in step_odds(animal_generator.roll_size, terrain, gait)
    } == {"deep-ocean"}


def test_the_fifteen_subtypes_and_the_one_with_nothing():
    counts = {"herbivore": 3, "omnivore": 3, "scavenger": 4, "carnivore": 5}
    assert Counter(each.diet.key for each in SUBTYPES) == counts
    assert keys(lambda each: not each.modifiers and not each.skills) == {"intimidator"}


def test_the_size_table():
    kg, brawn, dexterity = zip(*animal_tables.SIZES.values(), strict=True)
    assert kg[:12] == (1, 3, 6, 12, 25, 50, 100, 200, 400, 800, 1600, 3200)
    assert kg[12:] == tuple(range(5000, 40_001, 5000))
    assert brawn == tuple(row // 2 for row in range(20))
    assert dexterity == (1, 1, 2, 2, 3, 4, 3, 3, 2, 2, 2, *[1] * 9)
    assert animal_tables.SIZES[7] == (100, 3, 3)


def test_the_smallest_animals_have_a_flat_strength_and_endurance():
    body = animal_generator.roll_body(SUBTYPES["filter"], 2, RecordedDice(loaded(5)))
    assert body == {"strength": 2, "dexterity": 5, "endurance": 6}


@pytest.mark.parametrize(("face", "strength", "dexterity"), [(3, 6, 7), (4, 2, 11)])
def test_a_killers_bonus_goes_to_strength_or_to_dexterity(face, strength, dexterity):
    body = animal_generator.roll_body(SUBTYPES["killer"], 3, RecordedDice(loaded(face, 2, 3, 4, 5)))
    assert body == {"strength": strength, "dexterity": dexterity, "endurance": 5}


def test_half_of_all_animals_have_some_intelligence():
    assert step_odds(animal_generator.roll_intelligence) == {0: 18, 1: 18}


def test_only_three_subtypes_come_five_dice_deep():
    assert keys(lambda each: "5d6" in appearing(each)) == {"grazer", "intermittent", "reducer"}
    assert appearing(SUBTYPES["grazer"]) == {"2d6": 6, "3d6": 15, "4d6": 12, "5d6": 3}


def test_a_siren_is_alone_one_time_in_six():
    assert appearing(SUBTYPES["siren"]) == {"1": 6, "1d3": 9, "1d6": 15, "2d6": 6}


def test_speeds():
    speeds = {each.key: step_odds(animal_generator.roll_speed, each, out_of=6) for each in SUBTYPES}
    for names, expected in {
        "chaser grazer": {2: 4, 3: 1, 4: 1},
        "filter trapper": {0: 5, 1: 1},
        "siren": {0: 4, 1: 1, 2: 1},
        "gatherer eater killer carrion-eater": {1: 4, 2: 1, 3: 1},
        "intermittent hunter pouncer reducer hijacker intimidator": {1: 5, 2: 1},
    }.items():
        assert all(speeds.pop(name) == expected for name in names.split()), names
    assert not speeds


def test_named_skills_come_first_and_chance_spreads_the_rest():
    pouncer = SUBTYPES["pouncer"]
    one = animal_generator.roll_skills(pouncer, RecordedDice(loaded(1)))
    assert one == {"Athletics": 1, "Recon": 0, "Survival": 0}
    four = animal_generator.roll_skills(pouncer, RecordedDice(loaded(4, 2, 3)))
    assert four == {"Athletics": 1, "Melee (Natural Weapons)": 1, "Recon": 2, "Survival": 0}
    ranks = step_odds(
        animal_generator.roll_skills, pouncer, read=lambda it: sum(it.values()), out_of=6
    )
    assert ranks == dict.fromkeys(range(1, 7), 1)


def arms(diet):
    def said(weapons):
        return " ".join(f"{name}{extra or ''}" for name, extra in sorted(weapons.items()))

    return step_odds(animal_generator.roll_weapons, diet, read=said)


def test_weapons_by_type():
    assert arms(HERBIVORE) == {
        **{"Hooves": 21, "Hooves Horns": 5, "Horns": 4},
        **{"Hooves Teeth": 3, "Horns Teeth": 2, "Thrasher": 1},
    }
    assert arms(OMNIVORE) == {
        **{"Thrasher": 1, "Claws": 2, "Teeth": 3, "Claws Teeth": 4, "Claws1": 5, "Stinger": 6},
        **{"Teeth1": 5, "Claws1 Teeth1": 4, "Claws1 Stinger1": 3, "Claws2": 2, "Teeth2": 1},
    }
    assert arms(CARNIVORE) == {
        **{"Claws1": 1, "Stinger": 2, "Teeth1": 3, "Claws1 Teeth1": 4, "Claws1 Stinger1": 5},
        **{"Claws2": 6, "Teeth2": 5, "Claws2 Teeth2": 4, "Claws2 Stinger2": 3, "Projectile": 3},
    }


def test_a_scavenger_always_has_one_set_of_teeth():
    assert arms(SCAVENGER) == {
        **{"Hooves Horns Teeth": 1, "Horns Teeth": 6, "Hooves Teeth": 3, "Teeth Thrasher": 5},
        **{"Claws Teeth": 10, "Teeth": 5, "Claws1 Teeth": 3, "Stinger Teeth": 2, "Teeth1": 1},
    }


def test_weapon_ranges_split_three_three_and_one():
    assert [len(each.weapons) for each in animal_tables.REACHES] == [3, 3, 1]
    listed = {name for each in animal_tables.REACHES for name in each.weapons}
    assert listed == {name for row in animal_tables.WEAPONS.values() for name in row}


@pytest.mark.parametrize(("diet", "dm"), {HERBIVORE: 4, OMNIVORE: 0, CARNIVORE: -2}.items())
@pytest.mark.parametrize(("movement", "wings"), [(Movement.WALKER, 0), (Movement.FLYER, -2)])
def test_armour(diet, dm, movement, wings):
    table = dict(zip(range(3, 17), [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7], strict=True))
    for size in range(1, 21):
        found = step_odds(animal_generator.roll_armour, diet, size, movement)
        assert found == shifted(size - 7 + dm + wings, 3, 16, table.get)


def test_a_die_of_damage_for_each_ten_of_strength():
    assert [animal_tables.damage_dice(n) for n in (1, 10, 11, 20, 90, 91, 200)] == [
        1,
        1,
        2,
        2,
        9,
        10,
        10,
    ]


def test_the_profile_skips_i_and_o_and_stops_at_z():
    giant = animal(strength=40, dexterity=17, endurance=18, instinct=22, pack=23)
    assert (giant.profile, giant.damage) == ("ZHJ0NP", {"Teeth": 4})


def test_the_books_eater_can_be_generated():
    faces = [5, 1, 3, 4, 2, 3, 4, 4, 3, 4, 6, 5, 5, 1, 4, 3, 3, 3, 3, 3, 3, 5, 5, 2]
    found = roll_animal(TERRAINS["hills"], OMNIVORE, roll := loaded(*faces))
    assert found.animal.stat_block == [
        "6kg Eater (Omnivore), Hills Flyer, 6A5168, #App: 2d6",
        "Athletics-0, Melee (Natural Weapons)-1, Recon-1, Survival-2",
        "Claws (2d6); Hide (1); Speed: 6m",
    ]
    assert not roll.left
    [size] = (each for each in found.throws if each.label == "Size")
    assert (size.working, size.total) == ("2D6 (3, 4), flyer -4", 3)


@pytest.mark.parametrize(
    ("profile", "extra", "number", "dice"),
    [
        ("9H91A7", 0, "2d6", 1),
        ("CC816D", 0, "4d6", 2),
        ("995174", 0, "1d6", 1),
        ("D94184", 0, "1d6", 2),  # The source has 3D6 appearing.
        ("34A1DB", 0, "3d6", 1),
        ("38217B", 0, "3d6", 1),
        ("N3M16B", 0, "3d6", 3),
        ("E8B1AE", 1, "4d6", 3),
        ("AAD1A6", 0, "2d6", 1),  # The source has 2D6 damage.
        ("B7G18A", 1, "3d6", 3),  # The source has 1D6 appearing.
    ],
)
def test_the_hills_example_with_its_three_slips_corrected(profile, extra, number, dice):
    names = ["strength", "dexterity", "endurance", "intelligence", "instinct", "pack"]
    scores = dict(zip(names, map("0123456789ABCDEFGHJKLMN".index, profile), strict=True))
    beast = animal(weapons={"Teeth": extra}, **scores)
    assert (beast.profile, beast.appearing, beast.damage["Teeth"]) == (profile, number, dice)


def test_every_die_that_is_rolled_is_shown():
    source = Random(1)
    for terrain in TERRAINS:
        rolled = []

        def roll(sides, rolled=rolled):
            rolled.append(face := roller(source)(sides))
            return face

        workings = [each.working for each in roll_animal(terrain, None, roll).throws]
        faces = ", ".join(each.split("(")[1].split(")")[0] for each in workings)
        assert faces == ", ".join(map(str, rolled))


def test_the_shorthand_for_movement():
    assert Gait.of("A+2") == (Movement.AMPHIBIAN, 2)
