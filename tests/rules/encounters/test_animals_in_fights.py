from rules.encounters.animals_in_fights import as_creature
from rules.machinations.content.stats import Save
from tests.rules.encounters.odds import animal


def creature(**changes):
    return as_creature(animal(**changes), "Beast")


def test_the_ninth_row_of_the_hills_example():
    block = creature(size=9, strength=14, weapons={"Claws": 1, "Stinger": 1}, armour=1, speed=2)
    assert (block.hit_dice, block.hit_points, block.xp) == (6, 27, 250)
    assert [(arm.damage, arm.natural, arm.ranged) for arm in block.arms] == [("d8", True, False)]
    assert (block.armour, block.armour_bonus, block.speed) == ((), 1, 15)
    assert (block.attacks, block.attack, block.traits) == (1, 1, {"venom": 1})


def test_hit_dice_by_size():
    found = [creature(size=size).hit_dice for size in range(1, 21)]
    assert found == [1] * 6 + [2, 4, 6, 8, 10, 12, 14, 18, 22, 26, 30, 36, 40, 44]


def test_advances_run_out_in_order():
    block = creature(size=8, weapons={"Teeth": 1}, armour=4, speed=3)
    assert (block.arms[0].sides, block.armour, block.speed, block.attack) == (6, (4,), 10, 0)


def test_a_leviathan_tops_out_and_cycles_through_the_rest():
    # 43 advances: 4 for damage, 6 for armour, 3 for speed, and 30 shared as 8, 8, 7 and 7.
    block = creature(size=20, strength=54, weapons={"Horns": 0}, armour=7, speed=4)
    assert (block.arms[0].sides, block.armour, block.speed, block.hit_points) == (
        12,
        (12,),
        25,
        198,
    )
    assert (block.attack, block.close_defence, block.ranged_defence) == (8, 20, 19)
    assert (block.saves[Save.TOUGHNESS], block.saves[Save.WILL]) == (12, 5)


def test_what_is_free_even_to_the_smallest():
    block = creature(size=1, weapons={"Projectile": 0}, movement="flyer", speed=0)
    assert (block.arms[0].ranged, block.speed, block.notes[0]) == (True, 0, "It flies.")
