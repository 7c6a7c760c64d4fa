import pytest

from rules.fleet import compels
from rules.fleet.maintenance import Maintenance
from rules.fleet.repairs import Repairs, jobs
from rules.fleet.ship_state import Consequence
from tests.rules.fleet.battling import design, fate_dice, vessel


def do(moves, key, **answers):
    move = next(move for move in moves if move.key == key and move.is_possible)
    move.do(**move.read(answers))


def work(ship, key, dice, neighbours=(), **answers):
    said = []
    do(Repairs(ship, fate_dice(dice), said.append, neighbours).moves(), key, **answers)
    return said[0]


def bill(ship, key, *dice, **answers):
    payers = {1: "Vex", 2: "Oola"}
    do(Maintenance(ship, fate_dice(*dice), [].append, payers).moves(is_gm=True), key, **answers)
    return ship.condition.upkeep


def test_the_books_repair():
    ship = vessel(design(6, structure=6, crew=3, repair_drones=1))
    ship.set_boxes("structure", [4, 5, 8])
    said = work(ship, "repair", +3, job="structure-box-8")
    assert ": 7 (" in said
    assert said.endswith("against 8. It takes a few days.")
    assert ship.ticked("structure") == [4, 5]


@pytest.mark.parametrize(
    ("dice", "time"),
    [(4, "half a day"), (3, "a day"), (1, "a day"), (-1, "several days"), (-3, "a week")],
)
def test_a_repair_always_works_and_the_roll_sets_its_time(dice, time):
    ship = vessel("wren")
    ship.set_boxes("structure", [1])
    assert work(ship, "repair", dice).endswith(f"It takes {time}.")
    assert ship.condition.boxes == {}


def test_a_station_or_a_big_enough_bay_helps():
    tender = vessel(design(repair_bay=2), id=7)
    small = vessel(design(repair_bay=1), id=8)
    ship = vessel("wren")
    ship.set_boxes("structure", [1, 2])
    repair = next(Repairs(ship, None, print, [tender, small]).moves())
    assert [each.key for each in repair.asks[1].options] == ["alone", "station", "bay-7"]
    assert ": 2 (" in work(ship, "repair", 0, dock="station")
    assert ": 3 (" in work(ship, "repair", 1, [tender], dock="bay-7")


def test_a_consequence_waits_only_for_the_boxes_of_its_own_track():
    ship = vessel("halberd")
    ship.set_boxes("structure", [1])
    ship.condition.consequences = [
        Consequence(track="structure", severity=2, text="Dented"),
        Consequence(track="systems", severity=4, text="Fried", system="beams"),
    ]
    assert [job.label for job in jobs(ship)] == ["Structure box 1", "Systems: Fried (Moderate)"]
    assert not ship.works("beams")
    work(ship, "repair", 0, job="systems-consequence-4")
    assert ship.works("beams")


def test_crew_are_replaced_with_resources_and_then_the_ship_sails_again():
    ship = vessel("wren")
    ship.lose("crew")
    assert ": 3 (Resources 3" in work(ship, "recruit", 0, resources=3)
    assert ship.loss == "dead in space"
    work(ship, "recruit", 0)
    assert ship.loss == ""


def test_an_extreme_consequence_leaves_its_aspect_behind():
    ship = vessel("wren")
    scar = Consequence(track="structure", severity=8, text="Bent", replaces="Paid on Delivery")
    ship.condition.consequences = [scar]
    work(ship, "repair", 0)
    assert (ship.troubles, ship.design.aspects) == ([], ["Knows Every Back Door", "Bent"])


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"cargo_holds": 1, "structure": 3}, []),
        ({"structure": 1}, ["Structure"]),
        ({"fighters": 0}, ["Fighters"]),
        ({"marines": 0, "beams": 0}, ["Marines", "Beams"]),
    ],
)
def test_a_refit_names_the_damage_that_it_would_drop(change, named):
    ranks = {"structure": 2, "fighters": 1, "marines": 1, "beams": 1}
    ship = vessel(design(**ranks))
    ship.condition.boxes = {"structure": [1, 4], "fighters": [1]}
    ship.condition.consequences = [
        Consequence(track="marines", severity=2, text="Mauled"),
        Consequence(track="systems", severity=2, text="Fried", system="beams"),
    ]
    refit = design(**{key: rank for key, rank in (ranks | change).items() if rank})
    assert ship.damage_dropped_by(refit) == named


def test_the_books_maintenance():
    ship = vessel("halberd")
    assert bill(ship, "bill").owed == 3
    assert bill(ship, "pay", 0, resources=1).owed == 2
    pay = next(Maintenance(ship, None, print, {1: "Vex", 2: "Oola"}).moves(is_gm=False))
    assert [each.label for each in pay.asks[0].options] == ["Oola"]
    assert bill(ship, "stress", stress=2).owed == 0


def test_a_bad_roll_adds_nothing_to_the_bill_and_trading_takes_some_off():
    ship = vessel("wren")
    assert bill(ship, "bill", trading=True).owed == 0
    bill(ship, "bill")
    assert bill(ship, "pay", -4).owed == 2


def test_arrears_bring_aspects_and_the_third_outlasts_the_debt():
    ship = vessel("wren")
    seen = []
    for outcome in ("default", "default", "default", "default", "waive", "waive"):
        bill(ship, "bill")
        seen.append(len(bill(ship, outcome).aspects))
    assert seen == [1, 2, 3, 3, 1, 0]


def test_fate_points_are_topped_up_once_a_session_and_never_lowered():
    ship = vessel("halberd")
    seen = []
    for session, left in ((1, 0), (1, 1), (2, 1), (3, 6)):
        ship.condition.fate = left
        ship.refresh_fate_points(session)
        seen.append(ship.condition.fate)
    assert seen == [4, 1, 4, 6]


def test_the_third_month_of_arrears_is_compelled_for_free_until_it_is_paid():
    ship = vessel("wren")
    fate = []
    ship.condition.upkeep.missed = 3
    for _ in range(2):
        do([compels.compel_move(ship, [].append)], "compel", aspect="Falling Apart at the Seams")
        fate.append(ship.condition.fate)
        bill(ship, "bill", trading=True)
    assert fate == [0, 1]


@pytest.mark.parametrize(
    ("dice", "harm"), [(2, "no"), (1, "a Moderate"), (0, "a Moderate"), (-1, "a Severe")]
)
def test_an_escape_pod_is_athletics_against_four(dice, harm):
    ship = vessel(design(stunts="escape-pods"))
    assert "escape" not in [move.key for move in Repairs(ship, None, print).moves()]
    ship.lose("structure")
    assert work(ship, "escape", dice, athletics=2).endswith(f"with {harm} consequence.")
