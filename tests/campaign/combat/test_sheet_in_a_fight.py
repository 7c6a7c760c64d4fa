"""A sheet and the tracker agree, in a fight and after it. A plain Killer has 8 hit points."""

import pytest

from campaign.characters.services import health
from campaign.combat.selectors import scenes
from campaign.combat.services import undoing
from campaign.games.machinations.services import sheet_actions
from campaign.games.mother.services import actions, gear, wounds
from campaign.games.nameless.services import karma
from campaign.market.services import baskets, inventory
from campaign.market.services import trade as market
from campaign.sessions.services import departures
from campaign.starships.services import damage, hold
from rules.errors import Conflict, Invalid
from tests.campaign.archive.moving import moved, offset_ids
from tests.campaign.combat.moves import ACE, BOLT, runner
from tests.rules.dice import loaded
from tests.table import FIGHTER, PISTOL, Table, browser_of, fresh, said


def life(character):
    return next(iter(fresh(character).gauges.values())).current


def sheet_page(table):
    return said(browser_of(table.ann).get(table.ace.get_absolute_url()))


def fate(table, do, who):
    scene = scenes.scene_of(fresh(do.fight), table.gm)
    return scene.fate(scene[who])


@pytest.fixture
def dying(table):
    """Bolt goes first, and Ace is at -3."""
    do = runner(table)
    do(None, "start", 1, 20)
    do(None, "damage", amount=11, targets=[ACE])
    return do


def test_the_sheet_says_stable_until_the_next_wound(table, dying):
    assert "Dying:" in sheet_page(table)
    dying(ACE, "hold-on", 1)
    assert "Stable" in sheet_page(table)
    dying(None, "finish", 1, 3)
    assert "Dying:" not in sheet_page(table)
    health.change_pools(character=table.ace, changes={"hit-points": -1}, by=table.ann)
    assert "Dying:" in sheet_page(table)


def test_a_wound_entered_on_the_sheet_ends_stability_in_the_tracker_too(table, dying):
    dying(ACE, "hold-on", 1)
    health.change_pools(character=table.ace, changes={"hit-points": -1}, by=table.gm)
    scene = scenes.scene_of(fresh(dying.fight), table.gm)
    assert scene.labels(scene[ACE]) == ["Dying"]
    assert table.campaign.lines.first().player_text == "Ace was edited: Hit Points -1."


def test_undoing_the_save_makes_the_sheet_say_dying_again(table, dying):
    dying(ACE, "hold-on", 1)
    undoing.undo(combat=dying.fight, by=table.gm)
    assert "Dying:" in sheet_page(table)


def test_whoever_has_rested_a_night_is_no_longer_dying(table):
    health.change_pools(character=table.ace, changes={"hit-points": -11}, by=table.ann)
    sheet_actions.rest(character=table.ace, nights=1, care="alone", by=table.ann)
    assert (life(table.ace), "Dying:" in sheet_page(table)) == (-2, False)


def test_in_a_fight_only_the_gm_heals_from_the_sheet(table, dying):
    sheet_actions.add_book_condition(character=table.ace, key="hilarium", by=table.gm)
    poison = table.ace.conditions.get()
    for cheat in (
        lambda by: sheet_actions.rest(character=table.ace, nights=7, care="alone", by=by),
        lambda by: health.change_pools(character=table.ace, changes={"hit-points": 1}, by=by),
        lambda by: health.remove_condition(condition=poison, by=by),
        lambda by: sheet_actions.add_book_condition(character=table.ace, key="frost", by=by),
    ):
        with pytest.raises(Conflict, match="in a fight"):
            cheat(table.ann)
        cheat(table.gm)
    assert life(table.ace) == 5  # -3 + 7 + 1


def test_only_the_gm_brings_the_dead_back_by_hand(table):
    health.change_pools(character=table.ace, changes={"hit-points": -18}, by=table.ann)
    assert health.is_dead(fresh(table.ace))
    with pytest.raises(Conflict, match="Ace is dead"):
        health.change_pools(character=table.ace, changes={"hit-points": 18}, by=table.ann)
    with pytest.raises(Conflict, match="Ace is dead"):
        sheet_actions.roll(character=table.ace, key="save:will", answers={}, by=table.ann)
    health.change_pools(character=table.ace, changes={"hit-points": 1}, by=table.gm)
    assert not health.is_dead(fresh(table.ace))


def test_in_a_fight_only_the_gm_mends_a_ship_from_its_page(table):
    table.grant(table.ace, coins=3000)
    ship = table.buy(table.ace, FIGHTER)
    ship.wear = {"hit-points": 3, "buckled-structure": 1}
    ship.save()
    do = runner(table)
    do(None, "launch")
    do(None, "start", 3)
    for cheat in (
        lambda by: damage.fix_critical(ship=ship.ship, critical="buckled-structure", by=by),
        lambda by: damage.change_hit_points(ship=ship.ship, change=1, by=by),
        lambda by: damage.repair(ship=ship.ship, points=1, payer=table.ace, by=by),
    ):
        with pytest.raises(Conflict, match="in a fight"):
            cheat(table.ann)
        cheat(table.gm)
    assert fresh(ship).wear == {"hit-points": 1}


def armed_in_mother():
    table = Table("mother")
    table.grant(table.ace, xp=100)
    gun = table.buy(table.ace, {"kind": "weapon", "base": "shotgun"})
    table.buy(table.ace, {"kind": "ammunition", "base": "shotgun"})
    gun.wear = {"shotgun": 2}
    gun.save()
    return table, gun


@pytest.mark.parametrize("state", ["in a fight", "destabilized"])
def test_in_mother_only_the_gm_reloads_for_the_fighting_or_the_fallen(db, state):
    table, gun = armed_in_mother()
    if state == "in a fight":
        runner(table)(None, "start", 20, 1)
    else:
        wounds.hurt(character=table.ace, amount=4, kind="physical", by=table.ann)
    with pytest.raises(Conflict, match=state):
        gear.use_item(item=gun, action="reload", by=table.ann)
    assert "reloaded" in gear.use_item(item=gun, action="reload", by=table.gm).text


def test_in_mother_the_d6_comes_once_for_each_fight(db):
    table = Table("mother")

    def recover(sides=6):
        table.ann.roll = loaded(1)
        wounds.recover(character=table.ace, sides=sides, by=table.ann)

    wounds.hurt(character=table.ace, amount=3, kind="physical", by=table.ann)
    recover()
    with pytest.raises(Conflict, match="already"):
        recover()
    recover(8)
    with pytest.raises(Conflict, match="already"):
        recover()
    assert life(table.ace) == 3  # 4 - 3 + 1 + 1
    assert "The fight is over: 1d6" not in sheet_page(table)
    wounds.hurt(character=table.ace, amount=2, kind="physical", by=table.ann)
    recover()
    assert life(table.ace) == 2

    do = runner(table)
    do(None, "start", 20, 1)
    do(None, "finish", 1, 1)  # The tracker gives the d6.
    with pytest.raises(Conflict, match="already"):
        recover()
    assert life(table.ace) == 3


@pytest.fixture
def slain(db):
    """In The Game With No Name, Ace has failed a check against a deadly blast."""
    table = Table("nameless")
    table.do = runner(table)
    table.do(None, "start")
    table.do(None, "hazard", 5, targets=[ACE])
    return table


def test_the_slain_look_dead_and_stay_out_of_the_next_fight(slain):
    slain.do(None, "finish")
    assert health.is_dead(fresh(slain.ace))
    assert slain.url("farewell", slain.ace) in sheet_page(slain).partition("<b>Dead.</b>")[2]
    following = runner(slain)
    assert [each["name"] for each in following.fight.state["combatants"]] == ["Bolt"]
    with pytest.raises(Invalid, match="choose at least one"):
        following(None, "add-crew")


@pytest.mark.parametrize("page", ["campaign", "crew"])
def test_the_slain_look_dead_on_the_pages_that_list_the_crew(slain, page):
    def is_marked():
        return ">Dead<" in browser_of(slain.ann).get(slain.url(page)).text

    assert is_marked()
    karma.undo_a_deed(character=slain.ace, deed="The blast", by=slain.ann)
    assert not is_marked()


@pytest.mark.parametrize("is_over", [True, False])
def test_a_second_chance_from_the_sheet_undoes_the_death(slain, is_over):
    if is_over:
        slain.do(None, "finish")
    karma.undo_a_deed(character=slain.ace, deed="The blast", by=slain.ann)
    assert not health.is_dead(fresh(slain.ace))
    assert fate(slain, slain.do, ACE) == ""


@pytest.mark.parametrize("way", ["reroll", "undo", "by hand"])
def test_a_death_that_the_tracker_takes_back_leaves_the_sheet_too(slain, way):
    assert health.is_dead(fresh(slain.ace))
    if way == "reroll":
        slain.do(ACE, "second-chance", 2)
    elif way == "undo":
        undoing.undo(combat=slain.do.fight, by=slain.gm)
    else:
        slain.do(ACE, "set", out="")
    assert not health.is_dead(fresh(slain.ace))


@pytest.mark.parametrize("game", ["machinations", "mother", "nameless"])
@pytest.mark.parametrize("status", ["dead", "retired"])
def test_whoever_is_brought_back_is_back_in_the_fight(db, game, status):
    table = Table(game)
    do = runner(table)
    do(None, "start", *([] if game == "nameless" else [1, 20]))
    departures.record_departure(character=table.ace, status=status, by=table.gm)
    do(BOLT, "other")
    assert fate(table, do, ACE) == status
    departures.bring_back(character=table.ace, by=table.gm)
    assert fate(table, do, ACE) == ""


def errands(table, gun):
    """What a player can do with gear from a sheet or the shop."""
    vest = table.buy(table.ace, {"kind": "equipment", "base": "ballistic-armor"})
    pistol = {"kind": "weapon", "base": "pistol"}
    torch = baskets.Wanted("equipment/welding-torch", 1, 5)
    return [
        lambda by: market.buy(buyer=table.ace, goods=pistol, by=by),
        lambda by: baskets.accept(buyer=table.ace, lines=[torch], by=by),
        lambda by: inventory.equip(item=vest, on=True, by=by),
        lambda by: inventory.give(item=gun, to=table.bolt, by=by),
    ]


@pytest.mark.parametrize("state", ["in a fight", "destabilized", "lost"])
def test_in_mother_only_the_gm_shops_or_equips_for_the_fighting_or_the_fallen(db, state):
    table, gun = armed_in_mother()
    waiting = errands(table, gun)
    if state == "in a fight":
        runner(table)(None, "start", 20, 1)
    else:
        wounds.hurt(character=table.ace, amount=4, kind="physical", by=table.ann)
    for _ in range(5 if state == "lost" else 0):
        table.ann.roll = loaded(1)
        wounds.stabilize(character=table.ace, by=table.ann)
    for errand in waiting:
        with pytest.raises(Conflict, match=state):
            errand(table.ann)
        errand(table.gm)


def test_the_stable_can_shop_once_the_fight_is_over(table, dying):
    with pytest.raises(Conflict, match="in a fight"):
        market.buy(buyer=table.ace, goods=PISTOL, by=table.ann)
    dying(None, "finish", 1, 1, 3)
    assert market.buy(buyer=table.ace, goods=PISTOL, by=table.ann).holder == table.ace


def test_in_mother_only_the_gm_tends_the_fighting_from_outside_the_fight(db):
    table = Table("mother")
    do = runner(table)
    do(None, "start", 20, 1)
    do(ACE, "set", life=0)
    doc = table.recruit("Doc", table.bob, liabilities=["slow", "weak"], assets=["triage"])
    with pytest.raises(Conflict, match="Ace is in a fight"):
        wounds.tend(character=table.ace, helper=doc, by=table.bob)
    table.gm.roll = loaded(1, 1)
    assert "Triage" in wounds.tend(character=table.ace, helper=doc, by=table.gm).text


def test_in_mother_only_the_gm_repairs_gear_from_the_sheet_in_a_fight(db):
    table, _ = armed_in_mother()
    torch = table.buy(table.ace, {"kind": "equipment", "base": "welding-torch"})
    gear.use_item(item=torch, action="use", by=table.ann)
    runner(table)(None, "start", 20, 1)
    task = actions.Task(ability="intellect", threshold=1, repairing=torch.pk)
    with pytest.raises(Conflict, match="Ace is in a fight"):
        actions.attempt(character=table.ace, task=task, by=table.ann)
    table.gm.roll = lambda sides: 5
    assert "as good as new" in actions.attempt(character=table.ace, task=task, by=table.gm).text


def test_in_a_fight_only_the_gm_fetches_a_gun_from_the_hold(table):
    table.grant(table.ace, coins=3000)
    ship = table.buy(table.ace, FIGHTER)
    gun = table.buy(table.ace)
    hold.stow(item=gun, ship=ship.ship, by=table.ann)
    runner(table)(None, "start", 20, 1)
    with pytest.raises(Conflict, match="Ace is in a fight"):
        hold.stow(item=gun, ship=None, by=table.ann)
    hold.stow(item=gun, ship=None, by=table.gm)
    assert fresh(gun).aboard is None


@pytest.mark.parametrize(
    ("game", "faces", "out"),
    [
        ("machinations", (20, 10, 1), "dead"),
        ("mother", (20, 10, 1), "lost"),
        ("nameless", (), "dead"),
    ],
)
def test_the_dead_and_the_removed_survive_an_export_and_an_import(db, game, faces, out):
    offset_ids()
    table = Table(game)
    do = runner(table)
    do(None, "add-enemies", *([1] * 4 if game == "mother" else []), name="Foe")
    do(None, "start", *faces)
    for who in ("Foe", "Ace"):
        do(who, "set", out=out)
        do(who, "remove")
    gm = moved(table.gm)
    ace = gm.campaign.characters.get(name="Ace")
    scene = scenes.scene_of(gm.campaign.fights.get(), gm)
    assert health.is_dead(ace)
    assert ([each.name for each in scene.foes], scene.state.carried_off) == (["Foe"], [ace.pk])
