"""Nothing that a player receives depends on what only the GM knows."""

from datetime import timedelta

import pytest

from campaign.characters.services import biography
from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.galaxy.services import charting as galaxy
from campaign.games.machinations.services import bestiary
from campaign.journal.services.notes import delete, edit, undelete, write
from campaign.market.models import Market
from campaign.story.services import contacts
from rules.machinations.enemies.designs import Design
from tests.campaign.addresses import API, SECRET
from tests.campaign.journal.pages import links, read, search, tab, titles
from tests.table import api_of, browser_of, fresh


def hide_the_marker_everywhere(table, note, world):
    gm = table.gm
    edit(note=note, gm_part=f"{SECRET} [[Bolt]]", by=gm)
    body = f"[[Bolt]] [[{note}]] {SECRET}"
    write(title="Zed", body=body, secret=True, session=note.session, by=gm)
    write(title=SECRET, kind="job", secret=True, by=gm)
    galaxy.edit(world=world, changes={"description": SECRET}, by=gm)
    biography.write(character=table.ace, biography="", notes=SECRET, version=0, by=table.ann)
    contacts.describe(contact=contacts.add(name="Mole", secret=True, by=gm), role=SECRET, by=gm)
    tracker.prepare(kind=Fight, name=SECRET, by=gm)
    bestiary.save(plan=Design(kind="goon", name="Lurker", notes=[SECRET]), by=gm)
    table.campaign.homebrew.create(name=SECRET, price=1, shelf="Back room")
    Market.objects.create(campaign=table.campaign, hidden=["Back room"])


def test_secrets_change_nothing_that_a_player_receives(table, world):
    note = write(title="Log", body="[[Zed]] [[Kess]]", session=table.open(), by=table.ann)
    table.campaign.notes.update(edited_at=note.edited_at - timedelta(days=3))
    pages = [table.url(name) for name in ("journal", "activity")]
    pages += [table.url(name, note) for name in ("note", "edit-note")]
    pages += [table.bolt.get_absolute_url(), f"{table.url('new-note')}?title=Zed"]
    api = api_of(table.bob)
    home = f"{API}campaigns/{table.campaign.pk}/"

    def everything():
        yield from (read(table.bob, url) for url in pages)
        yield from (api.get(url).json() for url in (f"{home}notes/", f"{API}notes/{note.pk}/"))
        for query in (SECRET, "zed", "kess", "log", "lurker", "bolt"):
            yield search(table.bob, query), read(table.bob, table.url("search"), q=query)

    before = [*everything()]
    hide_the_marker_everywhere(table, note, world)
    assert [*everything()] == before
    assert {key: group["count"] for key, group in search(table.gm, SECRET).items()} == {
        **{"notes": 3, "characters": 1, "worlds": 1, "people": 1},
        **{"fights": 1, "bestiary": 1, "wares": 1},
    }
    assert titles(table.ann, SECRET) == {"characters": [table.ace.name]}


def test_a_link_to_a_secret_is_a_link_to_nothing_until_it_is_out(table, world):
    zed = write(title="Zed", secret=True, by=table.gm)
    note = write(title="Log", body="[[Zed]] [[Kess]]", by=table.ann)
    new = table.url("new-note")
    real = {"Zed": zed.get_absolute_url(), "Kess": world.get_absolute_url()}
    assert links(table.ann, note) == {"Zed": f"{new}?title=Zed", "Kess": f"{new}?title=Kess"}
    assert links(table.gm, note) == real

    edit(note=zed, title="Zed the Traitor", secret=False, by=table.gm)
    galaxy.reveal(world=world, by=table.gm)
    assert links(table.ann, note) == real


def test_a_revealed_worlds_hook_is_found_only_by_the_gm(table, world):
    galaxy.reveal(world=world, by=table.gm)
    assert titles(table.ann, "kess")["worlds"] == titles(table.gm, "moon egg")["worlds"] == ["Kess"]
    assert "worlds" not in titles(table.ann, "moon egg")


def test_a_player_can_take_a_secret_notes_title(table):
    secret = write(title="Zed", secret=True, by=table.gm)
    note = write(title="Log", body="[[Zed]]", by=table.ann)
    public = write(title="Zed", by=table.ann)
    edit(note=public, title="Zeddy", by=table.ann)
    assert links(table.ann, note) == {"Zed": public.get_absolute_url()}
    assert fresh(secret).title == "Zed"


def test_a_players_edit_neither_notices_nor_touches_the_gms_part(table):
    note = write(title="Vex", by=table.ann)
    save = tab(table.ann, table, note)
    edit(note=note, gm_part=f"{SECRET} [[Ace]]", by=table.gm)
    assert save(body="Kind.", gm_part="", secret="on").status_code == 302
    note = fresh(note)
    assert (note.body, note.gm_part, note.secret) == ("Kind.", f"{SECRET} [[Ace]]", False)
    assert "Vex" in read(table.gm, table.ace.get_absolute_url())

    conflict = save(body="Cruel.")
    assert "Kind." in conflict.text
    assert SECRET not in conflict.text


def test_a_players_deletion_leaves_the_gms_part_with_the_gm(table):
    note = write(title="Vex", by=table.ann)
    edit(note=note, gm_part=SECRET, by=table.gm)
    delete(note=note, by=table.ann)
    assert browser_of(table.ann).get(note.get_absolute_url()).status_code == 404
    undelete(note=note, by=table.gm)
    assert SECRET in read(table.gm, note.get_absolute_url())


@pytest.mark.parametrize("route", ["note", "edit-note", "delete-note"])
def test_a_secret_note_is_not_found(table, route):
    note = write(title=SECRET, secret=True, by=table.gm)
    browser = browser_of(table.ann)
    page = browser.post(table.url(route, note), {"title": "X", "kind": "job", "body": "X"})
    assert page.status_code == 404
    assert SECRET not in page.text
    assert fresh(note).title == SECRET
