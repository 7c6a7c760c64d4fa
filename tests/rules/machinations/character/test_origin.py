import pytest

from tests.rules.machinations.characters import attacks, changes, faults, sheet, totals


@pytest.mark.parametrize(
    ("traits", "charisma"),
    [
        ({"adaptable": 3}, 10),
        ({"adaptable": 4}, 6),
        ({"adaptable": 5}, 2),
        ({"air": 1, "earth": 1}, 6),
        ({"adaptable": 5, "slow": 1}, 6),
        ({"adaptable": 4, "cannot-move": 1}, 10),
        ({"adaptable": 4, "serene": 1, "non-combat": 2}, 10),
        ({"slow": 2}, 10),
    ],
)
def test_each_slot_past_three_costs_four_unless_a_drawback_offsets_it(traits, charisma):
    assert totals(traits=traits)["charisma"] == charisma
    assert faults(traits=traits) == []


def test_penalties_after_the_first_go_where_the_player_puts_them():
    choices = {"traits": {"adaptable": 6}, "penalties": {"strength": 2}}
    found = totals(**choices)
    assert (found["charisma"], found["strength"]) == (6, 2)
    assert faults(**choices) == []


def test_light_body_trades_constitution_for_dexterity_one_for_one():
    found = totals(traits={"light-body": 1}, light_body=8)
    assert (found["constitution"], found["dexterity"]) == (2, 18)


def test_a_witch_mark_comes_last_and_cannot_take_a_score_below_one():
    frail = {"traits": {"light-body": 1}, "light_body": 8, "witch_mark": "agony"}
    assert totals("psion", **frail)["constitution"] == 1
    assert faults("psion", **frail) == []


def test_a_witch_marks_intelligence_counts_towards_starting_points():
    found = totals("psion", witch_mark="big-brain")
    assert [found[key] for key in ("skill_points", "max_psi_points", "power_points")] == [3, 2, 2]


def test_a_trait_with_a_choice_does_nothing_until_it_is_made():
    assert changes(traits={"engineered": 1, "weapon": 1}) == {}
    picks = {"engineered": "comeliness", "weapon": "rifle"}
    assert changes(traits={"engineered": 1, "weapon": 1}, picks=picks) == {
        "comeliness": 1,
        "looks": 1,
        "weapon-expert:rifle": 2,
    }


def test_a_tail_steadies_only_once():
    assert changes(traits={"tail": 3}) == {"reflexes": 1}


@pytest.mark.parametrize(("picks", "die"), [(1, "d4"), (2, "d6"), (3, "d8"), (5, "d12")])
def test_each_pick_of_a_natural_weapon_is_a_bigger_die(picks, die):
    assert attacks(sheet(traits={"natural-weapons": picks}))["Natural weapons"] == (0, die)


def test_fangs_step_up_natural_weapons_but_not_past_a_d12():
    def bite(picks):
        fanged = sheet("psion", witch_mark="fanged", traits={"natural-weapons": picks})
        return attacks(fanged)["Natural weapons"][1]

    assert [bite(0), bite(1), bite(5)] == ["d4", "d6", "d12"]
