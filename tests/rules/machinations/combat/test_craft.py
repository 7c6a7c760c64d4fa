"""A fighter (Scale 2, 14 hit points, Defence 10, d4, +1) against a frigate (4, 18, 8, d4, +4)."""

from fractions import Fraction

import pytest

from rules.errors import Invalid
from rules.goods import Held
from rules.machinations.equipment.craft import CraftSheet
from rules.machinations.equipment.goods import Goods
from tests.rules.fighting import Fight
from tests.table import ABILITIES, FIGHTER, PISTOL

PENNY = FIGHTER | {"weapons": [PISTOL], "options": {"shields-absorption": 1, "warp-drive": 1}}
QUICK = dict.fromkeys(ABILITIES, 10) | {"wisdom": 14, "dexterity": 14}


@pytest.fixture
def fight():
    fight = Fight(stations={99: {1: "pilot", 2: "gunner", 3: "engineer"}})
    fight.person("Ace", abilities=QUICK, skills={"pilot-starship": 4})
    fight.person("Bolt", abilities=QUICK)
    fight.person("Cog", skills={"tinker": 2})
    fight.roster.locker = [Held("Penny", PENNY, id=99)]
    fight.gm("launch")
    fight.gm("add-craft", goods="frigate-transport", gun="pistol-medium-calibre", name="Hulk")
    fight.gm("start", 10, 7)  # 10 and the pilot's 2, against 7 and 4 Hit Dice.
    return fight


def wear(fight):
    return fight.roster.locker[0].wear


def test_a_whole_fight_between_craft_of_different_scale(fight):
    assert [each.name for each in fight.scene().order] == ["Penny", "Ace", "Bolt", "Cog", "Hulk"]
    assert [fight[name].actions for name in ("Ace", "Bolt", "Cog")] == [1, 2, 2]
    fight.allow_two_attacks()
    fight.do("Ace", "stunt", 3, dare=1)  # Skill 4 less 1.
    fight.do("Cog", "help", 3, job="attack", means="tinker")
    assert fight.outlook("Bolt", "attack").odds == Fraction(16, 20)  # +2 +1 +1: 5 beats 8.
    fight.do("Bolt", "attack", 5, 7, 1)
    assert fight.life("Hulk") == 16  # 7 halved is 3, less 1.
    with pytest.raises(Invalid, match="not on offer"):  # Bolt has the only gun.
        fight.do("Ace", "attack", arm="gun-0")
    fight.do("Bolt", "attack", 20, 8, 2, 14)  # 16 halved, less 2, and a fire.
    assert fight.life("Hulk") == 10
    fight.do("Ace", "end-turn")

    assert fight.up == ["Hulk"]
    # 20 for 5, doubled, and doubled again for Scale, less 10 absorbed and 3. Then 7, and its fire.
    fight.do("Hulk", "attack", 20, 5, 3, 7, 4)
    assert (fight.life("Penny"), fight.life("Hulk"), fight.round) == (7, 6, 2)

    fight.do("Cog", "help", 1, job="repair", means="tinker")
    fight.do("Bolt", "attack", 5)  # 5 + 3 only equals 8, now that Cog's help has lapsed.
    fight.do("Bolt", "attack", 6, 8, 1)
    fight.do("Ace", "end-turn")
    # 7 + 4 beats 10: 2 doubled, less the 1 that is left of the plating. Its fire finishes it.
    fight.do("Hulk", "attack", 7, 2, 3)
    assert (fight.life("Penny"), fight.fate("Hulk")) == (5, "disabled")

    fight.gm("finish", 14)
    assert wear(fight) == {"hit-points": 9, "plating-compromised": 1}
    assert fight.awards == [
        {"kind": "kill", "name": "Hulk", "hit_dice": 4, "count": 1, "grade": "goon"}
    ]


def test_the_books_rifle_and_battleship():
    fight = Fight()
    fight.person("Ace", {"kind": "ranged-weapon", "base": "rifle-shotgun-high-calibre"})
    fight.gm("add-craft", goods="fighter-hopper", name="Fighter")
    fight.gm("add-craft", goods="battleship-bulk-transport", gun="pistol-small-calibre", name="Big")
    fight.gm("start", 20, 2, 1)
    assert "Scale ÷2 -3" in fight.do("Ace", "attack", 11, 6, 1, target="Fighter")
    assert "Scale ×6 +5" in fight.do("Big", "attack", 11, 1, 1, target="Fighter")
    assert fight.life("Fighter") == 13 - 2 - 5


@pytest.mark.parametrize(
    ("faces", "lasting", "feature"),
    [
        ((3,), "buckled-structure", "Toughness 4"),
        ((4,), "damaged-stabiliser", "Reflexes 7"),
        ((6,), "hyperdrive-damaged", "Fast"),
        ((7,), "plating-compromised", "Armour 1"),
        ((10,), "weapon-destroyed:0", "Fast"),
        ((15,), "engine-damaged", "Moderate"),
        ((16,), "engine-destroyed", "Stationary"),
        ((19, 42), "reactor-failing", "Fast"),
    ],
)
def test_a_critical_stays_on_the_ship(fight, faces, lasting, feature):
    fight.do("Hulk", "attack", 20, 3, 1, *faces)  # 12, less 10 and 1.
    assert wear(fight) == {"hit-points": 1, lasting: 1}
    sheet = CraftSheet(Goods.model_validate(PENNY), wear(fight))
    assert feature in sheet.features
    assert (len(sheet.strikes), [*sheet.criticals]) == (0 if faces == (10,) else 1, [lasting])


def test_criticals_that_hurt_the_crew_or_do_not_apply(fight):
    fight.do("Hulk", "attack", 20, 3, 1, 1, 7, 8, 6)  # Reflexes are 7, 7 and 5.
    fight.do("Hulk", "attack", 20, 1, 1, 9, 3, 6, 4)  # The terminal is Cog's.
    assert [fight.life(name) for name in ("Ace", "Bolt", "Cog")] == [8, 7, 3]
    assert "does not apply" in fight.do("Hulk", "attack", 20, 1, 1, 12)


def test_a_disabled_ship_breaks_up_until_it_is_stabilised_or_wrecked(fight):
    fight.do("Penny", "set", life=0)
    fight.do("Ace", "end-turn")
    fight.do("Bolt", "end-turn")
    fight.do("Cog", "help", 6, 6, job="stable", means="tinker")
    assert fight.life("Penny") == -1
    fight.do("Cog", "help", 1, job="stable", means="tinker")
    assert fight["Penny"].has("stable")
    fight.gm("damage", amount=9, inward=True, targets=["Penny"])
    assert (fight.fate("Penny"), fight.roster.changes[-1].kind) == ("destroyed", "wrecked")


def test_the_gm_can_clear_a_critical_and_a_wreck_lets_its_crew_out(fight):
    fight.do("Bolt", "attack", 20, 8, 1, 17)
    fight.do("Hulk", "set", **{"power-out": 0})
    assert fight.scene().labels(fight["Hulk"]) == []
    fight.do("Penny", "set", life=-10)
    assert [each.name for each in fight.scene().targets(fight["Hulk"])][:3] == [
        "Ace",
        "Bolt",
        "Cog",
    ]


def test_a_breach_asks_who_is_caught_and_sealing_it_gives_them_air(fight):
    fight.do("Hulk", "attack", 20, 3, 1, 13)
    breach = f"breach-{fight['Penny'].id}"
    fight.gm(breach, 8, targets=["Bolt"])  # Reflexes 7 fails.
    assert breach not in fight.moves()
    fight.do("Bolt", "end-turn", 20, 3)  # Toughness fails, for a d12.
    fight.do("Cog", "help", 1, 1, job="hull-breach", means="tinker")  # No lasting harm.
    assert (fight.life("Bolt"), fight["Bolt"].conditions) == (5, {})
    assert wear(fight) == {"hit-points": 1}


def test_a_breach_can_catch_nobody(fight):
    fight.do("Hulk", "attack", 20, 3, 1, 13)
    assert "Nobody" in fight.gm(f"breach-{fight['Penny'].id}")


def rounds(fight, count):
    for _ in range(count):
        for name in ("Ace", "Bolt", "Cog", "Hulk"):
            fight.do(name, "end-turn")


def test_a_reactor_with_a_minute_left_explodes_after_six_more_turns(fight):
    assert "in 1 minute." in fight.do("Hulk", "attack", 20, 3, 1, 19, 1)
    rounds(fight, 6)  # The first is the turn that was under way.
    assert not fight.fate("Penny")
    for name in ("Ace", "Bolt", "Cog"):
        fight.do(name, "end-turn")
    assert fight.fate("Penny") == "destroyed"


def test_a_steadied_reactor_does_not_explode(fight):
    fight.do("Hulk", "attack", 20, 3, 1, 19, 1)
    rounds(fight, 1)
    for name in ("Ace", "Bolt"):
        fight.do(name, "end-turn")
    fight.do("Cog", "help", 1, job="reactor-failing", means="tinker")
    assert (fight["Penny"].timers, wear(fight)) == ({}, {"hit-points": 1})


def test_the_end_of_a_fight_says_how_long_a_reactor_has_left(fight):
    fight.do("Hulk", "attack", 20, 3, 1, 19, 3)
    rounds(fight, 7)
    assert "explodes in 2 minutes" in fight.gm("finish")


def test_the_gms_craft_loses_a_share_of_a_full_hold(fight):
    fight.gm("add-craft", 1, goods="cympulse-light-trader", name="Trader")  # 200,000 tons.
    said = fight.do("Bolt", "attack", 20, 8, 1, 12, 42, target="Trader")
    assert "42% of the cargo is lost: 84,000 tons of a full hold" in said


def test_the_crews_empty_hold_loses_nothing(fight):
    fight.roster.locker = [Held("Penny", PENNY | {"options": {"cargo-storage": 1}}, id=99)]
    assert "does not apply" in fight.do("Hulk", "attack", 20, 1, 1, 12)


@pytest.mark.parametrize(
    ("locomotion", "skill"),
    [("ground", "drive"), ("aquatic", "sail"), ("aerial", "pilot-starship")],
)
def test_a_stunt_takes_the_skill_that_steers_the_vehicle(locomotion, skill):
    fight = Fight(stations={99: {1: "pilot"}})
    fight.person("Ace", skills={skill: 3})
    goods = {"kind": "vehicle", "base": "group-transport", "locomotion": locomotion}
    fight.roster.locker = [Held("Bus", goods, id=99)]
    fight.gm("launch")
    fight.gm("start", 10)
    assert fight.outlook("Ace", "stunt").odds == Fraction(3, 6)


def test_a_craft_neither_sickens_nor_forages(fight):
    assert "unharmed" in fight.gm("hazard", danger="brainslugs", targets=["Penny"])
    with pytest.raises(Invalid):
        fight.gm("forage", targets=["Penny"])
