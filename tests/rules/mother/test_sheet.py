import pytest

from rules.dice import KeptDice
from rules.errors import Invalid
from rules.game import Situation
from rules.mother.bestiary import ENEMIES
from rules.mother.weapons_and_equipment import EQUIPMENT, WEAPONS
from tests.rules.dice import loaded
from tests.rules.mother.characters import GAME, build, held, sheet

COSTS = {
    5: "adrenaline-boost hacking-device motion-tracker muscle-stimulator pheromone-masker "
    "sight-reticle welding-torch",
    8: "acid-proof-armor acid-resistant-armor ballistic-armor heavy-ballistic-armor "
    "incendiary-proof-armor incendiary-resistant-armor",
    10: "explosive-grenades laser pistol shock-grenades shotgun sonic-grenades submachine-gun",
    12: "flamethrower minigun plasma-rifle pulse-rifle smartgun sniper-rifle",
    18: "auto-turret heavy-auto-turret light-auto-turret",
    45: "exo-suit",
    0: "combistick net-gun plasma-caster smart-disk spear-gun",
}


def test_the_catalogues_have_the_books_counts_and_costs():
    assert [
        len(GAME.catalogues[key]) for key in ("assets", "liabilities", "weapons", "equipment")
    ] == [20, 20, 18, 17]
    assert {each.key: each.price for each in (*WEAPONS, *EQUIPMENT)} == {
        key: xp for xp, keys in COSTS.items() for key in keys.split()
    }


def test_every_enemy_carries_things_that_exist():
    assert {key for each in ENEMIES for key in each.weapons} <= {each.key for each in WEAPONS}
    assert {each.worn for each in ENEMIES} - {""} <= {each.key for each in EQUIPMENT}


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        ([], {"max_endurance": 4, "speed": 8, "actions": 4, "initiative": 2, "weapon_slots": 4}),
        (["fast", "fast", "slow"], {"speed": 10}),
        (["indecisive", "dexterous"], {"actions": 4}),
        (["poor-packer", "backpack", "backpack"], {"equipment_slots": 6, "weapon_slots": 3}),
        (["poor-packer", "minimalist", "holster"], {"equipment_slots": 3, "weapon_slots": 4}),
        (["low-encumbrance"], {"equipment_slots": 2}),
    ],
)
def test_totals(traits, expected):
    totals = sheet(*traits).totals
    assert {key: totals[key].value for key in expected} == expected


def test_only_what_was_held_before_a_purchase_changes_its_price():
    bought = [
        "accuracy",
        "expert",
        "accuracy",
        "endurance",
        "resourceful",
        "self-improvement",
        "fast",
    ]
    made = sheet("debt", advances=bought, overcome=["debt"])
    assert [price.value for _, price in made.bought] == [21, 80, 15, 18, 80, 64, 48]
    assert (made.abilities["accuracy"].value, made.pools["endurance"].maximum) == (4, 5)
    assert (made.outlay, made.liabilities) == ({"xp": 326}, [])


def test_a_free_asset_can_be_taken_late_and_a_third_liability_earns_nothing():
    made = sheet("slow", "weak", "debt", advances=["fast", "agile"])
    assert [price.value for _, price in made.bought] == [0, 80]


def completed(sent, *faces, kept=None, **options):
    dice = KeptDice(loaded(*faces), {} if kept is None else kept)
    return GAME.complete(sent, Situation(options=options), dice)


def faults(sent, by_player=False):
    return " ".join(each.message for each in GAME.faults(sent, Situation(), by_player))


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (build("slow", accuracy=3), "share 5 points, not 6"),
        (build("slow", "slow"), "only once"),
        (build("slow", "fast"), "1 of 0 free assets"),
        (build("slow", liabilities=["sloth"]), "no liability called"),
        (build("slow", advances=["clumsy"]), "no asset called"),
        (build("slow", overcome=["slow"]), "takes a Self-Improvement"),
        (build("slow", advances=["self-improvement"], overcome=["weak"]), "that you have"),
    ],
)
def test_what_breaks_the_rules(sent, cause):
    assert cause in faults(completed(sent))


@pytest.mark.parametrize(
    ("asset", "most"),
    {
        "agile": 1,
        "inventory-access": 1,
        "leader": 1,
        "modifications": 1,
        "critical-strike": 10,
        "efficient": 10,
        "lucky": 10,
        "expert": 4,
        "resourceful": 6,
        "first-aid": 5,
        "triage": 2,
        "self-improvement": 2,
    }.items(),
)
def test_how_often_an_asset_can_be_taken(asset, most):
    assert faults(completed(build("slow", "weak", advances=[asset] * most))) == ""
    assert "at most" in faults(completed(build("slow", "weak", advances=[asset] * (most + 1))))


def test_rolls_go_down_the_printed_list_and_skip_what_is_not_allowed():
    sent = {"liabilities": ["roll", "roll"], "assets": ["roll", "roll"]}
    kept = {}
    first = completed(sent, 3, 3, 20, 1, 1, 8, kept=kept, free_assets=1)
    assert (first["liabilities"], first["assets"]) == (["debt", "weapon-jammer"], ["agile", "fast"])
    assert completed(sent, kept=kept, free_assets=1) == first
    assert completed({}, 15)["liabilities"] == ["slow"]


def test_mother_can_insist_on_dice():
    chosen = completed(build("slow"), 4, rolled=True, free_assets=1)
    assert (chosen["assets"], faults(chosen)) == (["critical-strike"], "")
    assert "liabilities are rolled" in faults(chosen, by_player=True)
    assert faults(completed({}, 1, 2, rolled=True, free_assets=1), by_player=True) == ""


@pytest.mark.parametrize(
    ("traits", "carried", "wanted", "cause"),
    [
        ([], ["minigun", "pistol"], held("smartgun"), "needs 2 weapon slots, with 1 free"),
        ([], ["auto-turret"], held("exo-suit"), "needs 3 equipment slots, with 2 free"),
        (["overweight"], [], held("acid-proof-armor"), "no armor"),
        ([], [], held("pistol", kind="ammunition"), "Get the Pistol first"),
        ([], ["pistol"], held("pistol", 6, kind="ammunition"), "room for 5 more"),
        ([], ["net-gun"], held("net-gun", 10, kind="ammunition"), "room for 9 more"),
        (["modifications"], ["pistol"], held("pistol", 3, kind="ammunition"), "room for 2 more"),
        (
            ["modifications"],
            ["sonic-grenades"],
            held("sonic-grenades", 6, kind="ammunition"),
            "room for 5",
        ),
    ],
)
def test_what_does_not_fit(traits, carried, wanted, cause):
    with pytest.raises(Invalid, match=cause):
        sheet(*traits, items=[held(key) for key in carried]).take(wanted.goods, wanted.quantity)


def test_an_exo_suit_is_not_armor_and_modifications_double_a_magazine():
    assert sheet("overweight").take(held("exo-suit").goods).goods["base"] == "exo-suit"
    kit = sheet(
        "modifications", items=[held(key) for key in ("pistol", "shock-grenades", "spear-gun")]
    ).kit
    assert [each.rounds(each.key) for each in kit.things] == [20, 1, 3]
