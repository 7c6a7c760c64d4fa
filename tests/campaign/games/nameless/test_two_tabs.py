"""The builder's draft is shared by a browser's tabs, and each press does what its page showed."""

import pytest

from rules.nameless.ratings import QUALITIES
from tests.tab import Tab
from tests.table import Table, xp


@pytest.fixture
def game(db):
    game = Table("nameless")
    game.play()
    game.grant(game.ace, xp=50)
    return game


def two_tabs(game):
    first = Tab(game.ann, game.url("nameless:builder", game.ace))
    second = Tab(game.ann, first.url)
    second.client = first.client
    return first, second


def add(tab, skill):
    tab.press("Skills", {"tab": None, "add": skill})


def test_save_spends_nothing_that_its_page_did_not_show(game):
    (first, second), before = two_tabs(game), xp(game.ace)
    add(first, "guile")
    add(second, "shoot")
    assert "changed in another tab" in first.press("Save")
    assert xp(game.ace) == before
    first.press("Save")
    assert xp(game.ace) < before


def test_remove_takes_no_other_pick_than_the_one_it_names(game):
    first, second = two_tabs(game)
    add(first, "guile")
    add(second, "shoot")
    remove_the_first = {"tab": None, "drop": "0"}
    second.press("Skills", remove_the_first)
    assert "changed in another tab" in first.press("Skills", remove_the_first)
    assert "Remove Shoot" in first.text


def test_a_pick_is_not_added_to_someone_whom_another_tab_turned_to(game):
    first, second = two_tabs(game)
    companion = {"confirm": "companion", "pick-subject": "Rex", "pick-tier": "animal"}
    companion |= {f"pick-{each.key}": 2 for each in QUALITIES} | {"pick-points": 1}
    second.press("Skills", {"tab": None} | companion | {"pick-power": 1})
    assert "half the price" in second.text
    assert "changed in another tab" in first.press("Skills", {"tab": None, "add": "guile"})
