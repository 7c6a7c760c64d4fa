"""Removing combatants, finishing with the dying, and the names of the hidden."""

import pytest

from tests.rules.fighting import Fight


def names(fight, player=None):
    return sorted(each.name for each in fight.scene(player=player).order if each.hostile)


def started(game, *faces, **enemies):
    fight = Fight(game)
    fight.person("Ace")
    fight.person("Bolt")
    fight.gm("add-enemies", *([1] * 4 if game == "mother" else []), name="Foe", **enemies)
    fight.gm("start", *faces)
    return fight


@pytest.mark.parametrize(
    ("game", "faces", "enemy", "out"),
    [
        ("machinations", (20, 10, 1), {"block": "security-guard"}, "dead"),
        ("mother", (20, 10, 1), {"enemy": "civilian"}, "lost"),
        ("nameless", (), {}, "dead"),
    ],
)
def test_removing_the_fallen_keeps_what_they_earned_or_were_worth(game, faces, enemy, out):
    fight = started(game, *faces, **enemy)
    fight.do("Foe", "set", out=out)
    fight.do("Bolt", "set", out=out)
    earned = fight.awards
    fight.do("Foe", "remove")
    fight.do("Bolt", "remove")
    assert len(earned) == 1
    assert fight.awards == earned


def test_an_enemy_removed_on_its_feet_is_worth_nothing():
    fight = started("machinations", 20, 10, 1, block="security-guard")
    fight.do("Foe", "remove")
    assert fight.awards == []


@pytest.mark.parametrize(
    ("settle", "faces", "lost", "injuries"),
    [(True, (20, 1, 4, 2), 12, ["stiff-joints"]), (False, (), 11, [])],
)
def test_removing_the_dying_asks_about_their_saves_and_injury(settle, faces, lost, injuries):
    fight = started("machinations", 20, 10, 1, block="security-guard")
    fight.gm("damage", amount=11, targets=["Bolt"])
    fight.do("Bolt", "remove", *faces, settle=settle)
    bolt = fight.roster.people[2]
    assert (bolt.spent["hit-points"], list(bolt.situation.conditions)) == (lost, injuries)


def with_a_medic(*patients):
    fight = Fight()
    fight.person("Doc", skills={"first-aid": 3})
    for name in patients:
        fight.person(name)
    fight.gm("start", 20, *range(1, len(patients) + 1))
    fight.gm("damage", amount=16, targets=[*patients])  # To -8.
    return fight


def test_at_the_finish_a_medic_tries_each_turn_beside_the_save():
    fight = with_a_medic("Ace")
    fight.gm("finish", 6, 20, 2, 1, 3)  # Aid fails, the save fails, aid works; injury, hours.
    assert (fight.life("Ace"), fight.fate("Ace")) == (-9, "")


def test_a_medic_has_two_actions_for_three_patients():
    fight = with_a_medic("Ace", "Bolt", "Cog")
    said = fight.gm("finish", *[2, 1, 3] * 2, 20, 2, 1, 3)  # Cog waits a turn, and fails its save.
    assert said.count("Doc passes at First Aid") == 3
    assert [fight.life(each) for each in ("Ace", "Bolt", "Cog")] == [-8, -8, -9]


def test_a_medic_who_has_fled_helps_nobody():
    fight = with_a_medic("Ace")
    fight.do("Doc", "set", out="fled")
    fight.gm("finish", 20, 20)
    assert fight.fate("Ace") == "dead"


def test_no_number_gives_away_the_hidden():
    fight = Fight("nameless")
    fight.person("Ace")
    fight.gm("start")
    fight.gm("add-enemies", name="Thug", count=2, hidden=True)
    fight.gm("add-enemies", name="Thug")
    assert names(fight, "Ace") == ["Thug"]
    fight.gm("add-enemies", name="Thug")
    assert names(fight, "Ace") == ["Thug", "Thug 1"]
    assert names(fight) == ["Thug", "Thug 1", "Thug 2", "Thug 3"]
    fight.do("Thug 3", "reveal")
    assert names(fight, "Ace") == ["Thug", "Thug 1", "Thug 2"]
    assert "Thug 3" not in fight.told


def test_hiding_one_of_a_prepared_group_leaves_no_gap():
    fight = Fight("nameless")
    fight.person("Ace")
    fight.gm("add-enemies", name="Thug", count=3)
    fight.do("Thug 2", "hide")
    fight.gm("start")
    assert names(fight, "Ace") == ["Thug 1", "Thug 2"]


def test_one_whom_the_players_have_seen_keeps_its_name_while_it_hides():
    fight = Fight("nameless")
    fight.person("Ace")
    fight.gm("add-enemies", name="Thug", count=2)
    fight.gm("start")
    fight.do("Thug 1", "hide")
    fight.gm("add-enemies", name="Thug")
    fight.do("Thug 1", "reveal")
    assert [each.name for each in fight.scene()] == ["Ace", "Thug 1", "Thug 2", "Thug 3"]


def test_initiative_does_not_tell_of_a_hidden_group():
    fight = Fight()
    fight.gm("add-enemies", block="security-guard", name="Thug", count=2)
    fight.do("Thug 2", "hide")
    fight.gm("start", 5)
    assert "Initiative for Thug: " in fight.told


def test_a_test_of_morale_does_not_tell_of_a_hidden_group():
    fight = Fight()
    fight.person("Ace")
    fight.gm("add-enemies", block="security-guard", name="Thug", count=2, hidden=True)
    fight.do("Thug 1", "reveal")
    fight.gm("start", 20, 5)
    fight.do("Thug 2", "set", out="fled")
    fight.gm(next(key for key in fight.moves() if key.startswith("morale")), 1)
    assert "morale" in fight.told
    assert "group" not in fight.told
