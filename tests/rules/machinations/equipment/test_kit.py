import pytest

from tests.rules.machinations.characters import attacks, changes, sheet


@pytest.mark.parametrize(
    ("worn", "traits", "protection"),
    [
        ([], {}, "0"),
        (["ultralight"], {}, "1"),
        (["medium"], {}, "d4"),
        (["medium", "ultralight"], {}, "d4+1"),
        ([], {"chitin": 1, "scales": 1}, "2"),
        ([], {"shell": 3}, "d8"),
        ([], {"shell": 1, "stone-body": 1}, "d4"),
        ([], {"shell": 2, "stone-body": 1}, "d6"),
        (["very-heavy", "ultralight"], {"shell": 2, "shell-bonus": 1}, "d8+d6+2"),
    ],
)
def test_armour_is_a_suit_the_best_natural_die_and_every_flat_bonus(worn, traits, protection):
    assert str(sheet(equipped=worn, traits=traits).armour) == protection


@pytest.mark.parametrize(
    ("suit", "penalty"),
    [("heavy", -1), ("very-heavy", -1), ("ultra-heavy", -2), ("juggernaut", -3)],
)
def test_heavy_armour_costs_both_defences_and_reflexes(suit, penalty):
    hindered = ["close_defence", "ranged_defence", "reflexes"]
    assert changes(equipped=[suit]) == dict.fromkeys(hindered, penalty)


def test_medium_armour_hinders_nobody():
    assert changes(equipped=["medium"]) == {}


def test_a_deflector_turns_aside_only_shots():
    assert changes(equipped=["medium-deflector"]) == {"ranged_defence": 2}


def test_an_absorption_field_is_a_reminder():
    assert changes(equipped=["heavy-absorption"]) == {}
    reminders = sheet(equipped=["heavy-absorption"]).reminders
    assert ("heavy-absorption", "Absorbs 20 damage a fight") in reminders


def test_blades_use_strength_while_guns_hit_with_dexterity_and_hurt_with_wisdom():
    armed = ["medium-martial", "pistol-medium-calibre"]
    fighter = sheet(
        level=2, strength=16, dexterity=14, wisdom=8, equipped=armed, traits={"dart": 1}
    )
    assert attacks(fighter) == {
        "medium-martial": (1 + 3, "d8+3"),
        "pistol-medium-calibre": (1 + 2, "d6-1"),
        "Dart": (1 + 2, "d4-1"),
        "Unarmed": (1 + 3, "d2+3"),
    }


def test_weapon_expert_helps_only_its_own_family():
    armed = ["carbine-small-calibre", "pistol-small-calibre"]
    assert attacks(sheet(skills={"weapon-expert:rifle": 2}, equipped=armed)) == {
        "carbine-small-calibre": (2, "d4"),
        "pistol-small-calibre": (0, "d4"),
        "Unarmed": (0, "d2"),
    }


def test_short_controlled_bursts_raise_ammo_saves_to_nineteen_at_most():
    armed = ["pistol-high-calibre", "pistol-small-calibre"]
    high, small, _ = sheet(skills={"short-controlled-bursts": 2}, equipped=armed).strikes
    assert high.note == "Energy, medium range, Ammo Save 16"
    assert small.note == "Energy, point blank range, Ammo Save 19"
