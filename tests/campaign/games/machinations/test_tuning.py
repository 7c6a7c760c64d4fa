import pytest

from tests.rules.machinations.characters import attacks
from tests.table import browser_of, fresh, said

SCHOLAR = {"class": "scholar", "class_save": "will", "hit_rolls": [6]}


@pytest.fixture
def boffin(table):
    return table.recruit("Boffin", table.bob, skills={"experimental-tech": 1}, **SCHOLAR)


def retune(table, tuner, gun, by=None, **figures):
    form = {name: f"{gun.pk}/tuned:{figure}:0" for name, figure in figures.items()}
    url = table.url("machinations:retune", tuner)
    return said(browser_of(by or tuner.player).post(url, form, follow=True))


def figures(gun):
    return attacks(fresh(gun.holder).sheet)[gun.name]


def test_a_scholar_boosts_a_crewmates_gun_and_moves_the_boost(table, boffin):
    gun = table.buy(table.ace)
    assert "Share out boosts" in retune(table, boffin, gun, add="damage")
    assert figures(gun) == (0, "d10")
    refused = retune(table, boffin, gun, add="accuracy")
    assert "can keep up 1" in refused
    assert "High Calibre Pistol (Ace): a bigger damage die." in refused
    assert figures(gun) == (0, "d10")
    retune(table, boffin, gun, add="accuracy", remove="damage")
    assert figures(gun) == (1, "d8")
    retune(table, boffin, gun, remove="accuracy")
    assert fresh(gun).wear == {}


def test_a_stack_of_two_takes_two_boosts(table, boffin):
    assert "makes 2 boosts" in retune(table, boffin, table.buy(table.ace, quantity=2), add="damage")


def test_only_a_rank_or_the_gm_shares_out_boosts(table, boffin):
    gun = table.buy(table.ace)
    assert "takes a rank" in retune(table, table.ace, gun, add="damage")
    assert "Choose a boost" in retune(table, boffin, gun)
    retune(table, table.ace, gun, by=table.gm, add="damage")
    assert figures(gun) == (0, "d10")
