"""An imported campaign is played on, and pays nothing twice."""

import json
from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.archive.services.exporting import export_campaign
from campaign.characters.services import revisions as characters
from campaign.combat.selectors import scenes
from campaign.combat.services import tracker
from campaign.fleet.models import Battle
from campaign.fleet.selectors import scenes as fleet
from campaign.fleet.services import ships
from campaign.ledger.audit import discrepancies
from campaign.market.services import loans
from campaign.sessions import tasks
from campaign.sessions.services import awards, evaporation, reports
from campaign.sessions.services import planning as sessions
from campaign.starships.services import hold
from rules.errors import Conflict, Invalid
from rules.fights import play
from rules.fleet.battle import play as battle_play
from tests.campaign.archive import campaigns
from tests.campaign.archive.moving import SITE_ID, export, imported, moved
from tests.rules.fleet.random_battles import random_answer, random_ship
from tests.table import Table, fresh, gp, loot, purse, xp


@pytest.mark.slow
def test_correcting_paying_closing_and_reopening_post_only_the_difference():
    table = campaigns.machinations()
    before = export(table.gm)
    campaign = (gm := imported(before)).campaign
    ace, bolt = campaign.characters.all()[:2]
    session = campaign.sessions.get(number=2)
    loan = campaign.loans.get()

    reports.correct(session=session, report=reports.Report(add=[loot(200)]), by=gm)
    assert [(purse(each), xp(each)) for each in (ace, bolt)] == [(730, 310), (630, 310)]
    loans.pay(loan=loan, payer=ace, amount=gp(80), by=gm)
    assert fresh(loan).paid == gp(560)

    campaign.funds.all().delete()
    sessions.request_closing(session=session, by=gm)
    tasks.advance(session.pk)
    assert (purse(ace), purse(bolt)) == (0, 0)
    assert bolt.items.filter(name="Zap Gun").count() == 1
    assert campaign.offers.get().stock == 2

    again = moved(gm)
    evaporation.reopen(session=again.campaign.sessions.get(number=2), by=again)
    # The third has never played, and still has its starting cash.
    assert [purse(each) for each in again.campaign.characters.active()] == [650, 580, 750]
    assert not [*discrepancies(campaign), *discrepancies(again.campaign)]
    assert export(table.gm) == before


@pytest.mark.parametrize("game", ["machinations", "nameless"])
def test_editing_a_build_does_not_pay_the_starting_cash_again(game):
    gm = moved((table := Table(game)).gm)
    ace = gm.campaign.characters.first()
    field, value = ("race", "Lump") if game == "machinations" else ("picks", [{"key": "unlucky"}])
    characters.revise(character=ace, build=ace.build | {field: value}, by=gm)
    assert (ace.revisions.count(), purse(ace)) == (2, purse(table.ace))


def test_xp_that_was_paid_at_once_stays_with_whoever_earned_it():
    gm = moved((table := campaigns.mother()).gm)
    ace, bolt = gm.campaign.characters.all()
    award = {"kind": "xp", "amount": 7, "characters": [ace.pk]}
    awards.log_award(session=gm.campaign.sessions.in_play().get(), award=award, by=gm)
    assert (xp(ace), xp(bolt)) == (xp(table.ace) + 7, xp(table.bolt))


def test_the_kept_dice_of_a_night_out_are_not_rolled_again():
    table = Table()
    table.close(table.play(loot(100)))
    campaign = moved(table.gm).campaign
    [thrown] = [faces for name, faces in fresh(table.ace).rolls.items() if "carousing" in name]
    name = f"session {campaign.sessions.get().pk} carousing 1d{2**31}"
    assert campaign.characters.first().rolls[name] == thrown


@pytest.mark.parametrize(("hours", "is_kept"), [(-1, False), (1, True)])
def test_a_deadline_that_has_passed_is_lifted_so_that_nothing_evaporates(hours, is_kept):
    table = Table()
    table.play(loot(100))
    table.campaign.sessions.update(deadline=timezone.now() + timedelta(hours=hours))
    campaign = imported(export(table.gm)).campaign
    assert bool(campaign.sessions.get().deadline) == is_kept
    assert not campaign.sessions.due().exists()


def choose(chance, moves):
    moves = [each for each in moves if each.key not in ("finish", "concede")]
    [move] = chance.choices(moves, [1 + 5 * each.urgent for each in moves])
    return {"move": move.key, "answers": {a.name: random_answer(chance, a) for a in move.asks}}


def fight_on(gm, chance):
    scene = scenes.scene_of(fight := gm.campaign.fights.get(), gm)
    for who in scene.acting[:1]:
        with suppress(Conflict, Invalid):
            tracker.make_move(
                combat=fight,
                actor_id=who.id,
                by=gm,
                **choose(chance, [*play.own_moves(scene, who)]),
            )


def battle_on(gm, chance):
    if waiting := battle_play.decision(fleet.scene_of(battle := gm.campaign.battles.get(), gm)):
        tracker.make_move(
            combat=battle, actor_id=waiting.ship.id, by=gm, **choose(chance, waiting.moves)
        )


def play_side_by_side(gm, step, seeded, rounds):
    """A copy that makes the same moves with the same dice ends up the same."""
    for seed in range(rounds):
        results = []
        for each in (moved(gm), gm):
            chance = seeded(seed)
            lines = each.campaign.lines.count()
            for _ in range(6):
                step(each, chance)
            results.append(file := export_campaign(by=each))
            assert SITE_ID.findall(json.dumps(file)) == []
            assert seed or len(file["lines"]) > lines
        for name in ("fights", "battles", "starships", "characters", "items", "accounts"):
            assert results[0][name] == results[1][name]


@pytest.mark.parametrize("make", campaigns.EVERY_GAME)
@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_a_fight_goes_on_as_it_would_have(make, seeded):
    seeded(0)
    play_side_by_side(make().gm, fight_on, seeded, rounds=3)


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_a_battle_goes_on_as_it_would_have(seeded):
    gm = Table().gm
    chance = seeded(3)
    battle = tracker.prepare(kind=Battle, name="Melee", by=gm)
    for at in range(3):
        vessel = random_ship(chance, at)
        ship = ships.save(name=vessel.name, faction=vessel.faction, design=vessel.design, by=gm)
        tracker.make_move(
            combat=battle, move="add-ship", answers={"vessel": ship.pk, "zone": "A1"}, by=gm
        )
    tracker.make_move(combat=battle, move="start", by=gm)
    play_side_by_side(gm, battle_on, seeded, rounds=10)


@pytest.mark.slow
def test_old_fights_and_battles_may_mention_what_has_been_deleted():
    table = campaigns.machinations()
    gm = table.gm
    campaign = table.campaign
    tracker.make_move(combat=campaign.fights.get(), move="finish", by=gm)
    tracker.make_move(combat=campaign.battles.get(), move="finish", by=gm)
    hold.empty(ship=campaign.ships.get(), to=None, by=gm)
    loans.repossess(loan=campaign.loans.get(), by=gm)
    campaign.starships.all().delete()
    state = moved(gm).campaign.battles.get().state
    assert [ship["id"] for ship in state["ships"]] == [9_000_000_000_001, 9_000_000_000_002]
