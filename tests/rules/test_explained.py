from fractions import Fraction

from rules.explained import Explained


def test_the_base_is_always_shown_and_other_zeros_never_are():
    total = Explained.of(("Base", 0), ("Nothing", 0), ("Luck", 2)).plus(("Nil", 0), ("Gout", -5))
    assert total.parts == (("Base", 0), ("Luck", 2), ("Gout", -5))
    assert total.value == -3


def test_a_multiplier_is_shown_as_the_difference_that_it_makes():
    assert Explained.of(("Base", 7)).brought_to(14, "×2").parts == (("Base", 7), ("×2", 7))


def test_a_minimum_is_shown_only_when_it_matters():
    assert Explained.of(("Base", -2)).at_least(1).parts == (("Base", -2), ("Minimum of 1", 3))
    assert Explained.of(("Base", 1)).at_least(1).parts == (("Base", 1),)


def test_fractions_are_added_before_they_are_rounded():
    total = Explained.rounded_down([("A", Fraction(5, 3)), ("B", Fraction(3, 2)), ("C", 0)])
    assert total.parts == (("A", 1), ("B", 1), ("Fractions", 1))


def test_json_gives_the_value_and_its_parts():
    assert Explained.of(("Base", 12), ("Armour", -1)).as_json() == {
        "value": 11,
        "parts": [{"label": "Base", "value": 12}, {"label": "Armour", "value": -1}],
    }
