"""Ties, and the map that draws them."""

from itertools import combinations
from random import Random

import pytest

from campaign.galaxy.services import charting
from campaign.journal.services import notes
from campaign.story.map_layout import NEAREST, lay_out
from campaign.story.models.ties import key_of
from campaign.story.selectors import relationship_map
from campaign.story.selectors.relationship_map import map_for
from campaign.story.services import arranging, contacts, jobs, ties
from tests.campaign.journal.pages import read
from tests.tab import Tab
from tests.table import browser_of


@pytest.fixture
def vex(table):
    vex = contacts.add(name="Vex", by=table.gm)
    for each in (table.ace, table.bolt):
        ties.add(source=vex, target=each, label="trusts", by=table.gm)
    return vex


def places(member):
    return {node.thing.name: (node.x, node.y) for node in map_for(member).nodes}


def test_a_tie_is_added_from_any_kind_of_page_and_shows_at_both_ends(table, vex):
    world = charting.create_sector(
        name="R", seed="1", quadrant=True, is_sample=True, by=table.gm
    ).worlds.first()
    job = jobs.add(title="Steal it", by=table.gm)
    for thing in (world, job, table.ace):
        url = f"{table.url('new-tie')}?on={key_of(thing)}"
        assert url in read(table.gm, thing.get_absolute_url())
        tab = Tab(table.gm, url)
        assert "two different ends" in tab.press(
            "Add the tie", {"label": "worries", "target": key_of(thing)}
        )
        tab.press("Add the tie", {"target": key_of(vex)})
        assert tab.url == f"{thing.get_absolute_url()}#ties"
        assert "<b>worries</b>" in tab.text
    assert read(table.gm, vex.get_absolute_url()).count("<b>worries</b>") == 3
    world.delete()
    notes.delete(note=job.note, by=table.gm)
    assert sorted(places(table.gm)) == ["Ace", "Bolt", "Vex"]


def test_a_tie_is_made_once_and_an_old_tab_does_not_publish_it(table, vex):
    sent = {"source": key_of(vex), "target": key_of(table.ace), "label": "Trusts"}
    assert "already have" in Tab(table.gm, table.url("new-tie")).press("Add the tie", sent)
    tie = table.campaign.ties.first()
    tab = Tab(table.gm, table.url("edit-tie", tie))
    ties.edit(tie=tie, is_secret=True, by=table.gm)
    tab.press("Save", {"label": "doubts"})
    tie.refresh_from_db()
    assert (tie.label, tie.is_secret) == ("doubts", True)
    Tab(table.gm, table.url("edit-tie", tie)).press("Cut the tie")
    assert table.campaign.ties.count() == 1


def test_a_faction_and_an_open_jobs_patron_are_drawn_without_a_tie(table):
    guild = contacts.add(name="Guild", kind="faction", by=table.gm)
    contacts.describe(contact=contacts.add(name="Vex", by=table.gm), faction=guild, by=table.gm)
    jobs.add(title="Steal it", patron=guild, by=table.gm)
    jobs.add(title="Hide it", patron=guild, secret=True, by=table.gm)
    lines = [(line.source.name, line.label, line.target.name) for line in map_for(table.ann).drawn]
    assert lines == [("Vex", "belongs to", "Guild"), ("Guild", "offers", "Steal it")]


def test_dragging_one_thing_moves_nothing_else_for_the_gm_or_the_players(table, vex):
    spy = contacts.add(name="Spy", secret=True, by=table.gm)
    ties.add(source=spy, target=vex, label="watches", by=table.gm)
    before = places(table.gm)
    sent = {"key": key_of(vex), "x": 900, "y": -40}
    assert browser_of(table.gm).post(table.url("place-on-map"), sent).status_code == 204
    after = before | {"Vex": (900, -40)}
    assert places(table.gm) == after
    assert places(table.ann) | {"Spy": before["Spy"]} == after
    arranging.reset(by=table.gm)
    assert places(table.gm) == before


def test_a_place_that_came_from_secret_ties_is_forgotten_when_players_see_the_thing(table, vex):
    def place_after_being_secretly_tied_to(friend):
        gm = table.gm
        spy = contacts.add(name="Spy", by=gm)
        ties.add(source=spy, target=friend, label="pays", is_secret=True, by=gm)
        arranging.move(key=key_of(vex), x=0, y=0, by=gm)
        ties.add(source=spy, target=vex, label="knows", by=gm)
        found = places(table.ann)["Spy"]
        spy.note.delete()
        return found

    assert len({place_after_being_secretly_tied_to(each) for each in (table.ace, table.bolt)}) == 1


def test_a_full_map_draws_the_most_tied_and_lists_the_rest(table, vex, monkeypatch):
    monkeypatch.setattr(relationship_map, "MOST_DRAWN", 2)
    assert sorted(places(table.ann)) == ["Ace", "Vex"]
    assert "room for 1 of the 2 ties" in read(table.ann, table.url("relationship-map"))
    ties.add(source=table.ace, target=table.bolt, label="spies on", is_secret=True, by=table.gm)
    as_a_list = table.url("relationship-map") + "?whole-lists"
    for page in (read(table.ann, as_a_list), read(table.gm, f"{as_a_list}&players")):
        assert page.count("<b>trusts</b>") == 2
        assert "spies on" not in page
    assert "<b>spies on</b>" in read(table.gm, as_a_list)


@pytest.mark.parametrize(("nodes", "edges"), [(2, 1), (9, 12), (30, 20), (40, 90)])
def test_a_layout_leaves_room_around_every_node_and_moves_no_fixed_one(nodes, edges):
    random = Random(nodes)
    graph = [tuple(map(str, random.sample(range(nodes), 2))) for _ in range(edges)]
    first = lay_out(graph, {})
    grown = lay_out([*graph, *((f"new {node}", node) for node in first)], first)
    assert (len(grown), first.items() <= grown.items()) == (2 * len(first), True)
    assert min(abs(a - b) for a, b in combinations(grown.values(), 2)) > NEAREST - 2  # Rounding


def test_a_ring_is_laid_out_with_each_nodes_neighbours_nearest():
    found = lay_out([(str(n), str((n + 1) % 8)) for n in range(8)], {})
    for n in range(8):
        nearest = sorted(found, key=lambda node: abs(found[node] - found[str(n)]))
        assert {*nearest[1:3]} == {str((n - 1) % 8), str((n + 1) % 8)}
