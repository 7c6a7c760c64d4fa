from random import Random

import pytest

from rules.errors import Invalid
from rules.game import Situation
from tests.rules.nameless.characters import GAME, ROOMY, built, costs, faults, pick, sheet

DOG = pick("companion", subject="Rex", tier="animal", qualities={"contempt": 3, "power": 3})
WOLF = pick("shape-change", subject="Wolf", qualities={"power": 5, "nimbleness": 4})


def test_a_hobby_replaces_the_intellect_bonus_and_a_gas_pays_five_to_fly():
    assert sheet(options={}, intellect=7).allowance["xp"] == 27
    hobbyist = sheet(options={}, intellect=7, hobby="The Tuba")
    assert (hobbyist.allowance["xp"], hobbyist.me.value("hobby:the tuba")) == (20, 3)
    gas = sheet(options={}, state="gas", power=2)
    assert (gas.allowance["xp"], gas.me.endowments[0][1]) == (16, "20 mph")


def test_free_points_are_fixed_when_creation_ends():
    made = sheet(pick("nimbleness"), later=[[pick("nimbleness", 2), pick("shoot")]], nimbleness=3)
    assert [made.me.value(key) for key in ("nimbleness", "brawl", "shoot")] == [6, 4, 5]
    assert made.allowance["money"] == 400_00
    assert made.outlay["xp"] == 5 + 6 + 2


def test_naive_broke_and_fate_bound_start_with_less():
    made = sheet(pick("naive"), pick("broke"), pick("fate-bound"), nimbleness=5)
    assert (made.me.value("brawl"), made.allowance["money"], made.allowance["chances"]) == (1, 0, 0)


def test_quick_cash_is_a_hundred_a_point():
    made = sheet(pick("quick-cash", 2), later=[[pick("quick-cash", 3)]])
    assert (made.allowance["money"], made.outlay) == (100_00, {"xp": 3, "money": -500_00})


def test_science_stands_in_only_when_it_is_higher():
    made = sheet(pick("science", 3), pick("doctor", 4))
    assert (made.me.value("doctor"), made.me.value("repair")) == (4, 3)


@pytest.mark.parametrize(
    ("picks", "expected"),
    [
        ([pick("magic", 2, object="Wand")], [13 + 5]),
        ([pick("hold-breath", 3, object="Straw")], [3]),
        ([DOG, pick("armor", 2, on="rex")], [5, 3 + 3]),
        ([DOG, pick("magic", on="Rex", object="Collar")], [5, 7]),
        ([DOG, pick("power", 2, on="Rex")], [5, 2 + 3]),
        ([DOG, pick("cant-speak", on="Rex")], [5, -4]),
        ([pick("heal", 2), pick("heal", object="Kit")], [21, 3]),
        ([pick("heal", object="Kit"), pick("heal")], [8, 15]),
        (
            [pick("habitat", subject="Hardy Breathing Apparatus"), pick("habitat", subject="COLD")],
            [2, 5],
        ),
        ([pick("rich"), pick("rich", tier="filthy-rich")], [10, 10]),
        ([pick("amass", 3), pick("amass", 0, tier="switchable")], [30, 15]),
        ([pick("enlarge"), pick("power", 2)], [5, 1 + 2]),
        ([pick("power", 2), pick("shrink")], [4 + 6, 2]),
        ([WOLF | {"object": "Pelt"}], [3]),
        ([pick("shrink"), pick("power", 2)], [2, 4 + 6]),
        ([pick("enlarge", tier="switchable"), pick("power")], [10, 2]),
        (
            [pick("natural-weapon", 2, subject="Horn"), pick("special-effect", subject="horn")],
            [10, 10],
        ),
    ],
)
def test_prices(picks, expected):
    assert costs(*picks) == expected


def test_a_hose_is_bought_off_for_its_bonus_a_point_at_a_time():
    later = [[pick("unlucky", -1)], [pick("scary", 0, tier="species")], [pick("scary", -1)]]
    picks = pick("unlucky", 2), pick("scary", tier="universal")
    assert costs(*picks, later=later) == [-32, -8, 16, 2, 6]
    assert [(each.key, each.points) for each in sheet(*picks, later=later).me.hoses] == [
        ("unlucky", 1)
    ]


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ([pick("rich"), pick("broke")], "Rich and Broke rule each other out"),
        ([pick("quick-cash"), pick("broke")], "cannot buy Quick Cash"),
        ([pick("inept"), pick("gifted", subject="charm")], "Gifted and Inept"),
        ([pick("see-in-the-dark"), pick("disabled", subject="blind")], "Blind rule each other out"),
        *(
            ([pick("disabled", subject="missing-an-arm"), pick(key)], "rule each other out")
            for key in ("extra-arm", "grasper", "prehensile-feet")
        ),
        *(([pick(key, 5)], "up to 4 points") for key in ("lucky", "unlucky", "narcolepsy")),
        ([pick("shrink", 4)], "up to 3 points"),
        ([pick("pouch"), pick("pouch", object="Bag")], "only once"),
        ([pick("weakness", subject="Salt"), pick("weakness", subject="salt")], "only once"),
        ([pick("ambidexterity", 2)], "needs an Extra Arm"),
        ([pick("malignant-gift", subject="heal")], "needs the ability itself"),
        ([pick("gifted", subject="brawl")], "rating is one of"),
        ([pick("hobby")], "needs its pastime named"),
        ([pick("power", object="Belt")], "cannot be an Object"),
        ([DOG | {"object": "Lead"}], "cannot be an Object"),
        ([DOG, pick("fate-bound", on="Rex")], "companion cannot have Fate-Bound"),
        ([DOG, pick("focus", on="Rex")], "Rex has no Focus"),
        ([DOG | {"qualities": {"power": 6}}], "share 9 points, not 10"),
        ([WOLF | {"qualities": {"power": 9}}], "share 11 points, not 12"),
        ([DOG, WOLF | {"subject": "rex"}], "already called"),
        ([pick("broke"), WOLF, pick("rich", on="Wolf")], "Wolf: Rich and Broke"),
        ([pick("armor", on="Nobody")], "no companion or shape called"),
        ([pick("armor"), pick("armor", -1)], "Only a hose can be bought off"),
        ([pick("rich", tier="filthy-rich"), pick("rich", tier="well-to-do")], "dearer tier"),
        ([pick("regimen", subject="shoot"), pick("regimen", subject="brawl")], "One Regimen"),
        ([pick("wings")], "nothing called “wings”"),
    ],
)
def test_what_breaks_the_rules(picks, cause):
    assert cause in faults(*picks)


def test_budgets_and_states():
    assert "share 17 points, not 18" in faults(options={}, power=13)
    assert "4 DP too many" in faults(pick("magic"), options={})
    assert "no hands to lose" in faults(pick("no-hands"), state="liquid")
    assert "not “luck”" in faults(luck=2)


def test_what_can_be_taken_in_play_and_by_whom():
    for late in (
        pick("gifted", subject="power"),
        pick("language-barrier"),
        pick("driver-training"),
    ):
        assert "only at creation" in faults(later=[[late]])
    curse = pick("malignant-gift", subject="heal")
    assert "at the same time" in faults(pick("heal"), later=[[curse]])
    assert faults(later=[[pick("heal"), curse]]) == ""
    for needs_the_gm in (pick("odd"), pick("gifted", subject="power", free=True)):
        assert faults(later=[[needs_the_gm]]) == ""
        assert "approval" in faults(later=[[needs_the_gm]], by_player=True)
    assert faults(pick("odd"), later=[[pick("odd", -1)]], by_player=True) == ""


def test_bans_and_required_picks():
    options = ROOMY | {"banned": ["magic", "object"], "required": ["affiliation"]}
    police = pick("affiliation", subject="Police")
    assert "requires Affiliation" in faults(options=options)
    assert "banned" in faults(police, later=[[pick("magic")]], options=options)
    assert "banned" in faults(police, pick("heal", object="Kit"), options=options)
    second = pick("affiliation", subject="Mob")
    assert costs(police, second, options=options | {"required_are_free": True}) == [0, 5]
    with pytest.raises(Invalid, match="both banned and required"):
        built(options={"banned": ["lucky"], "required": ["lucky"]})


def test_a_regimen_keeps_half_of_what_is_earned_after_it_began():
    drilled = pick("regimen", subject="shoot")
    options = {"development_points": 0}
    # 7 DP are left from creation, and 11 are earned: 5 are kept, and 13 are free.
    assert faults(drilled, later=[[pick("hold-breath", 13)]], earned=11, options=options) == ""
    assert "takes 1 DP that Regimen keeps for Shoot" in faults(
        drilled, later=[[pick("hold-breath", 14)]], earned=11, options=options
    )
    assert sheet(drilled, later=[[pick("shoot", 2)]], earned=11).regimen_savings == ("Shoot", 1)
    adopted, _ = built(later=[[drilled | {"since": 999}]], earned=10)
    later = Situation(earned=17)
    assert GAME.sheet(GAME.complete(adopted, later, None, adopted), later).regimen_savings == (
        "Shoot",
        3,
    )


def test_a_shape_shares_the_mind_and_has_its_own_body():
    own = [
        pick("science", 2),
        pick("lucky"),
        pick("armor"),
        pick("odd"),
        pick("forgetful"),
        pick("guile"),
    ]
    own += [pick("gifted", subject="focus"), pick("gifted", subject="nimbleness")]
    wolfs = [pick(key, on="Wolf") for key in ("speedy", "heal", "focus", "brawl")]
    made = sheet(*own, WOLF, *wolfs, intellect=6, charm=3, focus=2)
    wolf = made.profiles["wolf"]
    keys = ("power", "intellect", "focus", "charm", "guile", "brawl", "science", "heal")
    assert [wolf.value(key) for key in keys] == [5, 6, 3, 1, 4, 5, 2, 1]
    assert [made.me.value(key) for key in keys] == [1, 6, 3, 3, 4, 1, 2, 1]
    assert [each.key for each in wolf.hoses] == ["forgetful"]
    assert {each.name for each, _ in wolf.endowments} == {
        "Speedy",
        "Lucky",
        "Gifted: Focus",
        "Shape Change: Wolf",
    }


def test_an_animal_manages_animals_by_its_contempt():
    assert sheet(DOG).profiles["rex"].value("manage-animals") == 3


@pytest.mark.parametrize(
    ("size", "power", "brawn"),
    [
        (pick("enlarge", 2), 21, 4),
        (pick("shrink"), 5, 1),
        (pick("shrink", 2), 2, 0),
        (pick("shrink", 3), 0, 0),
        (pick("amass", 2), 11, 4),
        (pick("enlarge", tier="switchable"), 11, 2),
    ],
)
def test_size_and_weight(size, power, brawn):
    made = sheet(size, power=11).me
    assert (made.value("power"), made.brawn.value) == (power, brawn)


def test_speeds_and_distances():
    keys = ("burrow", "flight", "hold-breath", "jump", "speedy", "swim")
    made = sheet(*(pick(key, 3) for key in keys), power=5, focus=7)
    assert [effect for _, effect in made.me.endowments] == [
        "4 mph",
        "70 mph",
        "9 min",
        "60 ft",
        "70 mph",
        "9 mph",
    ]
    assert made.me.defence.value == 1 + 3


def test_after_play_a_player_can_only_add():
    before, _ = built(pick("armor"), later=[[pick("shoot")]], power=2)
    assert not GAME.retractions(
        before, built(pick("armor"), later=[[pick("shoot")], [pick("swim")]], power=3)[0]
    )
    for after in (
        built(later=[[pick("shoot")]], power=2),
        built(pick("armor"), power=2),
        built(pick("armor"), pick("odd"), later=[[pick("shoot")]], power=2),
    ):
        assert GAME.retractions(before, after[0])


@pytest.mark.slow
def test_any_picks_at_all_give_a_sheet_and_a_list_of_faults():
    source = Random(5)
    legal = 0

    def any_pick():
        entry = source.choice(
            [
                *GAME.content.picks.values(),
                *[GAME.content.picks[k] for k in ("companion", "vehicle", "shape-change")] * 8,
            ]
        )
        subjects = [kind.key for kind in getattr(entry, "kinds", ())] or ["A", "B"]
        tiers = [tier.key for tier in getattr(entry, "tiers", ())]
        return pick(
            entry.key,
            source.choice([1, 1, 1, 2, 0, -1]),
            subject=source.choice(subjects),
            tier=source.choice(["", *tiers]),
            on=source.choice(["", "", "A", "B"]),
            object=source.choice(["", "", "", "It"]),
            free=source.random() < 0.2,
        )

    for _ in range(300):
        first, *later = [[any_pick() for _ in range(12)] for _ in range(3)]
        made = GAME.sheet(*built(*first, later=later, earned=20))
        list(made.faults(by_player=True))
        assert made.as_json()["qualities"]
        assert made.outline
        assert made.title
        legal += sum(not step.fault for step in made.growth.steps)
    assert legal > 1500


def test_the_size_of_a_rat_has_the_power_of_all_its_brawn():
    assert sheet(pick("amass"), pick("shrink", 2), power=11).me.value("power") == 2 + 1
