import pytest

from campaign.characters.services import biography
from campaign.dashboard.selectors.snippets import Snippet
from campaign.journal.services.notes import write
from tests.campaign.addresses import API, MARKUP
from tests.campaign.journal.pages import read, search, titles
from tests.table import PISTOL, api_of, browser_of, loot


def test_one_box_finds_the_campaign_and_the_rules_and_every_hit_opens(table):
    write(title="Debts", body="We owe Sal a pistol.", by=table.ann)
    biography.write(
        character=table.ace, biography="Sleeps with a pistol.", notes="", version=0, by=table.ann
    )
    table.campaign.homebrew.create(name="Water pistol", price=1, shelf="Toys")
    session = table.play(loot(10))
    table.buy(table.ace, PISTOL)
    table.close(session)  # Its recap says what was bought.
    groups = search(table.bob, "Pistols")
    assert [*groups] == ["notes", "characters", "sessions", "items", "wares", "rules"]
    for group in groups.values():
        assert browser_of(table.bob).get(group["hits"][0]["url"]).status_code == 200


@pytest.mark.parametrize("query", ["ŁUCJA", "łucja", "STRASSE", "  straße   łucja ", "🚀"])
def test_case_is_ignored_beyond_ascii(table, query):
    write(title="Address", body="Łucja 🚀 lives on the Straße.", by=table.ann)
    assert titles(table.bob, query)["notes"] == ["Address"]


@pytest.mark.parametrize("written", ["Zoë's café", "Zoe\u0308's cafe\u0301", "Zoe's cafe"])
def test_accents_are_ignored_on_either_side(table, written):
    write(title="Lunch", body=written, by=table.ann)
    for query in ("zoe cafe", "ZOË CAFÉ"):
        assert titles(table.bob, query)["notes"] == ["Lunch"]


def test_a_snippet_keeps_the_accents():
    assert Snippet.of("Déjà vu at the café bar", ["cafe"]) == Snippet(
        "Déjà vu at the ", "café", " bar"
    )


@pytest.mark.parametrize("query", ["", "  ", "-", "%%", "\x00"])
def test_a_query_with_nothing_in_it_finds_nothing(table, query):
    assert search(table.ann, query) == {}


def test_a_group_shows_names_first_and_counts_the_rest(table):
    write(title="Quokka", by=table.ann)
    for number in range(7):
        write(title=f"Day {number}", body="Fed the **quokka** with [[Ace|her]].", by=table.ann)
    group = search(table.bob, "quokka")["notes"]
    assert (group["count"], len(group["hits"]), group["hits"][0]["title"]) == (8, 6, "Quokka")
    assert group["hits"][1]["snippet"] == "Fed the quokka with her."
    assert len(search(table.bob, "quokka", **{"in": "notes"})["notes"]["hits"]) == 8


def test_a_snippet_is_short_and_marks_the_word_as_it_was_written():
    snippet = Snippet.of("Maß " * 100 + "the ARMOR held " + "on " * 100, ["armour"])
    assert snippet.match == "ARMOR"
    assert snippet.before == "…" + "Maß " * 11 + "the "
    assert snippet.after == " held" + " on" * 34 + "…"


def test_markup_stays_text_in_the_query_and_the_results(table):
    write(title=MARKUP, body=MARKUP, by=table.ann)
    page = read(table.bob, table.url("search"), q="<script>")
    assert "<mark>&lt;script&gt;</mark>Łucja🚀=1+1" in page
    assert "<script>" not in page


def test_a_long_query_or_an_unknown_group_is_refused(table):
    api = api_of(table.ann)
    url = f"{API}campaigns/{table.campaign.pk}/search/"
    assert api.get(url, {"q": "x" * 101}).json() == {"q": ["A search has at most 100 characters."]}
    assert [*api.get(url, {"q": "x", "in": "x"}).json()] == ["in"]


@pytest.mark.parametrize(
    ("written", "typed"),
    [("Søren", "soren"), ("Łukasz", "lukasz"), ("Æsir", "aesir"), ("Đorđe", "dorde")],
)
def test_a_letter_is_found_by_its_plain_spelling(table, written, typed):
    write(title=written, body=f"Ask {written} first.", by=table.ann)
    assert titles(table.bob, typed)["notes"] == [written]
    assert Snippet.of(f"Ask {written} first.", [typed]).match == written


def test_words_in_other_scripts_that_only_sound_alike_stay_apart(table):
    write(title="東", by=table.ann)
    write(title="冬", by=table.ann)
    assert titles(table.bob, "冬") == {"notes": ["冬"]}
