import pytest
from django.core.exceptions import PermissionDenied

from campaign.journal import markdown
from campaign.journal.models import Note
from campaign.journal.services import notes
from campaign.journal.services.notes import write
from rules.errors import Conflict, Invalid
from tests.campaign.journal.pages import read, tab
from tests.tab import Tab
from tests.table import browser_of, fresh, loot, purse, said


def test_anyone_edits_a_public_note_and_only_its_author_or_the_gm_deletes_it(table):
    first, second = (write(title=title, by=table.ann) for title in "AB")
    tab(table.bob, table, first)(body="Bob was here.")
    first = fresh(first)
    assert (first.body, first.author, first.editor) == ("Bob was here.", table.ann, table.bob)
    with pytest.raises(PermissionDenied):
        notes.delete(note=first, by=table.bob)
    notes.delete(note=first, by=table.ann)
    notes.delete(note=second, by=table.gm)
    assert not Note.objects.kept().exists()


def test_the_second_of_two_old_tabs_shows_the_conflict_and_keeps_its_text(table):
    note = write(title="The Heist", body="A plan.", by=table.ann)
    anns = tab(table.ann, table, note)
    bobs = tab(table.bob, table, note)
    table.play(loot(100))
    paid = purse(table.ace)
    assert anns(body="Through the roof.").status_code == 302
    refused = bobs(body="Through the drains.")
    assert "changed after you opened it" in refused.text
    assert "Through the roof." in refused.text
    assert "Through the drains.</textarea>" in refused.text
    assert (fresh(note).body, purse(table.ace)) == ("Through the roof.", paid)

    bobs(body="Both.", version=refused.context["form"]["version"].value())
    assert fresh(note).body == "Both."


def test_an_old_tab_of_the_gms_cannot_undo_the_secret_part(table):
    note = write(title="Vex", by=table.gm)
    first = tab(table.gm, table, note)
    second = tab(table.gm, table, note)
    first(gm_part="A spy.")
    assert "A spy." in second(body="Friendly.").text
    assert (fresh(note).gm_part, fresh(note).body) == ("A spy.", "")


def test_saving_over_a_conflict_keeps_a_note_secret(table):
    note = write(title="Vex", by=table.gm)
    save = tab(table.gm, table, note)
    notes.edit(note=note, secret=True, by=table.gm)
    assert save(body="Friendly.").context["form"]["secret"].value() is True


@pytest.mark.parametrize("fate", ["deleted", "made secret"])
def test_text_typed_into_a_note_that_has_gone_is_kept(table, fate):
    note = write(title="Vex", by=table.ann)
    save = tab(table.bob, table, note)
    if fate == "deleted":
        notes.delete(note=note, by=table.gm)
    else:
        notes.edit(note=note, secret=True, by=table.gm)
    page = save(body="An hour's work")
    assert page.status_code == 404
    assert "An hour's work</textarea>" in said(page)
    assert f'action="{table.url("new-note")}"' in page.text


def test_the_preview_saves_nothing(table):
    typed = {"title": "X", "kind": "job", "body": "**Pay** [[ace]]"}
    page = browser_of(table.ann).post(table.url("new-note"), typed, headers={"HX-Request": "true"})
    assert f'<strong>Pay</strong> <a href="{table.ace.get_absolute_url()}"' in page.text
    assert "<form" not in page.text
    assert not Note.objects.exists()


def test_a_title_is_used_once_however_it_is_typed(table):
    write(title="Red Sal", by=table.ann)
    with pytest.raises(Invalid, match="already a note called “Red Sal”"):
        write(title=" red  SAL", by=table.bob)


def test_limits(table, monkeypatch):
    typed = {"title": "Long", "kind": "place", "body": "x" * 20_001}
    page = browser_of(table.ann).post(table.url("new-note"), typed)
    assert "at most 20000 characters" in page.text
    assert typed["body"] in page.text
    with pytest.raises(Invalid, match="at most 200 names"):
        write(title="Index", body=" ".join(f"[[{n}]]" for n in range(201)), by=table.ann)
    assert not Note.objects.exists()

    monkeypatch.setattr(notes, "MOST_NOTES", 1)
    write(title="Secrets take no room from players", secret=True, by=table.gm)
    write(title="One", by=table.ann)
    with pytest.raises(Conflict, match="at most 1 public notes"):
        write(title="Two", by=table.ann)


def test_the_journal_tells_the_sessions_in_order_with_their_notes(table):
    first = table.close(table.play(loot(10)))
    second = table.close(table.play(loot(20)))
    write(title="What went wrong", session=second, by=table.ann)
    write(title="How it began", session=first, by=table.bob)
    write(title="Next time", session=table.plan(), by=table.bob)
    write(title="A loose leaf", by=table.bob)
    page = read(table.ann, table.url("journal"))
    told = ["10 gp of loot", "How it began", "20 gp of loot", "What went wrong"]
    assert sorted(told, key=page.index) == told
    assert [page.count(title) for title in ("How it began", "Next time", "A loose leaf")] == [1] * 3


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)>",
        "![beacon](https://example.com/x.png)",
        "[click](javascript:alert(1)) [click](data:image/png;base64,AAAA)",
        "| a |\n|--:|\n| b |",
        "# Shout",
    ],
)
def test_markdown_makes_nothing_active(text):
    markup = markdown.html(text, lambda name, words: words)
    for unwanted in ("<script", "<img", 'href="javascript', 'href="data', "style=", "<h1"):
        assert unwanted not in markup


def test_a_session_named_after_a_job_is_written_up_under_a_free_title(table):
    session = table.close(table.play())
    write(title="a heist", kind="job", by=table.ann)
    write(title="A Heist (session 1)", secret=True, by=table.gm)
    url = f"{table.url('new-note')}?kind=session&session={session.pk}&title=A+Heist"
    for member in (table.ann, table.bob):
        assert Tab(member, url).press("Save") == "Written."
    expected = ["A Heist (session 1)", "A Heist (session 1, part 2)"]
    assert [note.title for note in session.notes.all()] == expected
