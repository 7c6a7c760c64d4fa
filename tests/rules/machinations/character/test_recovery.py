import pytest

from rules.errors import Invalid
from rules.machinations.character.recovery import cost_of, rest
from rules.machinations.content.powers import POWERS
from tests.rules.machinations.characters import sheet

TELEPORT = POWERS["teleport"]


@pytest.mark.parametrize(
    ("psi_points", "psi_paid", "blood_paid"), [(9, 5, 0), (5, 5, 0), (3, 3, 10), (0, 0, 25)]
)
def test_a_power_costs_its_level_and_five_hit_points_cover_each_point_short(
    psi_points, psi_paid, blood_paid
):
    cost = cost_of(TELEPORT, psi_points=psi_points, hit_points=25)
    assert cost == {"psi-points": -psi_paid, "hit-points": -blood_paid}


def test_nobody_spends_more_hit_points_than_they_have():
    with pytest.raises(Invalid, match="would cost 10 hit points, and 9 are left"):
        cost_of(TELEPORT, psi_points=3, hit_points=9)


def test_the_unconscious_use_no_powers():
    with pytest.raises(Invalid, match="at 0 hit points"):
        cost_of(TELEPORT, psi_points=9, hit_points=0)


@pytest.mark.parametrize(("care", "healed"), [("alone", 4), ("medic", 8), ("hospital", 12)])
def test_rest_heals_by_the_night_and_refills_psi_points(care, healed):
    rested = rest(sheet("psion", 3), nights=4, care=care)
    assert rested == {"hit-points": healed, "psi-points": 3}


def test_a_hospital_does_nothing_for_dead_flesh():
    assert rest(sheet(traits={"dead-flesh": 1}), nights=4, care="hospital")["hit-points"] == 4


@pytest.mark.parametrize("body", [{"traits": {"regeneration": 1}}, {"witch_mark": "evergreen"}])
def test_a_hit_point_a_turn_heals_every_wound_in_a_night(body):
    patient = sheet("psion", 9, **body)
    whole_way = patient.pools["hit-points"].maximum + 10
    assert rest(patient, nights=1, care="alone")["hit-points"] >= whole_way
