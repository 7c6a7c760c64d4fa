"""The crew's fighter Penny (Fast; Reflexes 8, Power 5) goes first, against the GM's Raider."""

from fractions import Fraction

import pytest

from rules.errors import Conflict, Invalid
from rules.goods import Held
from tests.rules.fighting import Fight
from tests.table import FIGHTER, PISTOL

FRIGATE = "frigate-transport"  # Moderate; Reflexes 5, Power 7.


def dogfight(options=(), goods="fighter-hopper", **raider):
    """Ace has Pilot Starship 4, Bolt has Search 3, and each has a Logic save of 5."""
    fight = Fight()
    fight.person("Ace", skills={"pilot-starship": 4})
    fight.person("Bolt", skills={"search": 2})
    penny = FIGHTER | {"weapons": [PISTOL], "options": dict(options)}
    fight.roster.locker = [Held("Penny", penny, id=99)]
    fight.gm("launch")
    fight.gm("add-craft", goods=goods, name="Raider", **raider)
    fight.gm("start", 20, 1)
    return fight


def end_crews_turn(fight):
    return "".join(fight.do(name, "end-turn") for name in ("Ace", "Bolt") if name in fight.up)


def labels(fight, name):
    return fight.scene().labels(fight[name])


def seen_by_ace(fight):
    return [each.name for each in fight.scene(player="Ace").order]


def chased(**setting):
    """Return the fight in its second round, with Penny fleeing and Raider after it."""
    fight = dogfight(**setting)
    fight.do("Ace", "flee", player="Ace")
    end_crews_turn(fight)
    fight.do("Raider", "pursue")
    fight.do("Raider", "end-turn")
    return fight


def test_the_faster_craft_escapes_as_its_next_turn_ends_and_takes_its_crew():
    assert dogfight(goods=FRIGATE).outlook("Ace", "flee").odds == 1
    fight = chased(goods=FRIGATE)
    assert (labels(fight, "Penny"), labels(fight, "Raider")) == (["Fleeing"], ["Chasing Penny"])
    assert end_crews_turn(fight) == "Raider is outpaced, and loses Penny. Penny escapes."
    assert [fight.fate(name) for name in ("Penny", "Ace", "Bolt")] == ["fled"] * 3
    with pytest.raises(Conflict, match="no target"):
        fight.do("Raider", "attack")
    fight.do("Penny", "set", out="")
    assert fight.fate("Ace") == ""


def test_removing_an_escaped_craft_does_not_put_its_crew_back_in():
    fight = chased(goods=FRIGATE)
    end_crews_turn(fight)
    fight.do("Penny", "remove")
    assert [fight.fate(name) for name in ("Ace", "Bolt")] == ["fled"] * 2


def test_the_dying_aboard_an_escaped_craft_still_make_their_saves():
    fight = chased(goods=FRIGATE)
    end_crews_turn(fight)
    fight.do("Bolt", "set", life=0)
    assert "Bolt passes a Toughness save to stay alive" in fight.gm("finish", 1, 5, 1)


def test_a_pursuer_of_the_same_speed_keeps_up():
    # A stunt at -0 gives 4/6 of 3/6, at -1 it gives 3/6 of 4/6, and at -2 only 2/6 of 5/6.
    assert dogfight().outlook("Ace", "flee").odds == Fraction(1, 3)
    fight = chased()
    assert end_crews_turn(fight) == "Raider keeps up with Penny."
    fight.do("Ace", "stop-fleeing")
    assert labels(fight, "Penny") == []


@pytest.mark.parametrize(("dare", "own", "theirs"), [(0, 4, "50%"), (1, 3, "33%"), (2, 2, "17%")])
def test_a_pursuer_must_match_a_stunt_at_the_same_penalty(dare, own, theirs):
    fight = chased()
    outlook = fight.outlook("Ace", "stunt", dare=dare)
    assert (outlook.odds, theirs in outlook.notes[0]) == (Fraction(own, 6), True)
    assert "Raider matches it" in fight.do("Ace", "stunt", own, 3 - dare, dare=dare)
    assert "stunt" not in fight.moves("Ace")
    assert "Defence 10" in fight.scene().figures(fight["Penny"])
    end_crews_turn(fight)
    fight.do("Raider", "end-turn")
    said = fight.do("Ace", "stunt", own, 4 - dare, 9, dare=dare)  # And it fails Reflexes 8.
    assert "Raider cannot match it, and loses Penny" in said
    assert labels(fight, "Raider") == ["Shaken off by Penny", "Tumbling"]
    assert "Penny escapes" in end_crews_turn(fight)
    assert "under control again" in fight.do("Raider", "stunt", 3)


def test_a_failed_stunt_tests_no_pursuer_and_a_tumbling_craft_does_not_escape():
    fight = chased(goods=FRIGATE)
    assert "Penny tumbles" in fight.do("Ace", "stunt", 5, 9)
    assert "escapes" not in end_crews_turn(fight)


def test_an_attacker_that_is_shaken_off_loses_its_next_shot():
    fight = dogfight()
    end_crews_turn(fight)
    assert "Raider gives chase to Penny" in fight.do("Raider", "attack", 1)
    fight.do("Ace", "stunt", 1, 6, 1)
    end_crews_turn(fight)
    assert not {"attack", "pursue"} & {*fight.moves("Raider")}
    fight.do("Raider", "end-turn")
    end_crews_turn(fight)
    assert {"attack", "pursue"} <= {*fight.moves("Raider")}


@pytest.mark.parametrize(("pursues", "fate"), [(True, ""), (False, "fled")])
def test_an_enemy_escapes_unless_the_crew_gives_chase(pursues, fate):
    fight = dogfight()
    end_crews_turn(fight)
    fight.do("Raider", "flee")
    fight.do("Raider", "end-turn")
    if pursues:
        assert fight.outlook("Ace", "pursue", player="Ace").odds == 1
        fight.do("Ace", "pursue", player="Ace")
    end_crews_turn(fight)
    fight.do("Raider", "end-turn")
    assert (fight.fate("Raider"), fight.awards) == (fate, [])


def test_a_hidden_pursuer_changes_nothing_that_players_see():
    fight = chased(hidden=True)
    assert "Raider" not in repr(fight.outlook("Ace", "stunt", player="Ace"))
    assert "Raider follows Penny, unseen" in end_crews_turn(fight)
    assert (fight.fate("Penny"), "Raider" in fight.told) == ("fled", False)


def test_overthrust_adds_a_step_even_above_racing_and_makes_the_craft_clumsy():
    fight = dogfight({"overthrust": 1, "faster": 1})
    fight.do("Ace", "overthrust", player="Ace")
    assert "Beyond Racing" in fight.scene().figures(fight["Penny"])
    assert fight.outlook("Ace", "stunt").odds == Fraction(3, 6)
    assert fight.outlook("Penny", "save", save="reflexes").odds == Fraction(7, 20)
    fight.do("Ace", "cut-overthrust", player="Ace")
    assert "Racing" in fight.scene().figures(fight["Penny"])
    fight.do("Ace", "overthrust")
    assert "Overthrust is off" in fight.do("Raider", "attack", 20, 3, 1, 17)  # Power out.


def test_overthrust_outruns_an_equal():
    fight = chased(options={"overthrust": 1})
    fight.do("Ace", "overthrust")
    assert "Penny escapes" in end_crews_turn(fight)


@pytest.mark.parametrize(("sensors", "hits", "rank"), [(0, 0, 3), (2, 0, 5), (2, 1, 4)])
def test_a_sweep_counts_improved_sensors_and_hits_to_them(sensors, hits, rank):
    fight = dogfight({"improved-sensors": sensors})
    if hits:
        fight.do("Raider", "attack", 20, 3, 1, 2)
    assert fight.outlook("Bolt", "sweep").odds == Fraction(rank, 6)


def test_a_sweep_finds_a_silent_enemy_that_fails_its_stealth():
    fight = dogfight(hidden=True, fittings=["stealth"])
    fight.do("Bolt", "sweep", 3, 3, player="Bolt")  # Stealth 3 passes.
    assert ("Raider" in fight.told, "Raider" in seen_by_ace(fight)) == (False, False)
    fight.do("Bolt", "sweep", 3, 4, player="Bolt")
    assert "Raider is found by a sweep" in fight.told
    assert ("Raider" in seen_by_ace(fight), labels(fight, "Raider")) == (True, [])


def test_players_are_offered_and_told_the_same_whatever_is_out_there():
    def what_bolt_learns(*faces, remove=False, **raider):
        fight = dogfight({"stealth": 1}, hidden=True, **raider)
        if remove:
            fight.do("Raider", "remove")
        offered = [fight.moves(name, name) for name in ("Ace", "Bolt")]
        odds = [fight.outlook("Ace", key, "Ace") for key in ("sweep", "flee", "run-silent")]
        fight.do("Bolt", "sweep", 1, *faces, player="Bolt")
        return offered, odds, fight.told.split(), seen_by_ace(fight)

    nothing = what_bolt_learns(remove=True)
    assert what_bolt_learns() == nothing
    assert what_bolt_learns(1, fittings=["stealth"]) == nothing
    assert what_bolt_learns(fittings=["cloaking-device", "stealth"]) == nothing


def test_a_cloaked_enemy_is_gone_until_it_fires_or_the_gm_reveals_it():
    fight = dogfight(goods=FRIGATE, fittings=["cloaking-device"])
    fight.do("Ace", "pursue")
    end_crews_turn(fight)
    fight.do("Raider", "cloak")
    assert "Raider cloaks" in fight.told
    assert ("Raider" in seen_by_ace(fight), labels(fight, "Penny")) == (False, [])
    fight.do("Raider", "attack", 1)
    assert "gives itself away. Raider attacks Penny" in fight.told
    assert "cloak" not in fight.moves("Raider")
    fight.do("Raider", "end-turn")
    end_crews_turn(fight)
    fight.do("Raider", "cloak")
    fight.do("Raider", "reveal")
    assert labels(fight, "Raider") == ["Chasing Penny"]


def test_the_crews_cloak_keeps_enemies_off_until_the_power_fails():
    fight = dogfight({"cloaking-device": 1})
    fight.do("Ace", "cloak", player="Ace")
    assert "attack" not in fight.moves("Raider")
    assert "nothing new" in fight.do("Raider", "sweep", 1)
    assert "no power for its cloak" in fight.do("Penny", "set", life=0)


def test_running_silent_takes_stealth_or_a_lookout_that_fails():
    fight = dogfight({"stealth": 2}, fittings=["improved-sensors"])  # Its Logic is 5 + 2.
    odds = Fraction(2, 6) + Fraction(4, 6) * Fraction(13, 20)
    assert fight.outlook("Ace", "run-silent").odds == odds
    assert "is spotted" in fight.do("Ace", "run-silent", 3, 7)
    end_crews_turn(fight)
    fight.do("Raider", "end-turn")
    fight.do("Ace", "run-silent", 3, 8)
    assert (labels(fight, "Penny"), "attack" in fight.moves("Raider")) == (
        ["Running silent"],
        False,
    )
    assert "Penny is found" in fight.do("Raider", "sweep", 5, 3)
    end_crews_turn(fight)
    fight.do("Raider", "attack", 1)
    assert "run-silent" not in fight.moves("Ace")  # It is being chased.


def test_a_tractor_beam_holds_a_craft_until_it_passes_a_power_save():
    fight = dogfight(goods=FRIGATE, fittings=["tractor-beam"])
    fight.do("Ace", "flee")
    end_crews_turn(fight)
    assert fight.outlook("Raider", "tractor").odds == Fraction(7, 20) * Fraction(15, 20)
    fight.do("Raider", "tractor", 7, 6)
    assert labels(fight, "Penny") == ["Fleeing", "In a tractor beam"]
    assert labels(fight, "Raider") == ["Holding Penny"]
    fight.do("Raider", "end-turn")
    assert fight.outlook("Ace", "tear-free").odds == Fraction(5, 20)
    assert "stunt" not in fight.moves("Ace")
    fight.do("Ace", "tear-free", 6)
    assert "escapes" not in end_crews_turn(fight)
    fight.do("Raider", "end-turn")
    fight.do("Ace", "tear-free", 5)
    assert "Penny escapes" in end_crews_turn(fight)


@pytest.mark.parametrize(
    ("who", "move", "answers"),
    [("Bolt", "release", {}), ("Penny", "set", {"life": 0}), ("Penny", "remove", {})],
)
def test_a_hold_ends_with_its_beam(who, move, answers):
    fight = dogfight({"tractor-beam": 1})
    fight.do("Bolt", "tractor", 5, 6, player="Bolt")
    assert fight["Bolt"].actions == 1
    fight.do(who, move, **answers)
    assert labels(fight, "Raider") == []


def test_a_beam_works_once_a_turn_and_a_repulsor_breaks_a_hold():
    fight = dogfight({"repulsor-beam": 1}, fittings=["tractor-beam"])
    fight.do("Raider", "tractor", 1, 20)
    fight.do("Bolt", "repulsor", 5, 6)
    assert (labels(fight, "Penny"), labels(fight, "Raider")) == ([], ["Shaken off by Penny"])
    assert "repulsor" not in fight.moves("Ace")


def test_self_repair_mends_a_point_a_turn_and_the_rest_after_the_fight():
    fight = dogfight({"self-repair": 1}, fittings=["self-repair"])
    fight.gm("damage", amount=5, inward=True, targets=["Penny", "Raider"])
    end_crews_turn(fight)
    fight.do("Raider", "end-turn")
    assert (fight.life("Penny"), fight.life("Raider")) == (14 - 4, 13 - 4)
    fight.gm("finish")
    assert fight.roster.locker[0].wear == {}


def test_only_the_pilot_flies_and_only_with_what_is_fitted():
    fight = dogfight()
    assert not {"flee", "stunt", "pursue"} & {*fight.moves("Bolt")}
    assert not {"overthrust", "cloak", "run-silent", "tractor", "repulsor"} & {*fight.moves("Ace")}
    with pytest.raises(Invalid, match="not on offer"):
        fight.do("Ace", "stunt", dare=3)


def test_a_group_fires_together_without_the_one_that_was_shaken_off():
    fight = dogfight({"repulsor-beam": 1}, count=2)
    fight.do("Bolt", "repulsor", 1, 20, target="Raider 2")
    end_crews_turn(fight)
    said = fight.do("Raider 1", "attack", 1, target="Penny", together=True)
    assert (said.count("attacks Penny"), fight.up) == (1, ["Raider 2"])
