"""Clocks: who sees them, and when they tick."""

import re

import pytest
from django.core.exceptions import PermissionDenied

from campaign.journal.services import merging, notes
from campaign.plot.services import clocks
from campaign.sessions.services import evaporation
from campaign.story.services import contacts, jobs
from tests.campaign.addresses import API
from tests.campaign.plot.happenings import week
from tests.tab import Tab
from tests.table import Table, api_of, browser_of, fresh


def ticking(table, **more):
    return clocks.add(name="The tide", segments=4, per_shore_leave=3, by=table.gm, **more)


def test_a_clock_ticks_once_for_a_shore_leave_however_often_that_closes(table):
    clock = ticking(table)
    session = table.play()
    assert fresh(clock).filled == 0
    table.close(session)
    evaporation.reopen(session=session, by=table.gm)
    table.close(session)
    assert fresh(clock).filled == 3
    week(table)
    assert fresh(clock).filled == 4


@pytest.mark.parametrize("game", ["nameless", "mother"])
def test_with_no_shore_leave_a_clock_ticks_as_a_session_pays_out(db, game):
    table = Table(game)
    clock = ticking(table)
    table.play()
    assert fresh(clock).filled == 3


@pytest.mark.parametrize("switch", [False, None])
def test_without_the_house_rule_nothing_ticks_or_is_proposed(table, switch):
    type(table.campaign).objects.update(has_downtime=switch)
    clock = ticking(table)
    clocks.add(name="Done", segments=2, filled=2, by=table.gm)
    assert week(table) == []
    assert fresh(clock).filled == 0


def test_the_clock_of_a_closed_job_stands_still(table):
    clock = ticking(table, note=jobs.add(title="Errand", state="done", by=table.gm).note)
    week(table)
    assert fresh(clock).filled == 0


def test_a_gm_starts_one_from_its_owners_page_and_ticks_it_there(table):
    guild = contacts.add(name="Guild", kind="faction", by=table.gm)
    tab = Tab(table.gm, f"{table.url('new-clock')}?owner=note-{guild.note_id}")
    assert "only 4 segments" in tab.press("Start it", {"name": "Coup", "segments": 4, "filled": 5})
    tab.press("Start it", {"filled": 1})
    assert tab.url == guild.get_absolute_url()
    tab.client.post(table.url("tick-clock", table.campaign.clocks.get()))
    page = browser_of(table.ann).get(guild.get_absolute_url()).text
    assert "2 of 4 segments filled" in page
    assert "Tick: Coup" not in page
    for name in ("briefing", "screen", "clocks"):
        assert "Tick: Coup" in browser_of(table.gm).get(table.url(name)).text


def test_an_old_edit_page_keeps_the_ticks_made_since(table):
    clock = ticking(table)
    tab = Tab(table.gm, table.url("edit-clock", clock))
    clocks.advance(clock=clock, steps=2, by=table.gm)
    tab.press("Save", {"name": "The flood"})
    assert (fresh(clock).name, fresh(clock).filled) == ("The flood", 2)


def test_a_clock_is_as_secret_as_its_owner_and_follows_it_into_a_merge(table):
    known = contacts.add(name="Guild", by=table.gm)
    hidden = contacts.add(name="Guild", secret=True, by=table.gm)
    clock = ticking(table, note=hidden.note)
    player = api_of(table.ann)
    assert player.get(f"{API}clocks/{clock.pk}/").status_code == 404
    assert "tide" not in browser_of(table.ann).get(table.url("clocks")).text
    assert not player.get(f"{API}campaigns/{table.campaign.pk}/clocks/").json()["results"]
    merging.merge(secret=hidden.note, by=table.gm)
    assert player.get(f"{API}clocks/{clock.pk}/").json()["note"] == known.note_id
    notes.delete(note=known.note, by=table.gm)
    assert player.get(f"{API}clocks/{clock.pk}/").status_code == 404


def test_the_api_starts_changes_and_deletes_one(table):
    gm = api_of(table.gm)
    address = f"{API}campaigns/{table.campaign.pk}/clocks/"
    assert gm.post(address, {"name": "Coup", "segments": 4, "filled": 5}).status_code == 400
    made = gm.post(address, {"name": "Coup", "segments": 8, "filled": 6, "secret": True}).json()
    one = f"{API}clocks/{made['id']}/"
    assert gm.patch(one, {"segments": 4}).json() == made | {"segments": 4, "filled": 4}
    assert gm.delete(one).status_code == 204
    assert gm.get(address).json()["results"] == []


def test_a_player_starts_only_a_project_of_their_own(table):
    assert clocks.add(name="A still", segments=4, character=table.ace, by=table.ann).is_public
    with pytest.raises(PermissionDenied):
        clocks.add(name="A still", segments=4, character=table.bolt, by=table.ann)


def test_of_many_clocks_a_card_shows_those_nearest_to_full_and_the_page_the_newest(table):
    for n in range(10, 50):
        filled = 7 if n in (12, 47) else 0
        clocks.add(name=f"Plot {n}", segments=8, filled=filled, by=table.gm)
    gm = browser_of(table.gm)

    def listed(url):
        return [int(n) for n in re.findall(r"<b>Plot (\d+)</b>", gm.get(url).text)]

    for name in ("briefing", "screen"):
        assert listed(table.url(name)) == [10, 11, 12, 13, 14, 47]
        assert "And 34 more" in gm.get(table.url(name)).text
    assert listed(table.url("clocks")) == [*range(49, 37, -1)]
    assert len(listed(table.campaign.clocks.first().get_absolute_url())) == 40
