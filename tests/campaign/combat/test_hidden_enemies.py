"""The ids that players can read in a fight tell them nothing of hidden enemies."""

from campaign.combat.services import tracker
from tests.campaign.combat.moves import id_of, runner
from tests.table import api_of, fresh


def ids_seen(table, fight):
    rows = api_of(table.ann).get(f"/api/v1/fights/{fight.pk}/").json()["combatants"]
    return {each["name"]: each["id"] for each in rows}


def ambush(table):
    """Two thugs are added hidden, and the second of three more is hidden before the start."""
    do = runner(table)
    do(None, "add-enemies", block="security-guard", name="Thug", count=2, hidden=True)
    do(None, "add-enemies", block="security-guard", name="Thug", count=3)
    do("Thug 4", "hide")
    do(None, "start", 20, 15, 10, 5)
    return do


def test_enemies_ids_do_not_follow_from_who_joined_before(table):
    seen = []
    for _ in range(2):
        do = ambush(table)
        ids = ids_seen(table, do.fight)
        seen.append((ids["Thug 1"], ids["Thug 2"] - ids["Thug 1"]))
        tracker.delete(combat=do.fight, by=table.gm)
    assert seen[0] != seen[1]
    assert {gap for _, gap in seen} != {2}


def test_a_latecomers_id_does_not_count_the_enemies(table):
    do = ambush(table)
    do(None, "add-crew", 1, characters=[table.recruit("Cog").pk])
    assert ids_seen(table, do.fight)["Cog"] == 3


def test_an_enemy_keeps_its_id_when_it_is_renamed_or_revealed(table):
    do = runner(table)
    do(None, "add-enemies", block="security-guard", name="Thug", count=2, hidden=True)
    second = id_of(do.fight, "Thug 2")
    do(None, "start", 20, 15, 10)
    do(second, "reveal")
    assert ids_seen(table, do.fight)["Thug"] == second


def test_a_fight_that_was_stored_with_enemies_numbered_in_order_plays_on(table):
    do = runner(table)
    do(None, "add-enemies", block="security-guard", name="Guard")
    fight = fresh(do.fight)
    fight.state["combatants"][2] |= {"id": 3, "group": 3}
    fight.state["last_id"] = 3
    fight.save()
    do(None, "add-crew", characters=[table.recruit("Cog").pk])
    do(None, "start", 20, 15, 10, 5)
    assert ids_seen(table, do.fight) == {"Ace": 1, "Bolt": 2, "Guard": 3, "Cog": 4}
