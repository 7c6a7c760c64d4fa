"""Retainers and bought beasts in a fight. Their figures are from the book's table."""

from fractions import Fraction

from rules.fights import play
from rules.goods import Held
from rules.machinations.combat.followers import HiredRetainer
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.equipment.holdings import RETAINERS
from tests.rules.fighting import Fight
from tests.table import FIGHTER, PISTOL

HOUND = {"kind": "beast", "base": "beast", "hit_dice": 3, "options": {"attack": 1}}


def hiring(*hired, goods=(), **library):
    fight = Fight(retainers=dict(enumerate(hired, 1)), **library)
    fight.person("Ace", *goods)
    return fight


def offered(fight):
    [ask] = play.find_move(fight.scene(), None, "add-companions").asks
    return {each.key: each.key in ask.initial for each in ask.options}


def test_a_mercenary_fights_at_the_word_of_its_employer():
    fight = hiring(HiredRetainer("mercenary-veteran", "Vex", 1))
    fight.gm("add-companions", companions=["retainer-1"])
    fight.gm("add-enemies", block="security-guard", name="Foe")
    fight.gm("start", 1, 20, 10)
    assert fight.outlook("Vex", "attack", player="Ace", arm="2").odds == Fraction(9, 20)  # 12 + 2
    fight.do("Vex", "attack", 12, 8, 1, arm="2", player="Ace")
    assert (fight.life("Vex"), fight.life("Foe")) == (9, 2)
    assert fight.outlook("Vex", "save", save="will").odds == Fraction(7, 20)


def test_a_hired_medic_stabilises_the_dying():
    fight = hiring(HiredRetainer("medic", "Doc"))
    fight.gm("add-companions", companions=["retainer-1"])
    fight.gm("start", 1, 20)
    fight.gm("damage", amount=9, targets=["Ace"])
    fight.do("Doc", "first-aid", 3, patient="Ace")
    assert fight.scene().is_stable(fight["Ace"])


def test_namesakes_are_each_offered_once_and_only_fighters_are_ticked():
    fight = hiring(
        *[HiredRetainer("mercenary-basic", "Merc", 1)] * 2, HiredRetainer("valet", "Jeeves")
    )
    assert offered(fight) == {"retainer-1": True, "retainer-2": True, "retainer-3": False}
    fight.gm("add-companions", companions=["retainer-2"])
    assert [*offered(fight)] == ["retainer-1", "retainer-3"]
    fight.gm("add-companions", companions=["retainer-1"])
    assert [*offered(fight)] == ["retainer-3"]


def test_every_retainer_can_take_a_turn():
    fight = hiring(*(HiredRetainer(each.key, each.name) for each in RETAINERS))
    fight.gm("add-companions", companions=[*offered(fight)])
    fight.gm("start", *[1] * 22)
    assert all("attack" in fight.moves(each.name) for each in RETAINERS)


def test_beasts_have_their_hit_dice_unless_the_bestiary_has_their_name():
    shrimp = ENEMIES["arboreal-jaspering-shrimp"].block.model_copy(update={"name": "snappy"})
    pets = Held("Rex", HOUND, quantity=2), Held("Snappy", HOUND)
    fight = hiring(goods=pets, blocks={"own-1": shrimp})
    fight.gm("add-companions", companions=[*offered(fight)])
    assert [fight.life(name) for name in ("Rex", "Rex 1", "snappy")] == [13, 13, 27]
    assert fight["Rex"].master == fight["Ace"].character


def test_a_craft_brings_its_hired_pilot_and_a_gunner_for_each_gun():
    fight = hiring(
        HiredRetainer("pilot", "Wings", None, {99: "pilot"}),
        *(HiredRetainer("ship-crew", name, None, {99: "gunner"}) for name in ("Port", "Starboard")),
    )
    fight.roster.locker = [Held("Penny", FIGHTER | {"weapons": [PISTOL]}, id=99)]
    fight.gm("add-companions", companions=["retainer-1"])
    fight.gm("launch")
    assert [each.name for each in fight.scene().crew(fight["Penny"])] == ["Ace", "Wings", "Port"]
    fight.gm("start", 20)
    assert fight.outlook("Wings", "stunt").odds == Fraction(3, 6)
