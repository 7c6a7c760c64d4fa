"""Homebrew in Mother. The plain character has Accuracy 2, Intellect 1 and Physique 2."""

from fractions import Fraction

import pytest

from rules.dice import KeptDice
from rules.errors import Invalid
from rules.fights.roster import Roster
from rules.game import Situation
from rules.goods import Held
from rules.mother import attack_rolls, rolls
from rules.mother.catalogues import BOOK
from rules.mother.shopping_advice import Adviser
from rules.shopping.advice import ForSale
from tests.rules.dice import loaded
from tests.rules.fighting import Fight
from tests.rules.inventing import game_with, key_of
from tests.table import BUILDS

FIRST, SECOND = key_of(0), key_of(1)
PLAIN = BUILDS["mother"] | {"liabilities": ["weak"]}


def mother_with(*entries, **more):
    return game_with(*entries, game="mother", **more)


def own(kind, on=True, key=FIRST, **wear):
    return Held("Mine", {"kind": kind, "base": key}, on, wear=wear)


def sheet(game, *items, **build):
    return game.sheet(PLAIN | build, Situation(items=items))


def duel(game, *goods):
    fight = Fight("mother")
    fight.roster.game = game
    fight.person("Ace", *goods)
    fight.gm("add-enemies", *[2] * 12, enemy="drone", name="Foe")  # 24 endurance, with Armor.
    fight.gm("start", 20, 1)
    return fight


@pytest.mark.parametrize(
    "typed",
    [
        "+1 Accuracy, -2 Speed, +1 Weapon slots",
        "accuracy +1; SPEED: −2 ft\r\n\r\n• + 1 weapon slot.",
        "+1 to accuracy and -2 ft speed, Weapon Slots +1",
    ],
)
def test_an_assets_effects_are_read_as_people_type_them_and_add_up(typed):
    game = mother_with(("asset", {"effects": typed, "most": 0}))
    totals = sheet(game, advances=[FIRST] * 2).totals
    assert totals["accuracy"].parts == (("At the start", 2), ("Own 0", 2))
    assert [totals[key].value for key in ("speed", "weapon_slots", "initiative")] == [4, 6, 4]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("+1 Acuracy", "Did you mean “accuracy”"),
        ("+100 Speed", "from 1 to 99"),
        ("2 Speed", "Write an effect as in"),
        ("Works as Expert", "only as one that the menu"),
    ],
)
def test_a_mistyped_effect_is_refused_and_never_a_reminder(typed, why):
    with pytest.raises(Invalid, match=why):
        mother_with(("asset", {"effects": typed}))


def test_one_that_works_as_the_books_stacks_with_it_up_to_its_limit():
    effects = "Works as Fast, works as lucky, Works as Triage"
    game = mother_with(("asset", {"effects": effects, "most": 0}))
    made = sheet(game, advances=[FIRST, FIRST, "lucky", "triage"])
    assert made.totals["speed"].parts == (("Base", 8), ("Own 0", 4 + 2))
    assert rolls.plan_attempt(made, "accuracy", 15, 2).lucky == 2 + 1 + 1
    assert made.held["triage"] == 2
    assert made.as_json()["assets"] == {"lucky": 1, "triage": 1, FIRST: 2}
    assert made.outlay == {"xp": 4 * 64}


def test_an_overcome_liability_has_no_effects():
    game = mother_with(("liability", {"effects": "-1 Actions, Works as Slow"}))
    assert [sheet(game, liabilities=[FIRST]).totals[k].value for k in ("actions", "speed")] == [
        3,
        4,
    ]
    cured = sheet(game, liabilities=[FIRST], advances=["self-improvement"], overcome=[FIRST])
    assert [cured.totals[key].value for key in ("actions", "speed")] == [4, 8]


def test_a_copy_of_each_book_ware_has_its_figures():
    for kind, shape in mother_with().homebrew_kinds.items():
        for original in filter(shape.can_copy, getattr(BOOK, shape.catalogues[0], ())):
            copy = shape.model_validate(shape.copy_of(original, BOOK)).entry(FIRST, BOOK)
            assert {*original.facts} <= {*copy.facts}, (kind, original.key)
            assert getattr(copy, "price", 0) == getattr(original, "price", 0)


def test_the_dice_reach_homebrew_and_never_what_is_not_on_offer():
    entries = ("liability", {"name": "A"}), ("liability", {"name": "B"})
    game = mother_with(*entries, unlisted=[0], hidden=["liabilities/clumsy"])
    rolled = [
        game.complete({}, Situation(), KeptDice(loaded(face), {}))["liabilities"]
        for face in (1, 20)  # Nineteen of the book's, and then B.
    ]
    assert rolled == [["costly"], [SECOND]]


@pytest.mark.parametrize("first_entries", [(), [("liability", {})]])
def test_what_was_rolled_stays_when_the_table_changes(first_entries):
    kept = {}
    asked = {"liabilities": ["roll"]}
    situation = Situation(options={"rolled": True})
    before = mother_with(*first_entries).complete(asked, situation, KeptDice(loaded(2), kept))
    later = mother_with(("liability", {}), hidden=["liabilities/clumsy", "liabilities/costly"])
    after = later.complete(asked, situation, KeptDice(loaded(), kept))
    assert (after, after["liabilities"]) == (before, ["costly"])
    assert later.faults(after, situation, by_player=True) == []


def test_rolling_ends_when_the_table_runs_out():
    hidden = [f"{key}/{e.key}" for key in ("assets", "liabilities") for e in getattr(BOOK, key)]
    game = mother_with(("liability", {}), ("asset", {}), hidden=hidden)
    situation = Situation(options={"rolled": True, "free_assets": 2})
    build = game.complete({"liabilities": ["roll"] * 2}, situation, KeptDice(loaded(), {}))
    assert (build["liabilities"], build["assets"]) == ([FIRST], [SECOND])
    assert game.faults(build, situation, by_player=True) == []


def test_a_liability_with_a_books_name_does_not_take_its_place():
    game = mother_with(("liability", {"name": "Weak"}))
    assert game.complete(PLAIN, Situation(), KeptDice(loaded(), {}))["liabilities"] == ["weak"]


def test_a_weapon_fires_runs_dry_and_has_its_special_rule():
    gun = {"damage": "2 D4", "ammunition": "piercing", "capacity": 3, "shots": ["Burst"]}
    game = mother_with(("weapon", gun | {"special": "net-gun", "effects": "hums"}))
    fight = duel(game, own("weapon"))
    fight.do("Ace", "attack", 12, 12, *[2] * 6, target="Foe", distance=10)
    assert (fight.life("Foe"), fight["Foe"].has("netted")) == (24 - 3 * 4, 1)
    assert fight.items("Ace")["Mine"].wear[FIRST] == 3
    assert fight.scene().reminders(fight["Ace"]) == ["Own 0: hums"]
    magazine = game.quote({"kind": "ammunition", "base": FIRST}, ())
    assert (magazine.name, magazine.price.value) == ("Own 0 Magazine", 1)
    with pytest.raises(Invalid, match="room for 5 more"):
        sheet(game, own("weapon")).take(magazine.goods, 6)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"damage": "2d6+1"}, "nothing added"),
        ({"shots": []}, "at least one"),
        ({"shots": ["barrage"], "capacity": 9}, "takes 10 rounds"),
        ({"blast": 4, "cone": 30}, "not both"),
    ],
)
def test_a_weapon_that_could_not_work_is_refused(fields, why):
    with pytest.raises(Invalid, match=why):
        mother_with(("weapon", fields))


def test_equipment_counts_once_while_it_is_on_and_whole():
    game = mother_with(("equipment", {"effects": "+1 Accuracy", "doubles": "accuracy", "uses": 2}))
    kits = [[own("equipment")] * 2, [own("equipment", on=False)], [own("equipment", uses=2)]]
    points = [rolls.ability_points(sheet(game, *each), "accuracy").value for each in kits]
    assert points == [(2 + 1) * 2, 2, 2]


def test_armor_halves_its_type_and_hinders():
    game = mother_with(("armor", {"against": "acid", "chance": 3, "penalty": 2}))
    made = sheet(game, own("equipment"))
    worn = made.kit.armor.ware
    assert [attack_rolls.roll_armor(worn, "acid", loaded(n)) for n in (3, 4)] == [True, False]
    assert rolls.plan_attempt(made, "physique", 15, 2).penalty == 2


def test_a_turret_joins_a_fight_with_its_own_figures():
    fight = duel(mother_with(("turret", {"endurance": 30, "chance": 6})), own("equipment"))
    fight.do("Ace", "end-turn")
    assert (fight.up, fight.life("Ace’s Mine")) == (["Ace’s Mine"], 30)
    assert fight.outlook("Ace’s Mine", "attack", target="Foe").odds == 1 - Fraction(1, 2) ** 6


def test_the_shop_advises_equipment_for_its_effects():
    game = mother_with(("equipment", {"effects": "+2 Speed"}))
    adviser = Adviser(game, PLAIN, Situation())
    ware = ForSale("boots", "Boots", own("equipment").goods, 5)
    assert adviser.advise(ware).reason == "Raises your Speed."
    assert [each[:3] for each in adviser.compare(ware).changes] == [("Speed", "", "+2")]


def test_a_fight_goes_on_after_its_weapon_is_edited_and_retired():
    fight = duel(mother_with(("weapon", {"ammunition": "piercing"})), own("weapon"))
    fight.do("Ace", "attack", 12, 12, 6, target="Foe", distance=10)
    edited = {"damage": "2d4", "ammunition": "piercing", "capacity": 2}
    fight.roster = Roster(mother_with(("weapon", edited), unlisted=[0]), people=fight.roster.people)
    fight.do("Ace", "attack", 12, 12, 4, 4, target="Foe", distance=10)
    assert fight.life("Foe") == 24 - 6 - 8
    assert fight.scene().sheet(fight["Ace"]).kit.things[0].rounds(FIRST) == 0
