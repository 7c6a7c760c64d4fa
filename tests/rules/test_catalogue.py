import pytest

from rules.catalogue import Catalogue, Entry, RollTable
from rules.registry import GAMES

RAY_GUN = Entry("ray-gun", "Ray Gun", "Goes zap.")
SUIT = Entry("space-suit", "Space Suit", "Light armour, with batteries and a torch.")


def test_every_catalogue_of_every_game_is_sound():
    catalogues = [each for game in GAMES.values() for each in game.catalogues.values()]
    assert catalogues
    assert [problem for each in catalogues for problem in each.problems()] == []


def test_repeated_keys_bad_keys_and_missing_text_are_all_reported():
    catalogue = Catalogue("Toys", RAY_GUN, RAY_GUN, Entry("Jet Pack", "Jet Pack", ""))
    assert list(catalogue.problems()) == [
        "Toys: the key 'ray-gun' is used 2 times.",
        "Toys: the key 'Jet Pack' is not lower case with hyphens.",
        "Toys: 'Jet Pack' needs a name and a summary.",
    ]


def test_a_search_needs_every_word_in_any_order_or_case():
    assert RAY_GUN.matches("ZAP ray")
    assert not RAY_GUN.matches("ray sword")


@pytest.mark.parametrize("spans", [[(1, 2), 4], [(1, 3), (3, 4)], [(3, 4), (1, 2)], [(1, 5)]])
def test_a_roll_table_must_cover_its_die_once_and_in_order(spans):
    with pytest.raises(ValueError, match="does not cover 1d4"):
        RollTable("Moods", 4, *((span, "calm") for span in spans))


def test_a_roll_table_adds_its_dice_and_prints_its_spans():
    table = RollTable("Moods", 4, ((2, 7), "calm"), (8, "livid"), dice=2)
    assert [table.roll(lambda sides: 3), table.roll(lambda sides: 4)] == ["calm", "livid"]
    assert table.printed(str.title) == ("Moods", ("2d4", "Result"), [("2–7", "Calm"), (8, "Livid")])


@pytest.mark.parametrize(
    "query", ["", "SUIT space", "suits", "spacesuit", "space-suit", "armor", "torches", "batteries"]
)
def test_a_search_forgives_how_people_type(query):
    assert SUIT.matches(query)


@pytest.mark.parametrize("query", ["heavy armour", "gas"])
def test_every_word_must_match(query):
    assert not SUIT.matches(query)
