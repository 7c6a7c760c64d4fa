import pytest

from tests.rules.nameless.characters import costs, faults, pick, sheet

CAR = pick("vehicle", subject="Car")


def parts(*keys):
    return [pick(key, on="Car") if isinstance(key, str) else key | {"on": "Car"} for key in keys]


def totals(*keys):
    return [each.value for each in sheet(CAR, *parts(*keys)).vehicles[0].totals.values()]


@pytest.mark.parametrize(
    ("chassis", "cost", "handling", "good", "hull"),
    [
        ([], 0, -2, 1, 2),
        (["small"], -4, 0, 3, 1),
        (["big"], 2, -5, -2, 5),
        (["bigger"], 5, -10, -7, 10),
        (["biggest"], 10, -20, -17, 20),
    ],
)
def test_each_chassis(chassis, cost, handling, good, hull):
    assert totals(*chassis) == [handling, hull, 5]
    assert totals(*chassis, "good-handling", "sturdy", "heavily-armored") == [good, 2 * hull, 15]
    assert sum(costs(CAR, *parts(*chassis, "good-handling"))) == 5 + cost + 10


def test_downgrades():
    assert totals("small", "difficult-to-control")[0] == -5
    assert totals("big", pick("bargain-bin-materials", subject="hull"))[1:] == [2, 5]
    assert totals(pick("bargain-bin-materials", subject="armor"), "lightly-armored")[1:] == [2, 5]


def test_a_bonus_pays_only_for_that_vehicles_upgrades():
    assert sum(costs(CAR, *parts("low-tech", "no-passengers"))) == 5
    assert sum(costs(CAR, *parts("good-handling", "no-protection"))) == 5 + 10 - 6
    later = [parts("no-protection"), parts("lightly-armored")]
    assert costs(CAR, *parts("good-handling"), later=later) == [5, 10, 0, 4]


def test_repaying_upgrading_and_changing_engines():
    first = parts(
        "no-safety-restraints",
        "lightly-armored",
        "standard-plus-engine",
        "tweaked-engine",
        "cheap-fuel",
    )
    later = [parts(pick("no-safety-restraints", -1), "heavily-armored", "jet-engine")]
    assert costs(CAR, *first, later=later)[-3:] == [4, 5, 5]
    assert sheet(CAR, *first).vehicles[0].speed == "200 mph"
    [car] = sheet(CAR, *first, later=later).vehicles
    assert (set(car.parts), car.speed) == ({"heavily-armored", "jet-engine"}, "5,000 mph")


def test_a_tweak_can_be_picked_before_its_engine():
    assert (
        sheet(CAR, *parts("tweaked-engine", "standard-plus-engine")).vehicles[0].speed == "200 mph"
    )


def test_a_new_engine_clears_expensive_fuel_but_repays_a_poor_engine():
    assert costs(CAR, *parts("expensive-fuel", "sturdy"), later=[parts("jet-engine")])[-1] == 5
    assert costs(CAR, *parts("low-tech", "sturdy"), later=[parts("jet-engine")])[-1] == 8 + 5


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (["big", "small"], "already has a Big Chassis"),
        (["big", "difficult-to-control"], "needs Small Chassis or Mid-Size"),
        (["good-handling", "difficult-to-control"], "cannot have both"),
        (["standard-minus-engine", "expensive-fuel"], "cannot have both"),
        (["cheap-fuel", "expensive-fuel"], "cannot have both"),
        (["sturdy", pick("bargain-bin-materials", subject="hull")], "cannot have both"),
        (["heavily-armored", "lightly-armored"], "cannot have both"),
        (["big", "accommodations", "no-passengers"], "cannot have both"),
        (["low-tech", "jet-engine"], "already picked"),
        (["accommodations"], "needs Big"),
        (["big", "luxury-accommodations"], "needs Bigger"),
        (["tweaked-engine"], "needs Standard-Plus"),
        (["driver-cannot-fire"], "needs Armed"),
        (["vtol"], "needs Air"),
        (["closed-system"], "needs Air or Water"),
        ([pick("additional-terrain", subject="land")], "already goes by land"),
        (["no-protection", pick("no-protection", -1)], "there to stay"),
    ],
)
def test_what_a_vehicle_cannot_have(keys, cause):
    assert cause in faults(CAR, *parts(*keys))


def test_some_parts_are_only_for_a_new_vehicle():
    assert "being bought" in faults(CAR, later=[parts("sturdy")])
    assert (
        faults(
            later=[
                [CAR, *parts("sturdy", "big", pick("additional-terrain", subject="air"), "vtol")]
            ]
        )
        == ""
    )


def test_each_vehicle_at_creation_trains_its_owner():
    van = pick("vehicle", subject="Van")
    made = sheet(CAR, van, pick("driver-training"), pick("mechanic-training"), nimbleness=2)
    assert (made.me.value("manage-vehicles"), made.me.value("repair")) == (7, 3)
    assert "Vehicle of its own" in faults(CAR, pick("mechanic-training", 2))
    assert "trainings to choose: 1" in sheet(CAR).open_choices[-1].message


def test_hull_and_armor_both_come_off_an_attack_on_it():
    assert sheet(CAR, *parts("big", "lightly-armored")).vehicles[0].defence == 5 + 10
