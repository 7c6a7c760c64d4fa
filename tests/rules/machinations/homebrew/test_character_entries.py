"""Homebrew traits, skills, marks, conditions and classes. A plain Killer has 10s, so saves of 5."""

from random import Random

import pytest

from rules.dice import KeptDice, roller
from rules.errors import Invalid
from rules.game import Situation
from rules.machinations.catalogues import BOOK
from rules.machinations.character import random_characters
from rules.machinations.content.effects import Attack, Grant, Pick
from rules.machinations.content.stats import Save
from rules.machinations.content.witch_marks import mark_rolled
from rules.machinations.enemies.designs import Design
from rules.machinations.homebrew.classes import OwnClass, read_levels
from rules.machinations.homebrew.features import OwnCondition, OwnTrait, OwnWitchMark
from tests.rules.inventing import game_with, key_of
from tests.table import KILLER

FIRST = key_of(0)
SECOND = key_of(1)
WORDS = OwnTrait.vocabulary(BOOK)


def with_trait(effects, **build):
    game = game_with(("trait", {"effects": effects}))
    return game.sheet(KILLER | {"traits": {FIRST: 1}} | build, Situation())


@pytest.mark.parametrize(
    "typed",
    [
        "+2 Charm, -1 Will",
        "charm +2; WILL −1",
        "+ 2 to Charm save and -1 Will.",
        "- +2 Charm\r\n\r\n• Will: –1\n",
        "+2\xa0charm,-1 will,",
        "+2 Charm\t-1 Will",
        "+2 Charm/-1 Will",
        "1. +2 bonus to Charm saves\n2) —1 penalty on Will",
    ],
)
def test_effects_are_read_as_people_type_them(typed):
    sheet = with_trait(typed)
    assert sheet.saves[Save.CHARM].parts == (("Charisma", 5), ("Own 0", 2))
    assert (sheet.saves[Save.WILL].value, "Own 0" in dict(sheet.reminders)) == (4, False)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("+2 Charm, glows, but only at night", "+2 Charm\nReminder: glows, but only at night"),
        ("+5 toughness against poison, gas", "+5 Toughness against poison, gas"),
        ("+1 to hit points per level", "+1 Hit Points Per Level"),
        ("+1 lore (bees), +1 sleight of hand", "+1 Lore (Bees)\n+1 Sleight of Hand"),
        ("+1 Stealth, reminder: 3 eyes; 2 blink", "+1 Stealth\nReminder: 3 eyes; 2 blink"),
        ("+2 charm (when drunk), +1 hp per level", "+2 Charm when drunk\n+1 Hit Points Per Level"),
        ("+2 Charm when below -5 HP", "+2 Charm when below -5 HP"),
        ("+2 Charm when drunk -1 Will", "+2 Charm when drunk\n-1 Will"),
        ("+2 Charm (when drunk)/-1 Will at -5 HP", "+2 Charm when drunk\n-1 Will at -5 HP"),
        ("+1 to any roll to swim -1 Will", "+1 to any roll to swim\n-1 Will"),
        ("Immune to fire", "Heat damage ×0"),
        ("speed x1.5, immune to cold", "Speed ×3/2\nCold damage ×0"),
        ("Natural armor 1d6, attack: Tail d8", "Natural armour d6\nClose attack: Tail d8 impact"),
    ],
)
def test_they_are_stored_in_their_usual_words(typed, stored):
    assert WORDS.tidy(typed) == stored
    assert WORDS.read(stored) == WORDS.read(typed)


@pytest.mark.parametrize("typed", ["+2 Charm when drunk -1 Wlil", "Charm +2 when drunk Will -1"])
def test_a_condition_that_may_hide_another_effect_is_refused_but_still_read_if_stored(typed):
    with pytest.raises(Invalid, match="would be read as part of the condition"):
        WORDS.tidy(typed)
    assert len(WORDS.read(typed)) == 1


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("+2 Chram", "Did you mean “charm”"),
        ("+1 to hit", "a line of its own: Close Attack, Ranged Attack"),
        ("2 Charm", "Write an effect as in"),
        ("+2 Charm, Will", "Give Will an amount"),
        ("+2 Charm and Looks", "no total or skill called “Charm and Looks”"),
        ("+1d6 Charm", "Write an effect as in"),
        ("+1.5 Charm", "Write an effect as in"),
        ("+2*level Charm", "no total or skill"),
        ("+100 Charm", "from 1 to 99"),
        ("Natural armour d7", "The die is one of"),
        ("+1 Weapon Expert (spoon)", "no subject called “spoon”"),
        ("+1 Lore, +1 Make", "the subject of one skill"),
        ("\n".join(["+1 Charm"] * 31), "at most 30"),
    ],
)
def test_a_mistyped_effect_is_refused_and_never_a_reminder(typed, why):
    with pytest.raises(Invalid, match=why):
        with_trait(typed)


@pytest.mark.parametrize(
    ("shape", "catalogue"),
    [(OwnTrait, BOOK.traits), (OwnWitchMark, BOOK.witch_marks), (OwnCondition, BOOK.conditions)],
)
def test_a_copy_of_each_book_entry_has_its_effects(shape, catalogue):
    def plain(effects):
        return [each for each in effects if not isinstance(each, Attack | Pick | Grant)]

    for entry in catalogue:
        copy = shape(**shape.copy_of(entry, BOOK)).tidied(BOOK).entry(FIRST, BOOK)
        assert [each for each in plain(copy.effects) if ": " not in str(each)] == plain(
            entry.effects
        )
        assert len(copy.effects) >= len(entry.effects)


def test_all_that_the_menu_offers_works_on_a_character_a_companion_and_an_enemy():
    for phrase in (each for phrases in WORDS.menu.values() for each in phrases):
        game = game_with(("trait", {"effects": phrase}))
        pet = {"trained-animal": {"traits": {FIRST: 1}}}
        build = KILLER | {"traits": {FIRST: 1}, "skills": {"trained-animal": 1}, "companions": pet}
        assert game.sheet(build, Situation()).as_json()["companions"], phrase
        assert Design(kind="goon", traits={FIRST: 1}).stat_block(game.content).traits == {FIRST: 1}


def test_a_choice_is_asked_and_counts_once_answered():
    effects = "One of: +2 Charm / +1 Will, +1 Stealth"
    assert "Own 0: +2 Charm or +1 Will, +1 Stealth" in str(with_trait(effects).open_choices)
    sheet = with_trait(effects, picks={f"{FIRST}-1": "2"})
    saves = sheet.saves
    assert (saves[Save.CHARM].value, saves[Save.WILL].value, sheet.rank("stealth")) == (5, 6, 2)


def test_a_skill_that_a_trait_and_a_condition_give_adds_for_each_rank():
    game = game_with(
        ("skill", {"name": "Glaring", "effects": "+2 Will"}),
        ("trait", {"effects": "+1 glaring"}),
        ("condition", {"effects": "+2 Glaring, -1 Will"}),
    )
    build = KILLER | {"traits": {SECOND: 1}, "skills": {FIRST: 1}}
    sheet = game.sheet(build, Situation(conditions=[key_of(2)]))
    assert (sheet.rank(FIRST), sheet.saves[Save.WILL].value) == (4, 5 + 4 * 2 - 1)
    assert game.content.traits[SECOND].facts == ["+1 Glaring"]


def test_what_is_not_on_offer_still_counts_and_binds_only_a_player():
    game = game_with(("trait", {"effects": "+2 Charm"}), unlisted=[0], hidden=["classes/killer"])
    build = KILLER | {"traits": {FIRST: 1}}
    assert game.sheet(build, Situation()).saves[Save.CHARM].value == 7
    assert game.faults(build, Situation()) == []
    assert [fault.message for fault in game.faults(build, Situation(), by_player=True)] == [
        "Killer is not on offer in this campaign.",
        "Own 0 is not on offer in this campaign.",
    ]


def test_a_random_character_has_nothing_hidden():
    hidden = [f"traits/{each.key}" for each in list(BOOK.traits)[::2]]
    hidden += [f"skills/{each.key}" for each in list(BOOK.skills)[::2]]
    hidden += [f"powers/{each.key}" for each in list(BOOK.powers)[::2]]
    hidden += [f"witch-marks/{each.key}" for each in list(BOOK.witch_marks)[::2]]
    game = game_with(hidden=hidden)
    for seed in range(8):
        dice = KeptDice(roller(Random(seed)), {})
        build = random_characters.random_build("psion", "heroic", Situation(3), game.content, dice)
        assert game.faults(build.as_json(), Situation(3), by_player=True) == []


def test_a_mark_takes_over_its_roll_and_a_hidden_one_gives_way_to_the_next():
    game = game_with(("witch-mark", {"roll": 99}), hidden=["witch-marks/evolutionary"])
    rolled = [mark_rolled(face, game.content.witch_marks).key for face in (98, 99, 100)]
    assert rolled == ["throwing-the-horns", FIRST, "tears-of-blood"]


def test_one_who_has_played_keeps_its_rolls_when_the_tables_change():
    table = "XP,HP,PP\n0,d{0},1\n100,d{0},1"
    before = game_with(("class", {"levels": table.format(6)}))
    after = game_with(("class", {"levels": table.format(12)}), ("witch-mark", {"roll": 100}))
    dice = KeptDice(lambda sides: sides, {})
    choices = {"class": FIRST, "method": "normal"}
    played = before.complete(choices, Situation(), dice)
    later = after.complete(choices, Situation(2), dice, played)
    assert (later["hit_rolls"], later["witch_mark"], later["typed"]) == (
        [6, 12],
        "evolutionary",
        [],
    )


@pytest.mark.parametrize("original", BOOK.classes, ids=lambda each: each.key)
def test_a_copy_of_a_class_has_its_every_level(original):
    copy = OwnClass(**OwnClass.copy_of(original, BOOK)).entry(FIRST, BOOK)
    assert [*map(copy.level, range(1, 101))] == [*map(original.level, range(1, 101))]
    assert copy.facts == original.facts


@pytest.mark.parametrize(
    "pasted",
    [
        "Level\tXP\tHit Points\tAttack\n1\t0\td8\t+0\n2\t1,500\t+3\t+2\n",
        "The Pirate;;;\r\n;;;\r\nLVL;Experience;HP;To hit\r\n1st;0;1d8;-\r\n;;;\r\n2nd;1500;3;2",
        'attack,hit die,xp,\n0,D8,0,\n2,3,"1,500",\n',
        "| XP | HP | Attack |\n|---|---|---|\n| 0 | d8 | |\n| 1 500 | 3 | 2 |",
    ],
)
def test_a_level_table_is_read_as_people_paste_it_and_goes_on_as_it_ended(pasted):
    own = game_with(("class", {"levels": pasted})).content.classes[FIRST]
    assert [own.level(n)[:5] for n in (1, 2, 4)] == [
        (1, 0, 8, 0, 0),
        (2, 1_500, 0, 3, 2),
        (4, 4_500, 0, 3, 6),
    ]
    assert [own.level_for(xp) for xp in (1_499, 1_500, 4_499, 4_500)] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("1,0,d8\n2,100,d8", "No line has the headings"),
        ("XP,HP\n0,d8\n1,500,d8", "Line 3 has a cell under no heading. Take the commas out"),
        ("XP,HP,Luck\n0,d8,1\n9,d8,1", "no column called “Luck”"),
        ("Level,XP,HP\n1,0,d8\n3,9,d8", "Line 3: level 2 should come next"),
        ("XP,HP\n0,d8\n0,d8", "Line 3: its XP must be more"),
        ("XP,HP\n0,d8\nlots,d8", "“lots” under xp"),
        ("XP,HP\n0,d7\n9,d8", "Line 2: the die is one of"),
    ],
)
def test_a_bad_level_table_is_refused_with_its_line(pasted, why):
    with pytest.raises(Invalid, match=why):
        read_levels(pasted)


def test_an_enemy_can_strike_with_a_traits_own_attacks():
    effects = "Close attack: Pincers d8 slashing\nRanged attack: Spit d6 cold"
    content = game_with(("trait", {"effects": effects})).content
    block = Design(kind="beast", name="Crab", hit_dice=1, traits={FIRST: 1}).stat_block(content)
    assert [(each.name, each.damage, each.damage_type) for each in block.arms[1:]] == [
        ("Pincers", "d8", "slashing"),
        ("Spit", "d6", "cold"),
    ]
    assert block.notes == ()
