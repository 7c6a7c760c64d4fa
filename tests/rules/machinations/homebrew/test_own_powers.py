"""Homebrew powers in a fight. Ace is a level 3 Psion, and a guard saves on 5."""

import pytest

from rules.errors import Invalid
from rules.fights import play
from rules.machinations.catalogues import BOOK
from rules.machinations.content.stats import Save, Stat
from rules.machinations.homebrew.powers import AIMS, OwnPower
from tests.rules.fighting import Fight
from tests.rules.inventing import game_with, key_of

OWN = key_of(1)


def casting(effects, curse_damage="", **fields):
    fight = Fight()
    cursed = ("condition", {"name": "Cursed", "effects": "-2 Will", "damage": curse_damage})
    fight.roster.game = game_with(cursed, ("power", {"name": "Hex", "effects": effects} | fields))
    psion = {"class": "psion", "class_save": "logic", "hit_rolls": [6, 6, 6], "powers": [OWN]}
    fight.person("Ace", level=3, witch_mark="evolutionary", **psion)
    fight.person("Bolt", level=9, hit_rolls=[8] * 9)
    fight.gm("add-enemies", name="Foe")
    fight.stored = started(fight)
    return fight


def started(fight):
    faces = iter([6])
    scene = fight.scene(lambda sides: next(faces, 1))
    play.make_move(scene, None, "start", {})
    return scene.state.model_dump(mode="json")


@pytest.mark.parametrize(
    ("effects", "faces", "lost"),
    [
        ("2d6 heat damage", (3, 4), 7),
        ("2d6 points of fire damage and gives Stunned for the fight", (3, 4), 7),
        ("deals 1d6+2 damage", (3,), 5),
        ("1d4 damage per level", (1, 2, 3), 6),
        ("d6 + level cold damage", (5,), 8),
    ],
)
def test_it_deals_its_damage(effects, faces, lost):
    fight = casting(effects)
    fight.do("Ace", "power", *faces, power=OWN, targets=["Bolt"])
    assert fight.life("Bolt") == 72 - lost


def test_a_passed_save_stops_it_and_a_failed_one_brings_a_lasting_condition():
    for face, will in ((3, 5), (4, 3)):
        fight = casting("gives cursed", save="will", save_modifier=-2)
        fight.do("Ace", "power", face, power=OWN, targets=["Bolt"])
        assert fight.scene().total(fight["Bolt"], Save.WILL).value == will


def test_a_condition_that_it_gives_deals_its_damage():
    fight = casting("gives cursed", curse_damage="1d4")
    fight.do("Ace", "power", 3, power=OWN, targets=["Bolt"])
    assert fight.life("Bolt") == 72 - 3


def test_a_change_for_the_fight_counts():
    fight = casting("+2 Will for the rest of the fight")
    fight.do("Ace", "power", power=OWN, targets=["Bolt"])
    assert fight.scene().total(fight["Bolt"], Save.WILL).value == 5 + 2


def test_it_changes_totals_for_a_while_under_its_own_name():
    fight = casting("+2 Will for 1 turn per level, +1 Ranged Defence for 1 round a level")
    fight.do("Ace", "power", power=OWN, targets=["Bolt"])
    scene = fight.scene()
    totals = [scene.total(fight["Bolt"], each).value for each in (Save.WILL, Stat.RANGED_DEFENCE)]
    assert (totals, scene.labels(fight["Bolt"])) == (
        [7, 13],
        ["Hex (4 to go)"],
    )  # With the turn under way.


@pytest.mark.parametrize(
    ("effects", "fields", "why"),
    [
        ("2d7 damage", {}, "dice of a usual size"),
        ("2d6 soup damage", {}, "no type of damage called “soup”"),
        ("+2 Will for 10 minutes", {}, "how long in turns"),
        ("+2 Strength", {}, "make a condition"),
        ("+1 Will for 2 turns, +1 Logic", {}, "last as long"),
        ("Gives Cursed for 2 turns", {}, "until it is removed"),
        ("2d6 damage", {"aim": "around"}, "how far it reaches"),
    ],
)
def test_what_it_cannot_do_is_refused(effects, fields, why):
    with pytest.raises(Invalid, match=why):
        casting(effects, **fields)


def test_a_copy_of_each_book_power_does_what_the_original_does():
    def doings(power):
        figures = [power.metres(level, 0) for level in (1, 5)]
        return list(power.effects), power.aim, power.range, power.affects, power.save, figures

    for power in BOOK.powers:
        copy = OwnPower(**OwnPower.copy_of(power, BOOK)).tidied(BOOK).entry(OWN, BOOK)
        assert doings(copy) == doings(power), power.key


@pytest.mark.parametrize("aim", AIMS)
def test_all_that_the_menu_offers_can_be_used_at_any_aim(aim):
    menu = OwnPower.vocabulary(BOOK).menu
    phrases = [each for heading in list(menu)[:4] for each in menu[heading]]
    for start in range(0, len(phrases), 4):
        effects = "\n".join(phrases[start : start + 4])
        fight = casting(effects, aim=aim, metres=9)
        fight.lay_out((5, 5), (6, 5), (5, 6))
        scene = fight.scene(lambda sides: sides)
        ace, bolt, _ = (scene[fight[name].id] for name in ("Ace", "Bolt", "Foe"))
        play.make_move(scene, ace, "power", {"power": OWN, "targets": [bolt.id]})
        assert scene.psi_left(ace) == scene.profile(ace).psi_points - 1, effects
