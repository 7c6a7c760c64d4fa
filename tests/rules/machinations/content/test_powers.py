from collections import Counter

import pytest

from rules.machinations.content.powers import POWERS
from rules.machinations.content.stats import Save


def test_the_catalogue_is_sound():
    assert list(POWERS.problems()) == []


def test_every_level_has_the_books_number_of_powers():
    assert len(POWERS) == 69
    assert Counter(power.level for power in POWERS) == dict(
        enumerate([17, 10, 10, 9, 7, 5, 3, 5, 3], start=1)
    )


def test_moderate_heal_leaves_the_patients_level_to_be_added():
    """The book has level 4 heal level 5 for 1d6+9, of which the caster supplies 4."""
    assert POWERS["moderate-heal"].figures(4) == "Heals 1d6+4, plus the patient's level"


def test_a_level_6_psion_teleports_a_million_miles():
    assert POWERS["teleport"].figures(6) == "Range 1,000,000 miles, 6 passengers"


@pytest.mark.parametrize(
    ("key", "level", "figures"),
    [
        ("light-heal", 3, "Heals 1d6+3"),
        ("heavy-heal", 7, "Heals 4d6+7"),
        ("mindbolt", 2, "2d4 damage, range 27 m"),
        ("sleep", 3, "Radius 13 m, up to 3 HD, lasts 1d4+3 turns"),
        ("slow-fall", 4, "Safe drop of 28 m"),
        ("mindwipe", 3, "Erases 2 turns"),
        ("mindwipe", 4, "Erases 3 turns"),
        ("esp", 1, "Lasts 1 turn"),
        ("silence", 3, "Lasts 6 turns"),
        ("psi-breath", 3, "Lasts 18 turns"),
        ("iron-mind", 4, "Lasts 4 turns"),
        ("telekinetic-wall", 5, "25 m long, 5d12 hit points, lasts 5 turns"),
        ("earthshaker", 7, "Radius 14 m"),
    ],
)
def test_figures_grow_with_the_casters_level(key, level, figures):
    assert POWERS[key].figures(level) == figures


def test_mass_powers_are_resisted_like_the_ones_they_extend():
    assert POWERS["mass-charm"].save is POWERS["beguile"].save is Save.LOGIC
    assert POWERS["mass-suggestion"].save is POWERS["suggestion"].save is Save.WILL


@pytest.mark.parametrize("key", ["stun", "kill", "tulpa", "transcendental-meditation"])
def test_no_target_saves_against(key):
    assert POWERS[key].save is None


def test_four_powers_deal_damage():
    damaging = {power.key for power in POWERS if power.damage}
    assert damaging == {"mindbolt", "heat", "earthshaker", "kill"}


def test_a_power_is_listed_by_level_with_its_cost_and_save():
    assert POWERS["earthshaker"].section == "Level 7"
    assert POWERS["earthshaker"].facts == ["7 Psi Points", "Reflexes resists", "Deals damage"]
    assert POWERS["glow"].facts == ["1 Psi Point"]
