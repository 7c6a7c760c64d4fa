"""A plain character has +0 to hit, and a Security Guard's Ranged Defence is 13."""

from fractions import Fraction

from rules.fights import play, quick_attacks
from tests.rules.fighting import Fight
from tests.rules.machinations.duels import GUN, SWORD, casting, duel
from tests.rules.mapping import on_a_map


def offered(fight, target, key="attack"):
    scene = fight.scene(player="Ace")
    ace = scene[fight["Ace"].id]
    move = play.find_move(scene, ace, key)
    return quick_attacks.attacks_on(ace, move, scene[fight[target].id])


def usual_target(fight):
    scene = fight.scene(player="Ace")
    ace = scene[fight["Ace"].id]
    among = quick_attacks.targets(scene, ace, [play.find_move(scene, ace, "attack")])
    return quick_attacks.usual_target(scene, ace, among).name


def test_the_last_weapon_manoeuvre_and_target_are_offered_again():
    fight = duel(SWORD, GUN, count=2)
    fight.allow_two_attacks()
    fight.do("Ace", "attack", 2, arm="1", target="Foe 2", manoeuvre="deadly-shot", modifier=2)
    again, plain, *_ = offered(fight, "Foe 2")
    assert (again.label, again.choices) == ("Gun (d8)", ["Deadly Shot (-5)", "Modifier +2"])
    assert (again.outlook.odds, plain.outlook.odds) == (Fraction(4, 20), Fraction(7, 20))
    assert usual_target(fight) == "Foe 2"
    fight.do("Foe 2", "life", points=9)
    assert usual_target(fight) == "Foe 1"


def test_on_a_map_the_nearest_comes_first_and_what_cannot_reach_comes_last():
    fight = on_a_map(duel(SWORD, GUN, count=2), Ace=(0, 0), Foe_1=(30, 0), Foe_2=(9, 0))
    assert usual_target(fight) == "Foe 2"
    problems = [(each.label, bool(each.outlook.problem)) for each in offered(fight, "Foe 2")]
    assert problems == [("Gun (d8)", False), ("Sword (d8)", True), ("Unarmed (d2)", True)]


def test_a_roll_keeps_its_dice_and_a_wound_what_got_through_the_armour():
    fight = duel(GUN)
    fight.lines.clear()
    fight.do("Ace", "attack", 15, 6, 2)
    roll, wound = (each.result for each in fight.lines)
    foe = fight["Foe"].id
    assert roll == {"roller": 1, "target": foe, "dice": [[20, 15]], "damage": None}
    assert (wound["target"], wound["damage"], fight.lines[1].round) == (foe, 4, 1)


def test_harmful_powers_are_offered_for_enemies_and_helpful_ones_for_friends():
    fight = casting("light-heal", "mindbolt", "stun", "telekinetic-shield")

    def apt(target):
        return {each.answers["power"] for each in offered(fight, target, "power") if each.is_apt}

    assert apt("Foe") == {"mindbolt", "stun"}
    assert apt("Bolt") == {"light-heal"}
    assert apt("Ace") == {"light-heal", "telekinetic-shield"}
    assert [each.is_apt for each in offered(fight, "Bolt")] == [False]  # A punch.


def test_a_button_warns_of_leaving_the_fight_and_asks_for_a_missing_place():
    fight = casting("teleport", "telestep").lay_out((1, 1), (3, 1), (9, 1))
    by_key = {each.answers["power"]: each for each in offered(fight, "Ace", "power")}
    assert "out of the fight" in by_key["teleport"].outlook.warnings[0]
    assert (by_key["teleport"].needs_a_place, by_key["telestep"].needs_a_place) == (False, True)


def test_a_button_in_no_name_says_what_the_attack_will_do():
    fight = Fight("nameless")
    fight.person("Ace")
    fight.gm("add-enemies", name="Foe", nimbleness=1)
    fight.gm("start")
    assert offered(fight, "Foe")[0].choices == ["Knock them out"]


def test_with_no_enemy_left_only_those_who_can_be_helped_are_targets():
    def targets_after_winning(*powers):
        fight = casting(*powers).lay_out((1, 1), (2, 1), (9, 1))
        fight.do("Foe", "life", points=99)
        scene = fight.scene(player="Ace")
        ace = scene[fight["Ace"].id]
        moves = [play.find_move(scene, ace, key) for key in ("attack", "power")]
        return [each.name for each in quick_attacks.targets(scene, ace, moves)]

    assert targets_after_winning("mindbolt") == []
    assert targets_after_winning("mindbolt", "telekinetic-shield") == ["Ace"]
    assert targets_after_winning("mindbolt", "light-heal") == ["Ace", "Bolt"]
    assert targets_after_winning("telestep") == ["Ace"]
