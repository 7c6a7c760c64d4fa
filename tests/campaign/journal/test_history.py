"""Versions, locks and the bin."""

import re

import pytest
from django.core.exceptions import PermissionDenied

from campaign.journal.differences import differences
from campaign.journal.models import Note
from campaign.journal.services import notes, revisions
from campaign.journal.services.notes import delete, edit, restore, write
from rules.errors import Conflict, Invalid
from tests.campaign.addresses import API, SECRET
from tests.campaign.journal.pages import links, read, tab, titles
from tests.tab import Tab
from tests.table import api_of, browser_of, fresh


def listed(member, note):
    return api_of(member).get(f"{API}notes/{note.pk}/revisions/").json()


def bodies(member, note):
    return [each["body"] for each in listed(member, note)["results"]]


def from_an_older_database(table, **fields):
    return table.campaign.notes.create(title="Old", author=table.gm, editor=table.gm, **fields)


def test_history_says_who_changed_which_words_and_a_version_can_be_restored(table):
    note = write(title="Vex", body="Vex owes us money.", by=table.gm)
    edit(note=note, title="Vexa", body="Vex owes us nothing.", by=table.ann)
    edit(note=note, body="Vex owes us nothing.", by=table.bob)
    rows = listed(table.bob, note)["results"]
    assert [each["editor"] for each in rows] == [str(table.ann), str(table.gm)]
    page = read(table.bob, table.url("note-history", note))
    assert "Vex owes us <del>money</del><ins>nothing</ins>." in page
    assert "Renamed from “Vex” to “Vexa”." in page

    old = Tab(table.bob, f"{note.get_absolute_url()}history/{rows[1]['key']}/")
    assert "Restored" in old.press("Restore this version")
    assert fresh(note).title == "Vex"
    assert bodies(table.bob, note) == [f"Vex owes us {it}." for it in ("money", "nothing", "money")]


def test_an_old_tab_restores_nothing_over_a_newer_text(table):
    note = write(title="Vex", body="One", by=table.gm)
    edit(note=note, body="Two", by=table.gm)
    old = Tab(table.bob, f"{note.get_absolute_url()}history/first/")
    edit(note=note, body="Three", by=table.gm)
    assert "changed after you opened it" in old.press("Restore this version")
    assert fresh(note).body == "Three"


def test_the_text_of_an_older_note_survives_its_first_edit(table):
    note = from_an_older_database(table, body="Precious.", gm_part=SECRET)
    assert bodies(table.ann, note) == ["Precious."]
    edit(note=note, body="lol", by=table.ann)
    assert bodies(table.ann, note) == ["lol", "Precious."]


@pytest.mark.parametrize("is_older", [False, True])
def test_secret_edits_change_nothing_in_a_players_history(table, monkeypatch, is_older):
    monkeypatch.setattr(revisions, "MOST_EACH", 2)
    note = from_an_older_database(table) if is_older else write(title="Vex", by=table.gm)
    pages = [table.url("note-history", note), f"{note.get_absolute_url()}history/first/"]

    def everything():
        return listed(table.ann, note), [read(table.ann, url) for url in pages]

    before = everything()
    for number in range(4):
        edit(note=note, gm_part=f"{SECRET} {number}", by=table.gm)
    edit(note=note, secret=True, body=SECRET, by=table.gm)
    edit(note=note, secret=False, body="", by=table.gm)
    assert everything() == before
    hidden = listed(table.gm, note)["results"][1]
    assert hidden["body"] == SECRET
    url = f"{note.get_absolute_url()}history/{hidden['key']}/"
    assert browser_of(table.ann).get(url).status_code == 404
    with pytest.raises(Conflict):
        restore(note=note, key=hidden["key"], by=table.ann)


def test_a_revealed_note_has_no_past_for_players(table):
    note = write(title=SECRET, body=f"Vex is {SECRET}.", secret=True, by=table.gm)
    edit(note=note, title="Vex", body="Vex is kind.", by=table.gm)
    assert "can now read" in Tab(table.gm, note.get_absolute_url()).press("Reveal")
    assert bodies(table.ann, note) == ["Vex is kind."]
    assert SECRET not in read(table.ann, table.url("note-history", note))


def test_only_a_gms_restore_touches_the_secret_part(table):
    note = write(title="Vex", body="One", gm_part="Old secret", by=table.gm)
    edit(note=note, body="Two", gm_part="New secret", by=table.gm)
    answer = api_of(table.ann).post(f"{API}notes/{note.pk}/revisions/", {"key": "first"}).json()
    assert (answer["body"], "gm_part" in answer) == ("One", False)
    assert fresh(note).gm_part == "New secret"
    assert restore(note=note, key="first", by=table.gm).gm_part == "Old secret"


def test_nobody_can_push_anothers_text_out_of_the_history(table, monkeypatch):
    monkeypatch.setattr(revisions, "MOST_EACH", 2)
    note = write(title="Vex", body="The GM's", by=table.gm)
    for letter in "abcd":
        edit(note=note, body=letter, by=table.ann)
    assert bodies(table.ann, note) == ["d", "c", "The GM's"]


def test_a_gm_erases_a_version_that_gave_a_secret_away_but_not_the_present_one(table):
    note = write(title="Vex", body=SECRET, by=table.gm)
    edit(note=note, body="Kind.", by=table.gm)
    edit(note=note, gm_part="Cruel.", by=table.gm)
    for present in listed(table.gm, note)["results"][:2]:
        with pytest.raises(Conflict, match="as it stands"):
            revisions.erase(note=note, key=present["key"], by=table.gm)
    Tab(table.gm, f"{note.get_absolute_url()}history/first/").press("Erase it")
    assert bodies(table.ann, note) == ["Kind."]


def test_a_long_unchanged_passage_is_shortened():
    filler = "Line after line.\n" * 100
    kept, *changed = differences(f"{filler}Red", f"{filler}Blue")
    assert changed == [("removed", "Red"), ("added", "Blue")]
    assert re.fullmatch(r"(?s)Line.{,80} … .{,80}", kept.text)


def test_a_locked_note_is_the_gms_alone_and_an_open_editor_keeps_its_text(table):
    note = write(title="Vex", body="One", by=table.ann)
    edit(note=note, body="Two", by=table.ann)
    save = tab(table.ann, table, note)
    api = api_of(table.ann)
    url = f"{API}notes/{note.pk}/"
    assert api.patch(url, {"is_locked": True}).status_code == 403
    assert "Locked" in Tab(table.gm, note.get_absolute_url()).press("Lock")

    refused = save(body="An hour of work")
    assert (refused.status_code, "An hour of work</textarea>" in refused.text) == (403, True)
    answers = [api.patch(url, {"body": "X"}), api.patch(url, {"is_locked": False}), api.delete(url)]
    answers.append(api.post(f"{url}revisions/", {"key": "first"}))
    assert [each.status_code for each in answers] == [403] * 4
    assert "Edit</a>" not in read(table.ann, note.get_absolute_url())
    assert fresh(note).body == "Two"

    api_of(table.gm).patch(url, {"is_locked": False})
    assert save(body="Three").status_code == 302


def test_a_deleted_note_is_nowhere_until_it_is_restored(table):
    job = write(title="Quokka", kind="job", body="[[Ace]]", by=table.ann)
    log = write(title="Log", body="[[Quokka|it]]", by=table.ann)
    delete(note=job, by=table.ann)
    for url in (table.url("journal"), table.url("briefing"), table.ace.get_absolute_url()):
        assert "Quokka" not in read(table.gm, url)
    assert titles(table.gm, "ace").get("notes") is None
    assert api_of(table.gm).get(f"{API}notes/{job.pk}/").status_code == 404
    assert api_of(table.ann).post(f"{API}notes/{job.pk}/bin/").status_code == 404
    assert links(table.gm, log)["it"].startswith(table.url("new-note"))

    assert "is back" in Tab(table.gm, table.url("note-bin")).press("Restore: Quokka")
    assert links(table.ann, log)["it"] == job.get_absolute_url()


def test_restoring_respects_a_title_that_was_taken_and_the_limit(table, monkeypatch):
    first = write(title="Vex", by=table.ann)
    delete(note=first, by=table.ann)
    monkeypatch.setattr(notes, "MOST_NOTES", 1)
    second = write(title="vex", by=table.bob)
    with pytest.raises(Conflict, match="bin is full"):
        delete(note=second, by=table.bob)
    with pytest.raises(Conflict, match="at most 1 public"):
        notes.undelete(note=first, by=table.gm)
    monkeypatch.undo()
    assert notes.undelete(note=first, by=table.gm).title == "Vex (2)"


def test_only_what_the_bin_listed_is_erased(table):
    a, b, c, d = (write(title=title, kind="person", by=table.ann) for title in "ABCD")
    for note in (a, b, c):
        delete(note=note, by=table.ann)
    page = Tab(table.gm, table.url("note-bin"))
    delete(note=d, by=table.ann)
    notes.undelete(note=c, by=table.gm)
    page.press("Erase these 3")
    assert list(Note.objects.all()) == [c, d]
    with pytest.raises(PermissionDenied):
        notes.erase(ids=[d.pk], by=table.ann)


def test_a_change_of_kind_that_is_refused_keeps_the_text(table):
    note = write(title="Vex", kind="person", by=table.gm)
    table.campaign.contacts.update(standing=-2)
    refused = tab(table.ann, table, note)(kind="place", body="Typed.")
    assert "has dealings" in refused.text
    assert "Typed.</textarea>" in refused.text
    assert fresh(note).kind == "person"


def test_a_scene_is_secret_unlisted_unlinkable_and_stays_a_scene(table):
    session = table.plan()
    scene, _ = (write(title="Ambush", kind="scene", session=session, by=table.gm) for _ in "12")
    log = write(title="Log", body="[[Ambush]]", by=table.gm)
    tab(table.gm, table, scene)(body="Shots.", kind="job")
    scene = fresh(scene)
    assert (scene.body, scene.kind, scene.secret, scene.session) == (
        "Shots.",
        "scene",
        True,
        session,
    )
    assert "Ambush" not in read(table.gm, table.url("journal"))
    assert links(table.gm, log)["Ambush"].startswith(table.url("new-note"))
    assert edit(note=scene, secret=False, by=table.gm).secret
    with pytest.raises(Invalid):
        edit(note=scene, kind="job", by=table.gm)
    with pytest.raises(PermissionDenied):
        write(title="Mine", kind="scene", by=table.ann)
