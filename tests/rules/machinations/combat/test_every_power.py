"""Each power acts or prompts. Ace is a level 9 Psion, and a guard saves on 5."""

import pytest

from rules.errors import Invalid
from rules.fights import play
from rules.machinations.catalogues import BOOK
from rules.machinations.content.power_effects import Affects
from rules.machinations.content.powers import POWERS
from rules.machinations.enemies.designs import Design
from rules.machinations.enemies.stat_block import Block
from tests.rules.fighting import Fight
from tests.rules.machinations.duels import BLASTER, cast, casting, prompts

ONLY_PROMPT = """detect-psi hold-fast knocking mind-message psychometry purify augury enthrall esp
mindwipe opening clairvoyance deadmind suggestion perfect-memory truthsense geas mass-suggestion
antipathy-sympathy tulpa"""


def how_things_stand(scene):
    """All but the price of a power."""
    figures = "name hostile out conditions timers position actions"
    everyone = [(c.model_dump(include={*figures.split()}), scene.life(c)) for c in scene]
    return everyone, [scene.afflictions(each) for each in scene], dict(scene.state.notes)


@pytest.mark.parametrize("power", POWERS, ids=lambda power: power.key)
def test_it_changes_the_fight_or_else_prompts_the_gm(power):
    fight = casting(power.key, count=2, conditions=["hilarium", "wattling"])
    fight.lay_out((5, 5), (6, 5), (5, 6), (5, 7))
    fight.gm("damage", amount=3, inward=True, targets=["Ace", "Bolt"])
    fight.gm("damage", amount=99, inward=True, targets=["Foe 2"])
    scene = fight.scene(lambda sides: sides)
    ace, bolt, foe, corpse = scene
    scene.add_condition(foe, "sped-up", turns=2)
    foe.marks["psi:sped-up"] = 3
    target = corpse if power.affects is Affects.CORPSES else foe
    if power.key.endswith(("heal", "growth", "poison", "disease", "teleport")):
        target = bolt
    if power.own_save:
        foe.out = "fled"
        scene.seat = type(scene.seat)(lambda sides: 1)
        target = ace
    move = play.find_move(scene, ace, "power")
    sent = {"targets": [target.id], "x": 8, "y": 8, "plants": True, "weather": "fog"}
    before = how_things_stand(scene)
    move.do(**move.read({ask.name: sent[ask.name] for ask in move.asks if ask.name in sent}))
    if power.key in ONLY_PROMPT.split():
        assert [line.player_text for line in scene.lines if line.is_prompt] == [""]
    assert (how_things_stand(scene) == before) == (power.key in ONLY_PROMPT.split())


def test_a_prompt_has_the_roll_and_what_is_owed_and_a_passed_save_brings_none():
    fight = casting("esp", skills={"penetrating-insight": 2})
    cast(fight, "esp", 3, on=["Foe"])
    assert prompts(fight) == []
    cast(fight, "esp", 4, on=["Foe"])
    assert prompts(fight) == [
        "Ace’s ESP, on Foe. Lasts 9 turns. Foe fails a Logic save against ESP: 4 against 3. "
        "Say what they are thinking, each turn while it lasts."
    ]
    assert "thinking" not in fight.told


def test_slow_fall_takes_20_m_and_2_a_level_off_one_fall():
    fight = casting("slow-fall")
    cast(fight, "slow-fall", on=["Bolt"])
    fight.gm("fall", 2, metres=38 + 3, targets=["Bolt"])
    fight.gm("fall", 1, metres=3, targets=["Bolt"])
    assert fight.life("Bolt") == 8 - 2 - 1


def test_spoonbending_jams_guns_until_an_action_clears_them():
    fight = casting("spoonbending")
    cast(fight, "spoonbending", on=["Foe"])
    with pytest.raises(Invalid, match="not on offer"):
        fight.outlook("Foe", "attack", arm=BLASTER)
    fight.do("Foe", "unjam")
    assert fight.outlook("Foe", "attack", arm=BLASTER).odds


def test_the_beguiled_will_not_attack_their_charmer_until_antipsi_frees_them():
    fight = casting("beguile", "antipsi")
    cast(fight, "beguile", 6, on=["Foe"])
    with pytest.raises(Invalid, match="not on offer"):
        fight.outlook("Foe", "attack", target="Ace")
    assert fight.outlook("Foe", "attack", target="Bolt").odds
    cast(fight, "antipsi", on=["Foe"])
    assert fight.outlook("Foe", "attack", target="Ace").odds


def test_courage_brings_back_someone_who_ran_from_a_fear_attack():
    fight = casting("courage", "luck", traits={"fear-attack": 1})
    fight.do("Ace", "fear-attack", 1, 20, targets=["Bolt"])
    fight.do("Ace", "end-turn")
    with pytest.raises(Invalid, match="out of the fight"):
        cast(fight, "luck", on=["Bolt"])
    cast(fight, "courage", on=["Bolt"])
    assert fight.fate("Bolt") == ""


def test_ectomation_shares_a_hit_die_a_level_among_servants_that_the_player_runs():
    fight = casting("ectomation", count=3)
    fight.gm("damage", amount=99, inward=True, targets=["Foe 1", "Foe 2"])
    with pytest.raises(Invalid, match="needs a corpse"):
        cast(fight, "ectomation", on=["Foe 3"])
    cast(fight, "ectomation", 20, 20, on=["Foe 1", "Foe 2"])
    assert [fight.life(name) for name in ("Risen Foe", "Risen Foe 1")] == [22, 18]  # 5 and 4 HD.
    assert "attack" in fight.moves(fight.up[0], player="Ace")
    assert [award["count"] for award in fight.awards] == [2]
    with pytest.raises(Invalid, match="not on offer"):
        cast(fight, "ectomation", on=["Foe 1"])


def test_mind_switch_needs_every_unwilling_save_to_fail_and_then_swaps_sides():
    fight = casting("mind-switch", count=2, skills={"power-reserve": 3})
    cast(fight, "mind-switch", 6, 5, on=["Foe 1", "Foe 2"])
    assert fight["Foe 1"].conditions == {}
    cast(fight, "mind-switch", 6, on=["Bolt", "Foe 1"])
    assert (fight["Bolt"].hostile, fight["Foe 1"].hostile) == (True, False)
    assert fight.scene(player="Bolt").controls(fight["Foe 1"])
    fight.gm("finish")
    assert fight.scene().fighters == [1, 2]


def test_teleport_costs_a_point_a_passenger_and_leaves_the_fight():
    fight = casting("teleport")
    with pytest.raises(Invalid, match="will not come along"):
        cast(fight, "teleport", on=["Foe"])
    cast(fight, "teleport", on=["Bolt"])
    assert (fight.fate("Ace"), fight.fate("Bolt")) == ("fled", "fled")
    assert fight.roster.people[1].spent == {"psi-points": 5 + 1}


def test_permanency_stops_a_timer_and_asks_the_gm_for_the_price():
    fight = casting("flight", "permanency", skills={"power-reserve": 2})
    cast(fight, "flight")
    cast(fight, "permanency")
    assert (fight["Ace"].conditions, fight["Ace"].timers) == ({"flight": 1}, {})
    assert "Take 3 Psi Points off Ace" in prompts(fight)[0]


def test_a_meditation_heals_nobody_with_an_enemy_about():
    fight = casting("transcendental-meditation")
    fight.gm("damage", amount=5, inward=True, targets=["Ace"])
    cast(fight, "transcendental-meditation")
    assert fight.life("Ace") == 36 - 5


def test_a_storm_does_not_turn_night_into_day():
    fight = casting("stormcaller", skills={"power-reserve": 9})
    fight.gm("visibility", visibility="-5")
    for weather in ("clear", "mist"):
        fight.do("Ace", "power", 1, 1, 1, 1, weather=weather)
    assert fight.stored["notes"]["visibility"] == -5


def test_an_enemy_casts_at_its_hit_dice_and_players_learn_only_what_it_used():
    design = Design(kind="goon", name="Seer", hit_dice=3, powers=["mindbolt", "telekinetic-wall"])
    fight = Fight(blocks={"seer": design.stat_block(BOOK)})
    fight.person("Ace")
    fight.gm("add-enemies", block="seer")
    fight.gm("start", 1, 20)
    fight.do("Seer", "power", 1, 2, 3, power="mindbolt", targets=["Ace"])
    assert fight.life("Ace") == 8 - 6
    assert "Psi 2/3" in fight.scene().figures(fight["Seer"])
    assert (fight.moves("Seer", player="Ace"), "Wall" in fight.told) == ([], False)
    fight.do("Seer", "set", **{"psi-points-spent": 0})
    fight.do("Seer", "power", 7, 7, 7, power="telekinetic-wall")
    assert "21" not in fight.told


def test_a_stat_block_from_before_powers_opens_with_none():
    stored = Design(kind="goon").stat_block(BOOK).as_json()
    old = {key: stored[key] for key in stored.keys() - {"powers", "psi_points", "flies"}}
    assert Block.model_validate(old).as_json() == stored
