import pytest

from rules.encounters import space, space_hazards
from rules.encounters.recorded_dice import RecordedDice
from rules.encounters.reference import CHARTS
from rules.encounters.space_tables import CATEGORIES, SPACE
from tests.rules.dice import loaded
from tests.rules.encounters.odds import odds

MASTER = {
    **{"Alien Vessel": 1, "Derelict": 2, "Space Habitat": 3, "Astrogation": 4, "Space Junk": 5},
    **{"Merchant Vessel": 6, "Personal Vessel": 5, "Hostile Vessel": 4, "Military Vessel": 3},
    **{"Spacecraft": 2, "Referee’s Choice": 1},
}


def contact(roll):
    return space.roll_contact(CHARTS, roll, is_remote=False)


def test_the_master_table():
    assert odds(lambda roll: SPACE.throw(RecordedDice(roll))) == MASTER
    assert len(CATEGORIES) == 10


def test_every_result_in_space_has_its_exact_chance():
    found = odds(lambda roll: contact(roll).title, out_of=216)
    uneven = {
        "Referee’s Choice": 6,
        "Merchant Vessel › Frontier trader": 12,
        "Merchant Vessel › Merchant trader": 12,
        "Military Vessel › Warship › Dreadnought": 0.5,
        "Military Vessel › Warship › Heavy cruiser": 1,
        "Military Vessel › Warship › Light cruiser": 1.5,
    }
    assert len(found) == 60 - 2 + 2 + 1
    assert found == {title: MASTER[title.split(" › ")[0]] for title in found} | uneven


def test_seven_entries_carry_rules():
    throws = {
        tuple(each.total for each in found.throws)
        for found in odds(contact)
        if space_hazards.hazard_named(found.name) and found.text
    }
    assert throws == {(5, 3), (5, 4), (5, 5), (5, 6), (6, 3), (6, 5), (6, 6)}


def test_a_busy_region_is_checked_going_in_and_coming_out():
    inward, outward = space.roll_passage(CHARTS, loaded(5, 6, 3, 4, 4))
    assert (inward.name, outward.label, outward.name) == ("", "Leaving", "Merchant liner")


def test_far_from_traffic_there_is_only_astrogation():
    found = odds(lambda roll: space.roll_contact(CHARTS, roll, is_remote=True).name, out_of=6)
    assert found == dict.fromkeys(CHARTS["astrogation"].entries, 1)


@pytest.mark.parametrize(
    ("scan", "expected"),
    [
        ({"skill": 0}, {"Medium range": 15, "Short range": 21}),
        ({"skill": 0, "transponder": True}, {"Medium range": 33, "Short range": 3}),
        ({"skill": None, "near_planet": False}, {"Very Long range": 3, "Long range": 33}),
        (
            {"skill": 2, "dm": 1, "in_dust": True, "stealth": -3},
            {"Medium range": 6, "Short range": 30},
        ),
    ],
)
def test_a_failed_comms_check_opens_one_band_closer(scan, expected):
    assert odds(lambda roll: space.roll_detection(space.Scan(**scan), roll).name) == expected


def test_an_impact_deals_a_die_for_each_point_of_thrust():
    assert space_hazards.roll_impact(3, 1, 0, loaded(3, 4)).name == "Dodged"
    assert space_hazards.roll_impact(3, 1, 0, loaded(3, 3, 6, 5, 4)).name == "Hit for 15 damage"
    assert space_hazards.roll_impact(0, 1, 0, loaded(1, 1)).name == "Hit for 0 damage"


@pytest.mark.parametrize(
    ("hours", "faces", "name", "dose"),
    [
        (1, [1], "100 rads in 1 hour", "low"),
        (1, [5], "500 rads in 1 hour", "moderate"),
        (None, [2, 3, 3], "600 rads in 2 hours", "high"),
        (2, [6, 4], "1,000 rads in 2 hours", "severe"),
    ],
)
def test_flares_add_up_by_the_hour(hours, faces, name, dose):
    found = space_hazards.roll_flare(hours, loaded(*faces))
    assert (found.name, found.text) == (name, f"That is a {dose} dose.")
