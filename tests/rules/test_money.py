import pytest

from rules import money


@pytest.mark.parametrize(
    ("typed", "hundredths"),
    [
        ("1,500", 150_000),
        (" 1500 gp", 150_000),
        ("1500GP", 150_000),
        ("1 500", 150_000),
        ("1\N{NO-BREAK SPACE}500", 150_000),
        ("+1500", 150_000),
        ("1500.5", 150_050),
        ("1,234,567.89", 123_456_789),
        (".07", 7),
        ("0", 0),
        ("1,000,000,000", 100_000_000_000),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, hundredths):
    assert money.parse(typed) == hundredths


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,5", "ambiguous"),
        ("1,50", "ambiguous"),
        ("0,500", "ambiguous"),
        ("1.500,00", "ambiguous"),
        ("1.500", "two decimals"),
        ("-5", "negative"),
        ("−5", "negative"),
        ("", "in figures"),
        ("gp", "in figures"),
        (".", "in figures"),
        ("lots", "in figures"),
        ("500 XP", "in figures"),
        ("5 dp", "in figures"),
        ("1e3", "in figures"),
        ("NaN", "in figures"),
        ("1,000,000,000.01", "at most 1,000,000,000"),
        pytest.param("9" * 1_100_000, "at most 1,000,000,000", id="a million digits"),
    ],
)
def test_a_refused_amount_names_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        money.parse(typed)


@pytest.mark.parametrize("typed", ["1500", "1,500 XP ", "1500xp", "1 500 DPs"])
def test_points_may_be_typed_with_their_unit(typed):
    assert money.POINTS.parse(typed) == 1500


def test_printed_prices_are_exact():
    assert [money.coins(25), money.coins("0.1"), money.coins("0.29")] == [2_500, 10, 29]


@pytest.mark.parametrize(
    ("hundredths", "for_people", "for_programs"),
    [(150_000, "1,500", "1500.00"), (625, "6.25", "6.25"), (70, "0.70", "0.70"), (0, "0", "0.00")],
)
def test_written_amounts_read_back_unchanged(hundredths, for_people, for_programs):
    assert (money.show(hundredths), money.decimal(hundredths)) == (for_people, for_programs)
    assert money.parse(for_people) == money.parse(for_programs) == hundredths


@pytest.mark.parametrize(
    ("amount", "weights", "parts"),
    [(100, [1, 1, 1], [33, 33, 34]), (10, [0, 5], [0, 10]), (0, [0], [0]), (0, [], [])],
)
def test_apportioning_loses_nothing(amount, weights, parts):
    assert money.apportion(amount, weights) == parts
