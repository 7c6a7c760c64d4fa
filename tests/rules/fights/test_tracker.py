"""Turns and secrets, which are the same in every game."""

import pytest

from rules.errors import Conflict, Invalid
from tests.rules.fighting import Fight


@pytest.fixture
def fight():
    """In the order Ace, Xyzzy, Bolt, Guard."""
    fight = Fight()
    fight.person("Ace")
    fight.person("Bolt")
    fight.gm("add-enemies", block="security-guard", name="Xyzzy", hidden=True)
    fight.gm("add-enemies", block="security-guard", name="Guard")
    fight.gm("start", 20, 10, 15, 5)
    return fight


def test_the_hidden_are_felt_but_not_seen(fight):
    fight.do("Ace", "end-turn")
    fight.do("Xyzzy", "attack", 17, 3, target="Bolt")
    assert fight.told.endswith("Bolt takes 3.")
    assert "Xyzzy" not in fight.told
    assert "17" not in fight.told
    fight.do("Xyzzy", "reveal")
    assert fight.told.endswith("Now in sight: Xyzzy.")


def test_a_player_cannot_pick_a_hidden_target(fight):
    with pytest.raises(Invalid, match="not on offer"):
        fight.do("Ace", "attack", target="Xyzzy", player="Ace")


def test_nobody_is_skipped_or_goes_twice_when_the_order_changes(fight):
    fight.do("Ace", "end-turn")
    fight.do("Ace", "set", initiative=1)
    fight.do("Guard", "set", initiative=30)
    fight.do("Xyzzy", "remove")
    seen = []
    while fight.round == 1:
        seen += fight.up
        fight.do(seen[-1], "end-turn")
    assert (seen, fight.up) == (["Guard", "Bolt"], ["Guard"])


def test_a_latecomer_rolls_initiative_and_a_round_with_nobody_able_ends(fight):
    fight.gm("add-enemies", 12, block="grun-hound", name="Dog")
    assert [each.name for each in fight.scene().order][2] == "Dog"
    for name in ("Xyzzy", "Bolt", "Guard", "Dog", "Ace"):
        fight.do(name, "give", condition="paralysed")
    assert fight.round == 3


def test_a_condition_in_the_gms_own_words_can_run_out(fight):
    fight.do("Bolt", "give", name="Covered in jam", lasting=1)
    assert fight.scene().labels(fight["Bolt"]) == ["Covered in jam (1 to go)"]
    for name in ("Ace", "Xyzzy", "Bolt"):
        fight.do(name, "end-turn")
    assert fight["Bolt"].conditions == {}


def test_a_fight_has_room_for_sixty():
    fight = Fight()
    for _ in range(2):
        fight.gm("add-enemies", count=30)
    with pytest.raises(Conflict, match="room for 60"):
        fight.gm("add-enemies")
    assert len({each.name for each in fight.scene()}) == 60
