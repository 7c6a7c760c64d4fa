"""A contact's stat block, and adding them to a fight."""

import pytest

from campaign.combat.models import Fight
from campaign.combat.selectors.board import FightBoard
from campaign.combat.selectors.scenes import scene_of
from campaign.combat.services import tracker, undoing
from campaign.games.machinations.services import bestiary
from campaign.pictures.faces import face_of
from campaign.story.selectors import appearances
from campaign.story.selectors.stat_blocks import summary_of
from campaign.story.services import contacts, stat_blocks
from rules.errors import Conflict
from rules.machinations.enemies.designs import Design
from tests.campaign.archive.moving import moved, offset_ids
from tests.tab import Tab
from tests.table import Table, browser_of, fresh, said


@pytest.fixture
def vex(table):
    vex = contacts.add(name="Vex", by=table.gm)
    stat_blocks.save(contact=vex, stat_block={"block": "grun-hound"}, by=table.gm)
    return vex


def enemies(fight):
    return [each for each in fresh(fight).state["combatants"] if not each["character"]]


def running(table):
    fight = tracker.prepare(kind=Fight, name="Brawl", by=table.gm)
    tracker.make_move(combat=fight, move="start", by=table.gm)
    return fight


@pytest.mark.parametrize(
    ("game", "typed", "shown"),
    [
        ("machinations", {"block": "grun-hound"}, "Grun Hound"),
        ("nameless", {"power": 17}, "Power 17"),
        ("mother", {"enemy": "civilian"}, "Civilian"),
    ],
)
def test_a_person_joins_a_fight_once_under_their_own_name_and_face(db, game, typed, shown):
    table = Table(game)
    vex = contacts.add(name="Vex", by=table.gm)
    fight = running(table)
    tab = Tab(table.gm, table.url("stat-block", vex))
    tab.press("Save", typed)
    assert shown in tab.text
    old_tab = Tab(table.gm, vex.get_absolute_url())
    assert "Vex has joined Brawl" in tab.press("Add to a fight")
    assert "already in Brawl" in old_tab.press("Add to a fight")
    assert [(each["name"], each["hostile"]) for each in enemies(fight)] == [("Vex", True)]
    assert face_of(vex).url in browser_of(table.ann).get(table.url("table")).text
    assert [each.fight for each in appearances.of(vex, table.ann)] == [fight]


def test_a_faction_sends_as_many_as_are_asked_for_into_a_new_fight(table):
    guild = contacts.add(name="Guild", kind="faction", by=table.gm)
    stat_blocks.save(contact=guild, stat_block={"block": "grun-hound"}, by=table.gm)
    running(table)
    Tab(table.gm, guild.get_absolute_url()).press("Add to a fight", {"fight": "new", "count": 2})
    fight = table.campaign.fights.prepared().get()
    stat_blocks.add_to_fight(contact=guild, fight=fight, by=table.gm)
    assert [each["name"] for each in enemies(fight)] == ["Guild 1", "Guild 2", "Guild 3"]
    assert guild.appearances.count() == 1


def test_players_learn_of_no_appearance_that_is_hidden_disguised_or_undone(table, vex):
    fight = running(table)
    stat_blocks.add_to_fight(contact=vex, hidden=True, by=table.gm)
    [who] = enemies(fight)

    def is_known_after(move, **changes):
        tracker.make_move(combat=fight, move=move, actor_id=who["id"], answers=changes, by=table.gm)
        board = FightBoard(fresh(fight), scene_of(fresh(fight), table.ann))
        has_face = face_of(vex) in [row.face for row in board.rows]
        assert has_face == bool(appearances.of(vex, table.ann))
        return has_face

    assert (len(appearances.of(vex, table.gm)), appearances.of(vex, table.ann)) == (1, [])
    assert not is_known_after("set", name="A masked figure")
    assert not is_known_after("reveal")
    assert is_known_after("set", name="Vex")
    for _ in range(4):
        undoing.undo(combat=fight, by=table.gm)
    assert appearances.of(vex, table.gm) == []
    stat_blocks.add_to_fight(contact=vex, by=table.gm)
    assert len(appearances.of(vex, table.ann)) == 1


def test_a_fight_that_has_ended_takes_nobody(table, vex):
    fight = running(table)
    tab = Tab(table.gm, vex.get_absolute_url())
    tracker.make_move(combat=fight, move="finish", by=table.gm)
    assert "That fight is over" in tab.press("Add to a fight")
    assert table.campaign.fights.count() == 1


def test_an_enemy_of_the_gms_own_is_followed_through_an_export_and_its_deletion(db):
    offset_ids()
    table = Table()
    vex = contacts.add(name="Vex", by=table.gm)
    own = bestiary.save(plan=Design(kind="goon", name="Lurker"), by=table.gm)
    stat_blocks.save(contact=vex, stat_block={"block": own.key.upper()}, by=table.gm)
    campaign = moved(table.gm).campaign
    summary = summary_of(campaign, campaign.contacts.get().stat_block)
    assert summary.stats["block"]["name"] == "Lurker"

    own.delete()
    assert "no longer in the bestiary" in said(browser_of(table.gm).get(vex.get_absolute_url()))
    with pytest.raises(Conflict, match="no stat block"):
        stat_blocks.add_to_fight(contact=vex, by=table.gm)
    campaign = moved(table.gm).campaign
    assert summary_of(campaign, campaign.contacts.get().stat_block) is None
