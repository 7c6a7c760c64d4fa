import pytest

from rules.goods import Held
from tests.rules.fighting import Fight
from tests.table import FIGHTER


def crew(**library):
    fight = Fight(**library)
    fight.person("Ace")
    fight.person("Bolt", skills={"pilot-starship": 3})
    fight.person("Cog", skills={"pilot-starship": 1})
    fight.roster.locker = [Held("Penny", FIGHTER, id=99), Held("Skiff", FIGHTER, id=98)]
    return fight


def stations(fight, craft):
    return {each.name: each.station for each in fight.scene().crew(fight[craft])}


@pytest.mark.parametrize(
    ("held", "pilot"), [({}, "Bolt"), ({1: "pilot"}, "Ace"), ({1: "pilot", 3: "pilot"}, "Cog")]
)
def test_everyone_goes_aboard_and_the_stationed_or_else_the_best_pilot_flies(held, pilot):
    fight = crew(stations={99: held})
    fight.gm("add-enemies", block="security-guard")
    fight.gm("launch")
    assert stations(fight, "Penny") == dict.fromkeys(["Ace", "Bolt", "Cog"], "crew") | {
        pilot: "pilot"
    }


def test_the_gm_can_bring_only_those_with_stations():
    fight = crew(stations={99: {3: "gunner"}})
    fight.gm("launch", everyone=False)
    assert stations(fight, "Penny") == {"Cog": "pilot"}


def test_a_second_craft_takes_only_its_own_crew_and_the_first_finds_another_pilot():
    fight = crew(stations={98: {2: "pilot"}})
    fight.gm("launch", item=99)
    fight.gm("launch", item=98)
    assert stations(fight, "Skiff") == {"Bolt": "pilot"}
    assert stations(fight, "Penny") == {"Ace": "crew", "Cog": "pilot"}


def test_nobody_unconscious_is_given_the_controls():
    fight = crew(stations={99: {2: "pilot"}})
    fight.do("Bolt", "set", life=0)
    fight.gm("launch")
    assert stations(fight, "Penny") == {"Ace": "crew", "Bolt": "crew", "Cog": "pilot"}


@pytest.mark.parametrize(
    ("answers", "guns"),
    [
        ({"goods": "personal-transport"}, [("d6", 1)]),
        ({"goods": "fighter-hopper", "gun": ""}, [("d6", 2)]),
        ({"goods": "frigate-transport"}, [("d8", 4)] * 2),
        ({"goods": "cruiser-heavy-transport"}, [("d10", 6)] * 3),
        ({"goods": "battleship-bulk-transport"}, [("d12", 8)] * 4),
        ({"goods": "cympulse-light-trader"}, [("d6", 4)]),
        ({"goods": "cympulse-light-trader", "gun": "none"}, []),
        ({"goods": "fighter-hopper", "gun": "pistol-small-calibre", "guns": 2}, [("d4", 2)] * 2),
    ],
)
def test_an_enemy_craft_comes_armed_unless_the_gm_says_otherwise(answers, guns):
    fight = Fight()
    fight.gm("add-craft", name="Raider", **answers)
    strikes = fight.scene().profile(fight["Raider"]).strikes
    assert [(str(each.damage), each.scale) for each in strikes] == guns
