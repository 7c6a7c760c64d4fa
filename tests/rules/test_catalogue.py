import pytest

from rules.catalogue import Entry

SUIT = Entry("space-suit", "Space Suit", "Light armour, with batteries and a torch.")


@pytest.mark.parametrize(
    "query", ["", "SUIT space", "suits", "spacesuit", "space-suit", "armor", "torches", "batteries"]
)
def test_a_search_forgives_how_people_type(query):
    assert SUIT.matches(query)


@pytest.mark.parametrize("query", ["heavy armour", "gas"])
def test_every_word_must_match(query):
    assert not SUIT.matches(query)
