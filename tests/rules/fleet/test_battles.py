import pytest

from rules.errors import Conflict, Invalid
from rules.fleet.battle import overrides, play
from rules.fleet.battle.hex_map import Zone, distance
from rules.fleet.ship_state import Station
from tests.rules.fleet.battling import Battle, design, vessel

BARE = design()


def test_two_boosts_add_four_and_a_third_is_refused():
    battle = Battle(design(beams=3, shields=2), BARE, fate=(1, 0))
    assert battle.ours.boosts == {"beams": 3, "shields": 2}
    battle.do("fire-beams", 0, 0)
    battle.do("boost-beams")
    battle.do("boost-beams")
    assert (battle.step.roll.total.value, battle.ours.boosts["beams"]) == (3 + 4, 1)
    with pytest.raises(Conflict):
        battle.do("boost-beams")


def test_the_limit_of_two_boosts_holds_across_pools():
    battle = Battle(design(torpedoes=1), design(flack=1, combat_drones=3), fate=(0, 1))
    battle.go("special", up=2)
    battle.do("launch")
    battle.go("weapons")
    battle.do("fire-torpedoes", 4, -4)
    battle.do("stand")
    battle.do("boost-flack")
    battle.do("boost-combat-drones")
    assert battle.offered == ["stand", "invoke"]


@pytest.mark.parametrize(
    ("rank", "dice", "regained"), [(2, -1, 0), (2, 0, 1), (2, 2, 1), (2, 3, 2), (1, 4, 1)]
)
def test_replenishing(rank, dice, regained):
    battle = Battle(design(shields=rank), BARE)
    assert "replenish" not in battle.offered
    battle.ours.boosts["shields"] = 0
    battle.do("replenish", dice)
    if not regained:
        battle.do("stand")
    assert (battle.ours.boosts["shields"], battle.ours.turn.actions) == (regained, 1)
    assert "replenish" not in battle.offered


def test_each_extra_action_costs_one_more_on_its_own_roll():
    guns = design(beams=1).model_copy()
    guns.skills.extend(guns.skills * 4)
    battle = Battle(guns, BARE)
    totals = []
    for key in ("beams", "beams-2", "beams-3", "beams-4", "beams-5"):
        battle.do(f"fire-{key}", *[0, 4][: 1 + (key == "beams")])
        totals.append(battle.step.roll.total.value)
        battle.do("stand")
        battle.state.aspects = []
    assert totals == [1, 1, 1 - 1, 1 - 2, 1 - 3]


def test_defence_is_thrown_once_an_exchange_and_a_boost_covers_one_attack():
    battle = Battle(design(beams=2, torpedoes=2), design(tactics=2, shields=1))
    battle.do("fire-beams", 2, 1)
    battle.do("stand")
    battle.do("boost-shields")
    assert battle.step.against.total.value == 5
    battle.do("stand")
    battle.do("fire-torpedoes", 0)
    assert battle.step.against.total.value == 3
    battle.do("stand")
    battle.next_exchange("weapons")
    battle.do("fire-torpedoes", 0, -1)
    assert battle.step.against.total.value == 1


@pytest.mark.parametrize(
    ("apart", "guns"),
    [
        (0, {"beams", "flack"}),
        (1, {"beams", "torpedoes"}),
        (2, {"beams", "torpedoes"}),
        (3, {"torpedoes"}),
        (4, set()),
    ],
)
def test_ranges(apart, guns):
    battle = Battle(design(beams=1, torpedoes=1, flack=1), BARE, apart=apart)
    assert {key[5:] for key in battle.offered if key.startswith("fire-")} == guns


def test_distances_on_the_map():
    assert [distance("B2", zone) for zone in ("A2", "A3", "B1", "B3", "C2", "C3")] == [1] * 6
    assert [distance("B2", zone) for zone in ("A1", "C1", "D2", "E3")] == [2, 2, 2, 3]


@pytest.mark.parametrize("reserves", [True, False])
def test_after_its_turn_only_reserved_flack_meets_torpedoes(reserves):
    battle = Battle(design(torpedoes=1), design(flack=2))
    battle.go("weapons", up=2)
    if reserves:
        battle.do("reserve-flack")
    battle.do("pass-1")
    battle.do("fire-torpedoes", 0, 0)
    battle.do("stand")
    assert ("boost-flack" in battle.offered) == reserves
    assert not any("reserve" in line for line in battle.told)


def test_an_invoke_costs_a_point_and_an_aspect_is_paid_for_once_a_roll():
    battle = Battle(design(beams=1), BARE, fate=(2, 0))
    battle.do("fire-beams", -4, 0)
    battle.do("invoke", 3, effect="reroll")
    assert (battle.step.roll.total.value, battle.ours.condition.fate) == (4, 1)
    assert "invoke" not in battle.offered


@pytest.mark.parametrize(("dice", "invokes"), [(-1, []), (0, [1]), (1, [1]), (3, [2])])
def test_a_tactics_advantage(dice, invokes):
    battle = Battle(design(tactics=2), BARE, "strategy")
    battle.do("advantage", dice, aspect="Out of the Sun")
    assert [each.invokes for each in battle.state.aspects] == invokes
    battle.next_exchange("strategy")
    assert len(battle.state.aspects) == (dice == 0)


def test_a_hit_takes_one_box_and_consequences_and_gives_a_free_invoke():
    battle = Battle(design(beams=3), BARE)
    battle.do("fire-beams", 1, 0)
    battle.do("stand")
    assert battle.waiting.moves[0].label == "Take box 2 and Mild consequence"
    battle.do("take")
    battle.do("name", text="Leaking Air")
    assert (battle.theirs.ticked("structure"), battle.theirs.troubles) == ([2], ["Leaking Air"])
    assert [(each.text, each.side, each.invokes) for each in battle.state.aspects] == [
        ("Leaking Air", "The crew", 1)
    ]


def test_a_hit_past_all_absorbing_ends_the_battle():
    battle = Battle(BARE, BARE)
    battle.do("hit", by=2, shifts=2 + 2 + 4 + 6 + 8 + 1)
    assert (battle.theirs.loss, battle.state.over) == ("destroyed", True)
    assert battle.log[-1] == "The battle is over. Victory to The crew."


def test_electronic_warfare_disables_a_system():
    battle = Battle(design(sensors=2), design(beams=2, structure=1), "sensors")
    battle.do("jam", 2, 0)
    battle.do("stand")
    battle.do("take")
    assert [each.key for each in battle.waiting.moves[0].asks[1].options] == ["beams"]
    battle.do("name")
    battle.go("weapons", up=2)
    assert battle.theirs.ticked("systems") == [2]
    assert "fire-beams" not in battle.offered


def test_a_scan_answers_a_question_a_shift_and_opposing_costs_an_action():
    battle = Battle(design(sensors=3), design(sensors=1, beams=2), "sensors")
    battle.do("scan", 0)
    battle.do("oppose", 0)
    battle.do("ask", question_1="aspect", question_2="beams")
    known = battle.theirs.known["The crew"]
    assert (known.aspects, known.skills, battle.theirs.turn.actions) == (
        ["A Fine Ship"],
        ["beams"],
        1,
    )
    assert "Theirs opposes the scan: 3 (Sensors 3, [0000] +0) against 1." in battle.told


@pytest.mark.parametrize(("total", "farthest"), [(0, 1), (1, 2), (2, 2), (3, 3), (4, 3)])
def test_full_speed(total, farthest):
    battle = Battle(BARE, BARE, "movement")
    battle.do("speed", total)
    assert max(distance("A1", zone) for zone in battle.options("move")) == farthest


def test_a_difficult_zone_needs_the_roll_to_enter_or_leave():
    battle = Battle(design(engines=1), BARE, "movement")
    battle.state.chart.features["A2"] = Zone(terrain="nebula", difficulty=2)
    with pytest.raises(Invalid):
        battle.do("move", zone="A2")
    battle.do("speed", 1)
    battle.do("move", zone="A2")
    battle.next_exchange("movement")
    assert "move" not in battle.offered


def test_evading_helps_defence_and_spoils_aim():
    battle = Battle(design(beams=3), design(beams=1), "movement")
    battle.do("evade")
    battle.go("weapons")
    battle.do("fire-beams", 0, 2)
    assert battle.step.roll.total.value == 3 - 2
    battle.do("stand")
    battle.go("weapons", up=2)
    battle.do("fire-beams", 0, 0)
    assert battle.step.against.total.value == 2


@pytest.mark.parametrize(("rank", "total"), [(2, 2), (3, 3), (8, 3)])
def test_a_better_gunner_adds_one(rank, total):
    battle = Battle(design(beams=2), BARE)
    battle.ours.stations = [Station(skill="beams", name="Vex", rank=rank)]
    battle.do("fire-beams", 0, 0)
    assert battle.step.roll.total.value == total


def test_the_initiative_is_passed_by_choice_through_six_phases():
    battle = Battle(BARE, BARE, "strategy")
    seen = []
    for to in (2, 2, 1, 1, 2, 1, 2, 2, 1, 1, 2, 1):
        battle.do(f"pass-{to}")
        seen.append(battle.state.phase)
    assert [*dict.fromkeys(seen)] == [
        *("strategy", "sensors", "movement", "weapons", "boarding", "special")
    ]
    assert (battle.state.exchange, battle.state.phase) == (2, "strategy")
    battle.do("pass-2")
    with pytest.raises(Conflict, match="waiting for Theirs"):
        battle.do("pass-2", by=1)


@pytest.mark.parametrize(("tactics", "dice", "first"), [(3, (), 2), (2, (1, 1, 0, -1), 1)])
def test_tactics_opens_the_battle_and_dice_break_a_tie(tactics, dice, first):
    battle = Battle(design(tactics=2), design(tactics=tactics), "strategy")
    battle.state.exchange = 0
    battle.do("start", *dice, by=None)
    assert battle.state.up == first


def test_conceding_earns_a_point_and_one_for_each_consequence():
    battle = Battle(BARE, BARE)
    battle.do("hit", by=2, shifts=4)
    battle.do("take")
    battle.do("name")
    battle.do("concede", by=2)
    assert (battle.theirs.condition.fate, battle.state.over) == (2, True)


def test_a_player_has_only_the_moves_of_their_own_ship():
    scene = Battle(design(beams=1), BARE).scene(is_gm=False, own=[2])
    assert [move.key for ship in scene for move in play.own_moves(scene, ship)] == ["concede"]
    assert play.gm_moves(scene, None) == play.gm_moves(scene, scene[2]) == []


def test_fighters_act_from_the_next_exchange_for_no_action_and_screen_their_carrier():
    battle = Battle(design(fighters=4), BARE, "special")
    battle.do("launch")
    battle.go("weapons")
    assert "fire-fighters" not in battle.offered
    battle.next_exchange("weapons")
    battle.do("fire-fighters", -2, 1)
    battle.do("take")
    assert (battle.theirs.ticked("structure"), battle.ours.turn.actions) == ([1], 0)
    battle.do("hit", by=1, shifts=5)
    assert battle.waiting.moves[0].label == "Take box 2 and Fighters box 3"


def test_bombers_cannot_fire_at_the_ship_that_they_stick_to():
    battle = Battle(design(bombers=2), BARE, "special")
    battle.do("launch")
    battle.next_exchange("weapons")
    assert "fire-bombers" in battle.offered
    battle.go("movement")
    battle.do("fly-bombers", to="2")
    battle.go("weapons")
    assert "fire-bombers" not in battle.offered


def test_repairs_under_fire_match_the_box():
    battle = Battle(design(repair_drones=3, medical_bay=1), BARE, "special")
    battle.ours.condition.boxes = {"structure": [2], "crew": [2]}
    battle.do("launch")
    battle.do("mend-structure", 0)
    battle.do("mend-crew", 0)
    assert (battle.ours.condition.boxes, battle.ours.turn.actions) == ({"crew": [2]}, 1)


def test_a_psyberbrain_acts_twice_at_three():
    battle = Battle(design(stunts="psyberbrain", beams=1), BARE)
    battle.do("fire-beams", 0, 0, brain=True)
    assert (battle.step.roll.total.value, battle.ours.turn.actions) == (3, 0)


def test_a_gravitic_net_hauls_a_smaller_ship():
    battle = Battle(design(stunts="gravitic-net", sensors=3), design(2), "special", apart=3)
    battle.do("net", 0, 0)
    assert distance("A1", battle.theirs.zone) == 1


def test_pin_point_accuracy_buys_the_say():
    battle = Battle(design(stunts="pin-point-accuracy", beams=4), BARE, fate=(1, 0))
    battle.do("fire-beams", 0, 0)
    battle.do("stand")
    battle.do("take")
    battle.do("bid")
    assert battle.waiting.ship.name == "Ours"
    battle.do("name")
    battle.do("finish", by=None)
    assert (battle.ours.condition.fate, battle.theirs.condition.fate) == (0, 1)


def test_two_ships_of_one_name_are_told_apart():
    battle = Battle(design(tactics=1), BARE)
    battle.state.exchange = 0
    battle.theirs.name = "Ours"
    battle.do("start", by=None)
    assert [ship.name for ship in battle.state.ships] == ["Ours", "Ours (2)"]


class TestBoarding:
    @pytest.fixture
    def aboard(self):
        battle = Battle(design(marines=3), BARE, "boarding", apart=0)
        battle.do("board", -2, 0)
        assert "marines-crew" not in battle.offered
        battle.next_exchange("boarding")
        return battle

    def test_a_tie_does_not_get_them_aboard(self):
        battle = Battle(design(marines=3), BARE, "boarding", apart=0)
        battle.do("board", -3, 0)
        assert battle.ours.sorties == {}

    def test_flack_in_reserve_fires_on_the_shuttles(self):
        battle = Battle(design(marines=1), design(flack=1), "boarding", apart=0)
        battle.theirs.turn.reserved = ["flack"]
        battle.do("board")
        battle.do("shoot-flack", 2, 0)
        battle.do("stand")
        battle.do("take", 0, 0)
        assert (battle.ours.ticked("marines"), battle.theirs.turn.actions) == ([2], 0)
        assert battle.ours.sorties["marines"].host == 2

    def test_boarders_must_be_given_orders(self, aboard):
        assert not any(key.startswith("pass") for key in aboard.offered)

    def test_both_blows_land_even_when_one_side_falls(self, aboard):
        aboard.do("marines-crew")
        aboard.do("repel-2-crew", 0, 0)
        aboard.do("stand", 4, -1)
        aboard.do("take")
        aboard.do("yield")
        assert aboard.ours.ticked("marines") == [1]
        assert (aboard.theirs.side, aboard.state.over) == ("The crew", True)

    def test_marines_at_home_must_fall_too(self):
        battle = Battle(design(marines=3), design(marines=1), "boarding", apart=0)
        battle.do("board", 0, 0)
        battle.do("hit", by=2, track="crew", shifts=9)
        battle.do("yield")
        assert (battle.theirs.side, battle.state.over) == ("Pirates", False)

    def test_withdrawal(self, aboard):
        aboard.do("marines-withdraw")
        aboard.do("repel-2-crew", 2, 0)
        assert (aboard.ours.sorties, aboard.ours.ticked("marines")) == ({}, [])

    def test_disabled_marines_do_not_defend(self):
        battle = Battle(BARE, design(marines=1))
        battle.do("hit", by=2, track="systems", shifts=4)
        battle.do("take")
        battle.do("name", system="marines")
        assert [unit.part for unit in battle.scene().defenders(battle.theirs)] == ["crew"]

    def test_captured_arms_are_no_help_to_guns(self, aboard):
        aboard.do("add-aspect", by=None, text="Captured Arms", invokes=1, side="The crew")
        aboard.do("marines-crew")
        aboard.do("repel-2-crew", 0, 0)
        assert "invoke" in aboard.offered
        guns = Battle(design(beams=1), BARE)
        guns.state.aspects = aboard.state.aspects
        guns.do("fire-beams", 0, 0)
        assert "invoke" not in guns.offered

    def test_losing_a_ship_to_them_shows_its_players_nothing_of_theirs(self):
        battle = Battle(BARE, design(marines=3), "boarding", apart=0)
        battle.go("boarding", up=2)
        battle.do("board", 0, 0)
        battle.do("hit", by=1, track="crew", shifts=9)
        battle.do("yield")
        assert "Ours is the prize of Pirates" in battle.log[-2]
        battle.ours.prize_crew = None
        assert not battle.scene(is_gm=False, own=[1]).knows(battle.theirs)


class TestAPrizeTakenByTwoSquads:
    @pytest.fixture
    def battle(self):
        """Their own ship is a zone away by the time that it falls, and a third ship fights on."""
        raider = design(marines=3)
        raider.skills.extend(raider.skills)
        battle = Battle(raider, BARE, "boarding", apart=0)
        overrides.add_ship(
            battle.scene(), vessel(BARE, "Other", id=3, faction="Pirates"), zone="E1"
        )
        battle.do("board", 0, 0, system="marines")
        battle.do("board", 0)
        battle.do("set", by=1, zone="B1")
        battle.do("hit", by=2, track="crew", shifts=99)
        return battle

    def test_the_spare_squad_flies_home_only_within_one_zone(self, battle):
        assert [*battle.ours.sorties] == ["marines", "marines-2"]
        assert len(battle.scene().defenders(battle.theirs)) == 2
        battle.go("movement")
        battle.do("move", zone="A1")
        assert [*battle.ours.sorties] == ["marines"]

    def test_until_then_it_takes_the_helm_if_the_first_falls(self, battle):
        battle.do("hit", by=1, track="marines", shifts=99)
        assert battle.theirs.prize_crew == (1, "marines-2")
        assert battle.scene().has_turn(battle.theirs)


class TestFatePoints:
    @pytest.mark.parametrize(("aspect", "theirs"), [("Running on Fumes", 1), ("A Fine Ship", 0)])
    def test_one_spent_on_an_enemys_aspect_is_the_enemys_at_the_end(self, aspect, theirs):
        battle = Battle(design(beams=1), BARE, fate=(1, 0))
        battle.theirs.condition.upkeep.missed = 1
        battle.do("fire-beams", 0, 0)
        battle.do("invoke", aspect=aspect)
        assert battle.theirs.condition.fate == 0
        battle.do("finish", by=None)
        assert (battle.ours.condition.fate, battle.theirs.condition.fate) == (0, theirs)

    @pytest.mark.parametrize(
        ("answers", "left"),
        [({}, (2, 2)), ({"accepts": "refuse"}, (2, 0)), ({"payer": 1}, (1, 2))],
    )
    def test_a_compel_moves_them_and_gives_away_no_secret(self, answers, left):
        battle = Battle(BARE, BARE, fate=(2, 1))
        battle.do("compel", by=2, **answers)
        assert (battle.ours.condition.fate, battle.theirs.condition.fate) == left
        assert "Theirs is compelled by one of its aspects" in battle.told[-1]

    def test_a_ship_without_any_cannot_refuse(self):
        with pytest.raises(Invalid, match="not on offer"):
            Battle(BARE, BARE).do("compel", by=1, accepts="refuse")


def test_a_ship_that_an_ally_takes_back_keeps_its_owner():
    battle = Battle(BARE, BARE, "boarding", apart=0)
    navy = vessel(design(marines=3), "Ally", id=3, faction="Navy")
    overrides.add_ship(battle.scene(), navy, side="The crew", zone="A1")
    battle.do("set", by=1, side="Pirates")
    battle.go("boarding", up=3)
    battle.do("board", 0, 0, target=1)
    battle.do("hit", by=1, track="crew", shifts=99)
    battle.do("finish", by=None)
    assert (battle.ours.prize_crew, battle.ours.faction) == ((3, "marines"), "")


class TestSabotage:
    @pytest.fixture
    def battle(self):
        battle = Battle(design(marines=3), design(beams=2, shields=1), "boarding", apart=0)
        battle.theirs.condition.boxes = {"systems": [1, 2]}
        battle.do("board", 0, 0)
        battle.next_exchange("boarding")
        battle.do("marines-systems")
        battle.do("repel-2-crew", 0, 0, -4, 2)
        while "name" not in battle.offered:
            battle.do(battle.offered[0])
        return battle

    def test_boarders_are_not_shown_what_the_ship_has(self, battle):
        offered = {each.key for each in battle.waiting.moves[0].asks[1].options}
        assert {"beams", "torpedoes", "psyberbrain"} <= offered
        battle.do("name", system="shields")
        assert not battle.theirs.works("shields")

    def test_a_wrong_guess_leaves_the_choice_to_the_ship(self, battle):
        battle.do("name", system="torpedoes", text="Cut Cables")
        assert battle.waiting.ship.name == "Theirs"
        battle.do("name")
        [harm] = battle.theirs.condition.consequences
        assert (harm.text, harm.system) == ("Cut Cables", "beams")


def test_a_boarding_that_fails_names_both_sides():
    battle = Battle(design(marines=1), design(flack=4), phase="boarding", apart=0)
    battle.do("board", -4, 0)
    assert "Ours’s Marines cannot get a grip on Theirs, and turn back." in battle.log
