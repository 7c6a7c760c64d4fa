"""Saved NPCs, notes on people, carousing enemies and the fleet's factions all become contacts.

A released database and a released export hold the same rows here, and must give the same result.
"""

import json

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.crews.models import Member, Role
from campaign.fleet.services import ships
from campaign.games.machinations.services import carousing
from campaign.journal.services import notes
from campaign.sessions.services import evaporation
from campaign.story.services import contacts, introducing
from rules.fleet.ready_made_ships import STOCK
from rules.machinations.sessions.carousing import Outcome
from tests.campaign.archive.moving import FIXTURE, imported, moved
from tests.campaign.archive.pages import broken_pages
from tests.campaign.journal.pages import read
from tests.table import Table, fresh, loot

THROW = {"label": "Influence", "name": "Success", "text": "From Indifferent to Friendly."}
PLAIN = {"role": "", "attitude": 0, "notes": "", "history": [], "is_patron": False, "job": ""}
PLAIN |= {"needs": "", "reward": "", "own_truths": {}, "truth": None, "face_seed": 7}
NPCS = [
    PLAIN | {"name": "Vex", "role": "Fence", "attitude": -2, "notes": "A\nB", "history": [THROW]},
    PLAIN | {"name": "Vex", "face_seed": 8},
    PLAIN
    | {"name": "Ł" * 80, "is_patron": True, "job": "Fetch it.", "needs": "Rope", "reward": "A cut"}
    | {"own_truths": {"3": "She has it."}, "truth": 3},
    PLAIN | {"name": "Once a patron", "job": "Kept, though unticked."},
]
HOOKS = ["Has an enemy in the local noble."] * 2
HOOKS += ["Owes a duel to someone of equal level.", "Is apparently married."]
NOTES = [("person", "Red Sal", False), ("place", "Navy", True)]
FACTIONS = ["Bailiffs", "Bailiffs", "red sal", "Navy"]


def check(campaign, link):
    """`link` was tied to the first saved NPC."""
    everyone = campaign.contacts.kept()
    vex, twin = everyone.filter(note__title="Vex")
    assert (vex.role, vex.standing, vex.note.gm_part, vex.face_seed) == ("Fence", -2, "A\nB", 7)
    assert (vex.throws, twin.face_seed, link.note, vex.jobs.count()) == ([THROW], 8, vex.note, 0)
    job = everyone.get(note__title="Ł" * 80).jobs.get()
    assert (job.note.body, job.needs, job.other_reward) == ("Fetch it.", "Rope", "A cut")
    assert job.twists[job.twist] == "She has it."
    unticked = everyone.get(note__title="Once a patron").jobs.get()
    assert unticked.note.body == "Kept, though unticked."
    assert [str(job), str(unticked)] == ["Untitled job 1", "Untitled job 2"]

    sides = {str(each): each.fleet_names for each in everyone if each.fleet_names}
    assert sides == {"Bailiffs": ["Bailiffs"], "Red Sal": ["red sal"], "Navy (2)": ["Navy"]}
    enemies = ["The noble whom Ace crossed", "The noble whom Ace crossed (2)"]
    enemies.append("The duellist whom Ace crossed")
    hooks = [*campaign.story_hooks.all()][-4:]
    assert [each.enemy and str(each.enemy) for each in hooks] == [*enemies, None]
    assert {(hook.enemy.standing, hook.enemy.note.body) for hook in hooks[:3]} == {
        (-2, "Ace sang.")
    }
    assert {tie.target.character.name for tie in campaign.ties.all()} == {"Ace"}

    player = Member(campaign=campaign, role=Role.PLAYER)
    assert {str(each) for each in everyone.seen_by(player)} == {"Red Sal", *enemies}
    assert not campaign.jobs.seen_by(player).exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_released_database_loses_nothing():
    table = Table()
    session = table.plan()
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    released = [("story", None), ("journal", "0002_reword_link_help")]
    MigrationExecutor(connection).migrate(released)
    executor = MigrationExecutor(connection)
    model = executor.loader.project_state([*executor.loader.applied_migrations]).apps.get_model
    ours = {"campaign_id": table.campaign.pk}
    by = {"author_id": table.ann.pk, "editor_id": table.ann.pk}
    npcs = [
        model("encounters", "Person").objects.create(pk=pk, **ours, **npc)
        for pk, npc in enumerate(NPCS, 41)
    ]
    for kind, title, secret in NOTES:
        note = model("journal", "Note").objects.create(
            kind=kind, title=title, secret=secret, **ours, **by
        )
    link = note.links.create(name="vex", in_gm_part=False, person=npcs[0])
    for faction in FACTIONS:
        design = STOCK["wren"].design.as_json()
        model("starships", "FateShip").objects.create(faction=faction, design=design, **ours)
    for hook in HOOKS:
        result = model("machinations", "CarousingResult").objects.create(
            session_id=session.pk,
            character_id=table.ace.pk,
            lost=1,
            stored_outcome={"story": "sang.", "hook": hook},
            **ours,
        )
        model("machinations", "StoryHook").objects.create(result=result, **ours)
    MigrationExecutor(connection).migrate(latest)

    campaign = table.campaign
    check(campaign, campaign.notes.get(pk=note.pk).links.get(pk=link.pk))
    assert str(campaign.contacts.get(pk=44)) == "Once a patron"
    assert contacts.add(name="Newcomer", by=table.gm).pk > 44
    assert broken_pages(table.gm) == []


def add_rows(file, section, rows):
    """Each is the section's first row with some changes. Return their ids."""
    ids = range(len(file[section]) + 1, len(file[section]) + len(rows) + 1)
    file[section] += [
        file[section][0] | row | {"id": pk} for pk, row in zip(ids, rows, strict=True)
    ]
    return ids


@pytest.mark.slow
def test_a_released_export_loses_nothing(db):
    file = json.loads(FIXTURE.read_bytes())
    file["people"] = [npc | {"id": pk, "world": 1} for pk, npc in enumerate(NPCS, 1)]
    written = [{"kind": kind, "title": title, "secret": secret} for kind, title, secret in NOTES]
    add_rows(file, "notes", written)
    add_rows(file, "starships", [{"faction": each} for each in FACTIONS])
    outcomes = [{"character": 1, "result": {"story": "sang.", "hook": hook}} for hook in HOOKS]
    add_rows(file, "hooks", [{"night": pk} for pk in add_rows(file, "nights", outcomes)])
    gm = imported(file)
    campaign = gm.campaign
    check(campaign, campaign.notes.get(title="Plot").links.get())
    assert campaign.worlds.get(name="Kelax").contacts.count() == 4
    assert moved(gm).campaign.contacts.count() == campaign.contacts.count()


@pytest.mark.slow
def test_an_export_with_the_most_notes_and_the_most_saved_npcs_opens_and_plays_on(db):
    file = json.loads(FIXTURE.read_bytes())
    add_rows(file, "people", [{"name": f"NPC {n}", "is_patron": True} for n in range(499)])
    add_rows(file, "notes", [{"title": f"{n}", "secret": n % 2 == 0} for n in range(1_998)])
    gm = imported(file)
    campaign = gm.campaign
    # The file's notes, one for each NPC, one for each patron's job, and one for the Bailiffs.
    assert campaign.notes.count() == 2_000 + 500 + 499 + 1
    renamed = notes.edit(note=campaign.notes.get(title="NPC 7"), title="Vex", by=gm)
    assert "Vex" in read(gm, renamed.get_absolute_url())


@pytest.fixture
def grudge(table, monkeypatch):
    """The hook of a night out on which Ace insulted a noble."""
    insult = Outcome("was rude.", "Has an enemy in the local noble.", enemy="noble")
    monkeypatch.setattr(carousing, "carouse", lambda *_: [insult])
    table.close(table.play(loot(100), attending=[table.ace]))
    return table.campaign.story_hooks.get(result__character=table.ace)


def test_a_night_out_makes_an_enemy_who_is_appeased_when_the_hook_is_resolved(table, grudge):
    enemy = grudge.enemy
    assert "has a score to settle with" in read(table.ann, table.ace.get_absolute_url())
    assert enemy.get_absolute_url() in read(table.ann, table.url("machinations:carousing"))
    assert (enemy.role, enemy.standing_name) == ("Noble", "Hostile")
    carousing.resolve_hook(hook=grudge, by=table.gm)
    assert fresh(enemy).standing_name == "Indifferent"


def test_closing_again_makes_no_second_enemy_and_spending_it_all_unmakes_them(table, grudge):
    session = grudge.result.session
    aces = table.campaign.contacts.kept().filter(note__title__contains="Ace")
    evaporation.reopen(session=session, by=table.gm)
    table.close(session)
    assert aces.count() == 1
    evaporation.reopen(session=session, by=table.gm)
    table.grant(table.ace, coins=-fresh(table.ace.purse).balance / 100)
    table.close(session)
    assert aces.count() == 0


def test_a_full_journal_does_not_stop_a_ship_from_being_built(table, monkeypatch):
    monkeypatch.setattr(introducing, "MOST_NOTES", 0)
    ship = ships.save(name="Wasp", faction="Pirates", design=STOCK["wren"].design, by=table.gm)
    assert (ship.faction, table.campaign.contacts.count()) == ("Pirates", 0)
