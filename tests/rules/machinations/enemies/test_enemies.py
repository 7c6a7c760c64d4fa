"""The book's enemies and traps, and the builders that make more."""

from random import Random

import pytest

from rules.errors import Invalid
from rules.machinations.catalogues import BOOK
from rules.machinations.content.skills import SKILLS
from rules.machinations.content.stats import Save
from rules.machinations.content.tally import Tally
from rules.machinations.content.traits import TRAITS
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.designs import ADVANCES, Design, DesignSheet
from rules.machinations.enemies.stat_block import Block, hit_points_for
from rules.machinations.enemies.traps import TRAPS, TrapDesign
from rules.machinations.enemies.variants import Variant
from rules.machinations.enemies.waves import WAVES
from rules.parsing import parse

PRINTED = {  # XP and hit points. M46 gives the shrew's and the shrimp's XP.
    "civilian-rabble": (2, 1),
    "security-guard": (25, 9),
    "planetary-guard": (50, 14),
    "urlanth-space-marine": (75, 22),
    "kikuratt-assassin": (200, 40),
    "northstar-stormtrooper": (250, 39),
    "weefles-the-thief": (500, 30),
    "eight-armed-kid": (1500, 64),
    "captain-klepp": (1000, 38),
    "princess-glorion-urlanth": (2500, 80),
    "hullskitter": (2, 1),
    "hullskitter-swarm": (50, 16),
    "grun-hound": (50, 13),
    "lurking-death": (75, 18),
    "arcturan-mega-shrew": (100, 22),
    "arboreal-jaspering-shrimp": (250, 27),
    "clone-mercenary": (2, 1),
    "darmok-feldcarp": (50, 18),
    "galton-boudrey": (100, 26),
    "bokaboo": (50, 13),
    "northstar-marine": (250, 39),
    "northstar-marine-fodder": (50, 18),
    "sergeant-benson": (500, 60),
}
MARINE = {
    "hit_dice": 6,
    "advances": {"attack": 3, "toughness": 2, "reflexes": 1},
    "traits": {"adaptable": 3},
    "skills": {"combat-dodge": 2, "juggernaut": 2},
    "armour": 6,
    "weapons": [
        {"name": "Shard pistol", "sides": 6, "ranged": True, "damage_type": "penetrating"},
        {"name": "Shortsword", "sides": 6, "damage_type": "slashing"},
    ],
}


def beast(**choices):
    return parse(Design, {"kind": "beast"} | choices)


def goon(**choices):
    return parse(Design, {"kind": "goon"} | choices)


def complaints(design):
    return " ".join(fault.message for fault in design.faults(BOOK))


def test_every_block_has_its_printed_xp_and_hit_points():
    assert {each.key: (each.block.xp, each.block.hit_points) for each in ENEMIES} == PRINTED


def test_the_formula_gives_all_but_five_of_the_printed_hit_points():
    exceptions = {}
    for enemy in ENEMIES:
        block = enemy.block
        tally = Tally()
        tally.add_traits(TRAITS, block.traits)
        due = hit_points_for(block.hit_dice, block.grade, tally, block.skills.get("juggernaut", 0))
        if due != block.hit_points:
            exceptions[enemy.key] = due
    assert exceptions == {
        "darmok-feldcarp": 20,
        "galton-boudrey": 30,
        "planetary-guard": 13,
        "weefles-the-thief": 31,
        "captain-klepp": 40,
    }


def test_the_blocks_name_only_known_traits_and_skills():
    assert all(key in TRAITS for each in ENEMIES for key in each.block.traits)
    assert all(key in SKILLS for each in ENEMIES for key in each.block.skills)


def test_the_builder_makes_the_books_bokaboo():
    design = beast(
        name="Bokaboo",
        hit_dice=3,
        advances={"speed": 1, "damage": 1},
        traits={"combat-reflexes": 1, "extra-action": 1, "fast": 1, "foot-hands": 1},
        natural_weapon="Beak",
        damage_type="penetrating",
    )
    assert design.stat_block(BOOK) == ENEMIES["bokaboo"].block
    assert (
        design.stat_block(BOOK).speed,
        design.stat_block(BOOK).attacks,
        design.stat_block(BOOK).initiative,
    ) == (18, 2, 2)
    assert (design.faults(BOOK), DesignSheet(design, BOOK).unspent) == ([], "Nothing left")


@pytest.mark.parametrize(
    ("key", "grade"), [("northstar-marine", "goon"), ("northstar-marine-fodder", "cannon-fodder")]
)
def test_the_builder_makes_the_books_marine_but_with_one_advance_too_many(key, grade):
    design = goon(name=ENEMIES[key].name, grade=grade, **MARINE)
    assert design.stat_block(BOOK) == ENEMIES[key].block
    assert complaints(design).startswith("1 advance too many")
    assert goon(**MARINE | {"advances": {"attack": 3, "toughness": 2}}).faults(BOOK) == []


@pytest.mark.parametrize("start", ["northstar-marine", "northstar-marine-fodder"])
@pytest.mark.parametrize(
    ("grade", "figures"),
    [
        ("cannon-fodder", (50, 18, 12, 10, 3, "5, Toughness 7, Reflexes 6")),
        ("goon", (250, 39, 14, 12, 3, "5, Toughness 7, Reflexes 6")),
        ("hard-bastard", (500, 60, 16, 14, 4, "6, Toughness 8, Reflexes 7")),
    ],
)
def test_regrading_the_marine_gives_the_books_three_blocks(start, grade, figures):
    b = ENEMIES[start].block.regraded(grade, BOOK)
    defences = (b.close_defence, b.ranged_defence)
    assert (b.xp, b.hit_points, *defences, b.attack, b.saves_in_brief) == figures
    assert b.armour == (6,)  # M46: Benson's better armour is his own.


def test_a_variant_plays_as_printed_until_something_is_changed():
    darmok = ENEMIES["darmok-feldcarp"]
    assert Variant.of(darmok).stat_block(BOOK) == darmok.block
    changed = {"name": "Cousin", "hit_dice": 4, "grade": "goon", "attack": 0, "notes": ["Limps."]}
    block = parse(Variant, changed | {"base": darmok.key}).stat_block(BOOK)
    assert (block.name, block.xp, block.hit_points) == ("Cousin", 75, 18 + 2 * 4)
    assert (block.close_defence, block.attack, block.notes[-1]) == (14, 0, "Limps.")


def test_a_trait_that_would_change_an_ability_changes_its_save():
    rock = beast(
        traits={"cannot-move": 1, "venom": 1, "stone-body": 1, "camouflage": 1}
    ).stat_block(BOOK)
    assert rock.saves == ENEMIES["lurking-death"].block.saves
    assert (rock.speed, rock.armour, rock.skills) == (0, (4,), {"stealth": 2})
    assert goon(traits={"camouflage": 1}).stat_block(BOOK).skills == {}


@pytest.mark.parametrize(
    ("grade", "traits", "hit_points"),
    [
        ("goon", {"large": 1}, 13 + 3),
        ("goon", {"dead-flesh": 1}, 26),
        ("goon", {"no-vitals": 1}, 7),
        ("cannon-fodder", {"small": 1}, 3),
        ("hard-bastard", {"painless": 2}, 24 + 6),
    ],
)
def test_traits_change_the_hit_points_of_three_dice_but_not_the_xp(grade, traits, hit_points):
    block = beast(hit_dice=3, grade=grade, traits=traits).stat_block(BOOK)
    assert (block.hit_points, block.xp) == (
        hit_points,
        beast(hit_dice=3, grade=grade).stat_block(BOOK).xp,
    )


@pytest.mark.parametrize(
    ("worn", "steps", "traits", "armour"),
    [
        (0, 1, {}, "1"),
        (1, 1, {"scales": 1}, "3"),
        (0, 6, {}, "d12"),
        (8, 2, {"shell": 2}, "d8+d6"),
        (0, 1, {"shell": 1}, "d4+1"),
    ],
)
def test_armour_is_one_suit_the_best_natural_die_and_every_flat_point(worn, steps, traits, armour):
    design = goon(hit_dice=7, armour=worn, advances={"armour": steps}, traits=traits)
    assert str(design.stat_block(BOOK).armour_roll) == armour


def test_traits_arm_a_beast():
    traits = {"natural-weapons": 2, "large": 1, "dart": 2, "fire-breathing": 3, "tail": 3}
    block = beast(hit_dice=12, advances={"damage": 1, "flying": 1}, traits=traits).stat_block(BOOK)
    assert [(arm.name, arm.damage, arm.ranged) for arm in block.arms] == [
        ("Bite", "d10+1", False),
        ("Dart", "d6", True),
    ]
    assert block.attacks == 2
    assert "It flies" in block.notes[0]
    assert any(note.startswith("Fire breath d8") for note in block.notes)


def test_traits_and_skills_count_towards_the_five_that_an_extra_attack_needs():
    design = goon(
        hit_dice=4, advances={"attack": 2, "attacks": 1}, traits={"weapon": 1, "fighter": 1}
    )
    assert (
        design.faults(BOOK),
        design.stat_block(BOOK).attack,
        design.stat_block(BOOK).attacks,
    ) == ([], 5, 2)


def test_extra_traits_and_skill_points_take_advances_and_the_rest_may_go_unspent():
    traits = {"fire": 1, "tough": 2, "slow": 1}  # Two slots, two, and none.
    design = goon(hit_dice=6, traits=traits, skills={"stealth": 3})
    assert (design.faults(BOOK), DesignSheet(design, BOOK).unspent) == ([], "2 advances left")
    assert DesignSheet(goon(), BOOK).unspent == "3 free traits, 1 skill point left"


@pytest.mark.parametrize(
    ("design", "complaint"),
    [
        (beast(traits={"tough": 5}), "raise Hit Dice to 2"),
        (beast(hit_dice=9, advances={"attack": 4, "attacks": 1}), "+5 is needed, and it has +4"),
        (
            beast(hit_dice=12, grade="hard-bastard", advances={"attack": 9, "attacks": 2}),
            "+10 is needed, and it has +9",
        ),
        (beast(hit_dice=9, advances={"damage": 5}), "Natural damage stops at 4"),
        (beast(advances={"lasers": 1}), "“lasers” is not an advance"),
        (goon(hit_dice=2, advances={"speed": 1}), "for beasts only"),
        (beast(hit_dice=5, skills={"climb": 1}), "A beast has only the skills"),
        (beast(armour=6), "Only a goon"),
        (goon(traits={"feline": 1}), "no trait called “feline”"),
        (goon(traits={"host-powers": 1}), "needs Parasite"),
        (goon(traits={"slow": 1, "cannot-move": 1}), "cannot go together"),
        (goon(hit_dice=20, traits={"tough": 11}), "Tough stops at 10 picks"),
        (goon(skills={"training-attribute": 1}), "not a skill that an enemy can have"),
        (goon(hit_dice=9, traits={"sneaky": 1}, skills={"stealth": 6}), "Stealth stops at 6"),
    ],
)
def test_a_broken_rule_is_named(design, complaint):
    assert len(design.faults(BOOK)) == 1
    assert complaint in complaints(design)


@pytest.mark.parametrize(
    ("kind", "data", "field"),
    [
        (Design, {"kind": "ship"}, "kind"),
        (Design, {"kind": "goon", "hit_dice": 0}, "hit_dice"),
        (Design, {"kind": "goon", "hit_dice": 101}, "hit_dice"),
        (Design, {"kind": "goon", "advances": {"attack": -1}}, "advances"),
        (Design, {"kind": "goon", "weapons": [{"name": " ", "sides": 6}]}, "weapons"),
        (Design, {"kind": "goon", "weapons": [{"name": "Axe", "sides": 7}]}, "weapons"),
        (Design, {"kind": "goon", "weapons": [{"name": "Axe", "sides": 6}] * 5}, "weapons"),
        (Design, {"kind": "goon", "notes": ["x" * 301]}, "notes"),
        (Variant, {"base": "nobody", "grade": "goon"}, "base"),
        (Variant, {"base": "bokaboo", "grade": "goon", "hit_points": 0}, "hit_points"),
        (TrapDesign, {"disarm": 3}, "disarm"),
        (TrapDesign, {"effect": "d7"}, "effect"),
        (TrapDesign, {"save": "luck"}, "save"),
    ],
)
def test_a_figure_out_of_bounds_is_refused(kind, data, field):
    with pytest.raises(Invalid) as refusal:
        parse(kind, data)
    assert {fault.field for fault in refusal.value.faults} == {field}


def test_any_readable_design_has_a_block_that_survives_storage():
    random = Random(46)

    def counts(catalogue):
        keys = random.sample([*(each.key for each in catalogue), "nonsense"], 6)
        return {key: random.choice([0, 1, 1, 2, 7, 300]) for key in keys}

    for _ in range(200):
        block = random.choice([beast, goon])(
            hit_dice=random.randint(1, 100),
            grade=random.choice(["cannon-fodder", "goon", "hard-bastard"]),
            advances=counts(ADVANCES),
            traits=counts(TRAITS),
            skills=counts(SKILLS),
        ).stat_block(BOOK)
        assert parse(Block, block.as_json()) == block
        assert min(block.hit_points, block.attacks, *block.saves.values()) >= 1


def test_the_traps_are_worth_what_the_formula_says():
    assert {each.key: (each.save, each.design.xp) for each in TRAPS} == {
        "laser-tripwire": (Save.REFLEXES, 10),
        "plasma-mine": (Save.REFLEXES, 40),
        "primitive-pit-trap": (Save.LOGIC, 5),  # Misprinted as 1 (M47).
        "shotgun-mine": (Save.REFLEXES, 15),
        "unmatter-orb": (Save.WILL, 65),
    }
    assert TrapDesign(disarm=2, effect="alarm").xp == 1


@pytest.mark.parametrize(
    ("crew", "first", "third"), [(0, 4, 6), (1, 4, 6), (2, 4, 6), (3, 6, 9), (5, 10, 15)]
)
def test_the_waves_grow_with_the_crew(crew, first, third):
    assert [[(s.block.name, s.count) for s in wave.squads(crew)] for wave in WAVES] == [
        [("Clone Mercenary", first)],
        [("Lieutenant Darmok Feldcarp", 1), ("Clone Mercenary", 2)],
        [("Captain Galton Boudrey", 1), ("Clone Mercenary", third)],
    ]
