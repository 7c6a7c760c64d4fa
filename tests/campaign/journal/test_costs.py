"""Saving or finding a note takes work in proportion to that note. Work is counted, not timed."""

import pytest
from django.db.models.signals import post_init

from campaign.journal import markdown
from campaign.journal.models import Link, Note
from campaign.journal.services.notes import edit, write
from rules.errors import Invalid
from tests.campaign.journal.pages import read, search

REPEATED_ADDRESS = f"[a]: https://example.org/{'x' * 9000}\n\n" + "[a] " * 2700
HEADING = f"{'|a' * 12}|\n{'|-' * 12}|\n"
EMPTY_ROWS = HEADING + "|\n" * 9900
MANY_TABLES = (HEADING + "|\n" * 100 + "\n") * 70


def stored(table, title, body=""):
    return table.campaign.notes.create(title=title, body=body, author=table.gm, editor=table.gm)


def test_saving_a_note_loads_no_other_notes_or_links(table):
    def rows_loaded(title):
        loaded = []

        def count(sender, **_):
            loaded.append(sender)

        post_init.connect(count)
        note = write(title=title, body="[[Ace]] [[Nobody]]", by=table.ann)
        edit(note=note, title=f"{title}!", body="[[Bolt]]", by=table.ann)
        post_init.disconnect(count)
        return loaded.count(Note), loaded.count(Link)

    alone = rows_loaded("First")
    for number in range(20):
        write(title=f"Day {number}", body=f"[[Unwritten {number}]] [[Nobody]]", by=table.bob)
    assert rows_loaded("Second") == alone


def test_a_search_parses_only_the_words_around_its_hit(table, monkeypatch):
    filler = "The **armor** of Maß-[[Kess]] held.\n\n" * 240
    stored(table, "Log", f"{filler}We fed a *quokka* at [[Kess|home]]. {filler}")
    parse = markdown.MARKDOWN.parse
    parsed = []

    def spy(text, *rest):
        parsed.append(len(text))
        return parse(text, *rest)

    monkeypatch.setattr(markdown.MARKDOWN, "parse", spy)
    [hit] = search(table.ann, "quokka")["notes"]["hits"]
    assert "Maß-Kess held. We fed a quokka at home. The armor of" in hit["snippet"]
    assert sum(parsed) < 1000


@pytest.mark.parametrize(
    ("text", "cause"),
    [(REPEATED_ADDRESS, "addresses"), (EMPTY_ROWS, "cells"), (MANY_TABLES, "cells")],
    ids=["one address many times", "empty rows", "many tables"],
)
def test_a_note_that_would_swell_is_refused_and_one_already_stored_is_shown_as_typed(
    table, text, cause
):
    with pytest.raises(Invalid, match=cause) as refused:
        write(title="New", gm_part=text, by=table.gm)
    assert refused.value.faults[0].field == "gm_part"
    old = stored(table, "Old", text)
    edit(note=old, title="Older", body=text, by=table.ann)
    page = read(table.ann, old.get_absolute_url())
    assert text in page
    assert len(page) < 30_000
    assert search(table.ann, "older")["notes"]["count"] == 1


def test_a_table_of_five_thousand_cells_is_whole():
    page = markdown.html("|a|b|c|d|e|\n|-|-|-|-|-|\n" + "|1|\n" * 1000 + "\nAfter.", max)
    assert (page.count("<td>"), page.endswith("<p>After.</p>\n")) == (5000, True)
