"""Fights as the first release stored them are upgraded once, by a migration or by an import."""

from importlib import import_module

import pytest
from django.apps import apps

from campaign.characters.services import health
from campaign.combat.selectors import scenes
from campaign.combat.services import undoing
from campaign.sessions.services import departures
from rules.fights import play
from tests.campaign.archive.moving import export, imported
from tests.campaign.combat.moves import ACE, BOLT, runner
from tests.table import Table, browser_of, fresh, said

MIGRATION = import_module("campaign.combat.migrations.0005_upgrade_stored_fights")


def by_migration(gm):
    MIGRATION.upgrade_fights(apps, None)
    return fresh(gm)


def by_import(gm):
    return imported(export(gm))


@pytest.fixture(params=[by_migration, by_import])
def upgrade(request, db):
    """A function that takes the GM's seat, and returns the GM's seat in the upgraded campaign."""
    return request.param


def change_ace(fight, **fields):
    fight = fresh(fight)
    fight.state["combatants"][0] |= fields
    fight.save()


def ace_of(gm):
    return gm.campaign.characters.get(name="Ace")


def scene_of(gm):
    return scenes.scene_of(gm.campaign.fights.get(), gm)


def test_a_companion_with_no_tag_is_not_offered_again(upgrade):
    table = Table()
    table.recruit("Doc", **{"class": "scholar", "class_save": "logic", "hit_rolls": [6]},
                  skills={"robotic-companion": 1})  # fmt: skip
    do = runner(table)
    do(None, "add-companions")
    fight = fresh(do.fight)
    del fight.state["combatants"][-1]["stats"]["tag"]
    fight.save()
    assert "add-companions" in [move.key for move in play.moves(scene_of(table.gm), None)]
    gm = upgrade(table.gm)
    assert "add-companions" not in [move.key for move in play.moves(scene_of(gm), None)]


def stable_in_the_fight_alone(table):
    """Ace is at -3, and the last step has made Ace stable."""
    do = runner(table)
    do(None, "start", 1, 20)
    do(None, "damage", amount=11, targets=[ACE])
    do(BOLT, "other")
    change_ace(do.fight, conditions={"stable": 1})
    return do


def test_whoever_is_stable_in_the_fight_becomes_so_on_the_sheet(upgrade):
    table = Table()
    stable_in_the_fight_alone(table)
    gm = upgrade(table.gm)
    assert ace_of(gm).spent == {"hit-points": 11, "stable": 1}
    assert "Dying:" not in said(browser_of(gm).get(ace_of(gm).get_absolute_url()))
    scene = scene_of(gm)
    assert (scene[ACE].conditions, scene.is_dying(scene[ACE])) == ({}, False)


def test_undoing_the_step_that_made_them_stable_reaches_the_sheet(table):
    do = stable_in_the_fight_alone(table)
    gm = by_migration(table.gm)
    undoing.undo(combat=do.fight, by=gm)
    assert ace_of(gm).spent == {"hit-points": 11}


def test_a_death_that_only_the_fight_knows_of_reaches_the_sheet(upgrade):
    table = Table("nameless")
    do = runner(table)
    do(None, "start")
    change_ace(do.fight, out="dead")
    gm = upgrade(table.gm)
    assert health.is_dead(ace_of(gm))
    scene = scene_of(gm)
    assert (scene[ACE].out, scene.fate(scene[ACE])) == ("", "dead")


def test_a_recorded_death_is_left_as_it_is(upgrade):
    table = Table("nameless")
    do = runner(table)
    do(None, "start")
    departures.record_departure(character=table.ace, status="dead", by=table.gm)
    do(BOLT, "other")
    assert ace_of(upgrade(table.gm)).spent == {}
