import pytest

from campaign.characters.services import health
from campaign.characters.services import revisions as characters
from campaign.combat import models
from campaign.combat.services import tracker, undoing
from campaign.crews.models import Member
from campaign.games.mother.selectors import sheets
from campaign.games.mother.services import actions, advances, gear, wounds
from campaign.market.services import inventory
from campaign.market.services import trade as market
from rules.errors import Conflict
from tests.rules.dice import loaded
from tests.rules.fighting import Fight
from tests.table import browser_of, fresh, said


@pytest.fixture
def dice(monkeypatch):
    """Give it the faces that the next rolls will show."""
    roll = loaded()
    monkeypatch.setattr(Member, "roll", staticmethod(roll))
    yield lambda *faces: roll.left.extend(faces)
    assert not roll.left


def outfit(table, who, kind, base, *, on=False, quantity=1):
    table.grant(who, xp=50)
    item = table.buy(who, {"kind": kind, "base": base}, quantity=quantity)
    assert not item.equipped
    if on:
        inventory.equip(item=item, on=True, by=table.gm)
    return item


def endurance(character):
    return fresh(character).gauges["endurance"].current


def hurt(table, amount, who=None, kind="physical"):
    return wounds.hurt(character=who or table.ace, amount=amount, kind=kind, by=table.gm).text


def test_firing_spends_rounds_and_reloading_a_magazine(table, dice):
    gun = outfit(table, table.ace, "weapon", "shotgun")
    ann = browser_of(table.ann)
    outfit(table, table.ace, "ammunition", "shotgun", quantity=2)
    sent = {"arm": f"{gun.pk}-shotgun-0", "enemy": "drone", "distance": 8}
    dice(12, 12, 5, 5, 1, 1)
    shots = [
        said(ann.post(table.url("mother:attack", table.ace), sent, follow=True)) for _ in range(3)
    ]
    assert ["for 8 damage" in shots[0], "A miss" in shots[1], "with 0 loaded" in shots[2]] == [
        True
    ] * 3
    ann.post(table.url("mother:reload", gun))
    assert "2/2 loaded" in ann.get(table.ace.get_absolute_url()).text
    assert table.ace.items.get(name="Shotgun Magazine").quantity == 1
    with pytest.raises(Conflict, match="has been used"):
        market.return_purchase(item=gun, by=table.ann)


def test_armor_wears_out_and_an_intellect_roll_mends_it(table, dice):
    vest = outfit(table, table.ace, "equipment", "heavy-ballistic-armor", on=True)
    for _ in range(9):
        dice(12)
        told = hurt(table, 3)
        assert endurance(table.ace) == 3
        health.change_pools(character=table.ace, changes={"endurance": 1}, by=table.ann)
    assert "has broken" in told
    hurt(table, 3)
    assert endurance(table.ace) == 1
    dice(7, 7)
    task = actions.Task("intellect", 15, repairing=vest.pk)
    assert "as good as new" in actions.attempt(character=table.ace, task=task, by=table.ann).text
    assert fresh(table.ace).sheet.kit[vest.pk].uses_left == 9


def test_what_a_destructive_character_has_carried_is_past_repair(table):
    vandal = table.recruit("Vandal", liabilities=["destructive"])
    torch = outfit(table, vandal, "equipment", "welding-torch")
    inventory.give(item=torch, to=table.ace, by=table.gm)
    gear.use_item(item=torch, action="use", by=table.ann)
    assert sheets.repairable(fresh(table.ace)) == []


def test_three_stability_revives_and_clears_both_counts(table, dice):
    assert "destabilized" in hurt(table, 9)
    with pytest.raises(Conflict, match="destabilized"):
        hurt(table, 1)
    dice(2, 1, 2, 1, 2)
    told = [wounds.stabilize(character=table.ace, by=table.ann).text for _ in range(5)]
    assert ("Stability 2, loss 2" in told[3], endurance(table.ace)) == (True, 1)
    hurt(table, 1)
    assert sheets.struggle_of(fresh(table.ace))[:2] == (0, 0)


def test_the_infirm_are_lost_at_three(table, dice):
    frail = table.recruit("Frail", liabilities=["infirm"])
    hurt(table, 4, frail)
    dice(1, 1, 1)
    assert [wounds.stabilize(character=frail, by=table.gm).text for _ in range(3)][-1].endswith(
        "lost."
    )
    for refused in (
        lambda: wounds.stabilize(character=frail, by=table.gm),
        lambda: wounds.recover(character=frail, sides=6, by=table.gm),
    ):
        with pytest.raises(Conflict, match="is lost"):
            refused()


def test_triage_is_for_the_destabilized_and_first_aid_for_the_rest(table, dice):
    table.grant(
        doc := table.recruit("Doc", table.bob, liabilities=["slow", "weak"], assets=["triage"]),
        xp=1,
    )
    hurt(table, 4)
    dice(1, 2, 2, 1, 1)
    wounds.stabilize(character=table.ace, by=table.ann)
    assert "Stability 2, loss 0" in wounds.tend(character=table.ace, helper=doc, by=table.bob).text
    assert "revived" in wounds.tend(character=table.ace, helper=doc, by=table.bob).text
    with pytest.raises(Conflict, match="ally with First-Aid"):
        wounds.tend(character=table.ace, helper=doc, by=table.bob)


def test_the_end_of_a_fight_heals_a_d6_and_the_end_of_a_session_nothing(table, dice):
    outfit(table, table.ace, "equipment", "pheromone-masker", on=True)
    hurt(table, 3)
    table.play()
    assert endurance(table.ace) == 1
    dice(6)
    assert "Masker has worn off" in wounds.recover(character=table.ace, sides=6, by=table.ann).text
    assert (endurance(table.ace), table.ace.items.count()) == (4, 0)


def test_an_adrenaline_boost_is_gone_after_its_eighth_action(table, dice):
    outfit(table, table.ace, "equipment", "adrenaline-boost", on=True)
    dice(*[1] * 16)
    told = [
        actions.attempt(character=table.ace, task=actions.Task("physique", 9), by=table.ann).text
        for _ in range(8)
    ]
    assert ["+ 4 makes" in each for each in told] == [True] * 6 + [False] * 2
    assert ("1 + 1 + 1 makes" in told[7], table.ace.items.count()) == (True, 0)


def test_an_exo_suit_takes_the_hits_and_a_refill_loads_a_turret(table, dice):
    outfit(table, table.ace, "equipment", "exo-suit", on=True)
    assert ("broken" in hurt(table, 30), endurance(table.ace)) == (True, 4)
    turret = outfit(table, table.bolt, "equipment", "auto-turret", on=True)
    dice(*[12] * 6)
    gear.use_item(item=turret, action="volley", by=table.bob)
    assert fresh(table.bolt).sheet.kit[turret.pk].rounds("auto-turret") == 93
    outfit(table, table.bolt, "ammunition", "refill")
    gear.use_item(item=turret, action="reload", by=table.bob)
    assert (
        fresh(table.bolt).sheet.kit[turret.pk].rounds("auto-turret"),
        table.bolt.items.count(),
    ) == (99, 1)


def test_only_mother_can_lift_someone_out_of_the_struggle_by_hand(table, dice):
    hurt(table, 4)
    dice(1)
    wounds.stabilize(character=table.ace, by=table.ann)
    with pytest.raises(Conflict, match="Only Mother"):
        health.change_pools(character=table.ace, changes={"endurance": 1}, by=table.ann)
    health.change_pools(character=table.ace, changes={"endurance": 1}, by=table.gm)
    assert fresh(table.ace).spent == {"endurance": 3}


def test_a_roll_back_knocks_nobody_out(table):
    table.grant(table.ace, xp=24)
    advances.advance(character=table.ace, key="endurance", by=table.ann)
    hurt(table, 4)
    characters.roll_back(revision=table.ace.revisions.get(number=1), reason="No", by=table.gm)
    assert endurance(table.ace) == 1


def test_a_failed_repair_is_set_up_for_another_try(table, dice):
    torch = outfit(table, table.ace, "equipment", "welding-torch")
    ann = browser_of(table.ann)
    gear.use_item(item=torch, action="use", by=table.ann)
    dice(1, 1)
    sent = {"ability": "intellect", "threshold": 15, "repairing": torch.pk}
    page = ann.post(table.url("mother:task", table.ace), sent, follow=True)
    assert f'value="{torch.pk}" selected' in page.text


def test_a_turret_broken_in_a_fight_is_broken_on_the_sheet_until_that_is_undone(table):
    turret = outfit(table, table.ace, "equipment", "light-auto-turret", on=True)
    fight = tracker.prepare(kind=models.Fight, name="The hatch", by=table.gm)
    tracker.make_move(combat=fight, move="start", by=table.gm)
    hit = {"amount": 8, "targets": [fresh(fight).state["last_id"]]}
    tracker.make_move(combat=fight, move="damage", answers=hit, by=table.gm)
    assert (fresh(turret).wear, fresh(turret).equipped) == ({"damage": 8}, False)
    assert (
        "Light Auto-Turret has broken"
        in browser_of(table.ann).get(fight.get_absolute_url(), follow=True).text
    )
    undoing.undo(combat=fight, by=table.gm)
    assert (fresh(turret).wear, fresh(turret).equipped) == ({}, True)


def test_a_masker_that_was_switched_on_is_neither_returned_nor_saved(table, dice):
    masker = outfit(table, table.ace, "equipment", "pheromone-masker", on=True)
    inventory.equip(item=masker, on=False, by=table.ann)
    assert fresh(masker).why_not_returnable(table.ann) == "Pheromone Masker has been used."
    dice(1)
    assert "has worn off" in wounds.recover(character=table.ace, sides=6, by=table.ann).text


def test_a_broken_exo_suit_is_boarded_only_after_a_crewmate_repairs_it(table, dice):
    suit = outfit(table, table.ace, "equipment", "exo-suit", on=True)
    hurt(table, 25)
    with pytest.raises(Conflict, match="Repair it first"):
        inventory.equip(item=suit, on=True, by=table.ann)
    page = browser_of(table.bob)
    url = table.url("mother:task", table.bolt)
    assert "Exo-Suit (Ace)" in page.get(url).text
    dice(7, 7)
    page.post(url, {"ability": "intellect", "threshold": 15, "repairing": suit.pk})
    inventory.equip(item=suit, on=True, by=table.ann)
    assert fresh(table.ace).sheet.kit.exo_suit.endurance_left == 25


def test_a_mechanic_rerolls_the_repair_of_a_door(table, dice):
    table.grant(table.ace, xp=64)
    advances.advance(character=table.ace, key="mechanic", by=table.ann)
    dice(1, 1, 2, 2, 7, 7)
    sent = {"ability": "intellect", "threshold": 15, "mending": "on"}
    answer = browser_of(table.ann).post(table.url("mother:task", table.ace), sent)
    assert "Mechanic: 7 + 7 + 1 makes 15 against 15. Success" in str(said(answer))


def test_the_tracker_forgets_the_shot_when_the_weapon_changes():
    fight = Fight("mother")
    fight.person("Ace", *({"kind": "weapon", "base": key} for key in ("pulse-rifle", "pistol")))
    fight.gm("add-enemies", 1, 1, 1, 1, enemy="civilian")
    fight.gm("start", 20, 1)
    fight.do("Ace", "attack", 1, 1, shot="automatic")
    fight.do("Ace", "attack", 1, 1, arm="2-pistol-0")
    assert fight.items("Ace")["pistol"].wear == {"pistol": 1}
