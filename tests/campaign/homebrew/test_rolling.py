"""Rolling on a campaign's own tables."""

from campaign.homebrew.services import entries
from campaign.journal.services import notes
from tests.campaign.addresses import API
from tests.campaign.homebrew.inventing import invent
from tests.tab import Tab
from tests.table import api_of, browser_of, loot

ROWS = "1-5 Drips\n6 A scream"


def read_by(member):
    return [line.shown for line in member.campaign.lines.read_by(member)]


def test_a_player_rolls_at_the_table_and_from_a_note(table):
    invent(table, "table", "Noises", rows="Drips\nDrips")
    note = notes.write(title="The hold", body="Roll [[noises]].", by=table.gm)
    for url in (table.url("table"), note.get_absolute_url()):
        tab = Tab(table.ann, url)
        assert "Drips" in tab.press("Noises (1d2)")
        assert tab.url == url
    assert [text.endswith("on Noises: Drips") for text in read_by(table.bob)] == [True, True]


def test_a_secret_table_is_rolled_in_secret_and_a_retired_one_not_at_all(table):
    own = invent(table, "table", "Noises", rows=ROWS, is_secret=True)
    note = notes.write(title="The hold", body="Roll [[Noises]].", by=table.gm)
    url = f"{API}homebrew/{own.pk}/rolls/"
    rolled = api_of(table.gm).post(url, {"dice": [6]}).json()
    assert (rolled["text"], rolled["total"]) == ("gm rolled 6 on Noises: A scream", 6)
    assert (read_by(table.ann), api_of(table.ann).post(url).status_code) == ([], 404)
    assert own.key not in browser_of(table.ann).get(note.get_absolute_url()).text
    entries.set_offer(entry=own, is_retired=True, by=table.gm)
    assert api_of(table.gm).post(url).status_code == 409


def test_a_secret_carousing_row_comes_up_as_shore_leave_closes(table):
    invent(table, "carousing", "Wed", summary="woke up married.", faces=100, is_secret=True)
    table.campaign.hidden_entries = [
        f"carousing/{row.key}" for row in list(table.campaign.rules.catalogues["carousing"])
    ]
    table.campaign.next_edition()
    table.close(table.play(loot(2_000)))
    results = table.campaign.carousing_results.order_by("character")
    assert [*map(str, results)] == ["Ace woke up married.", "Bolt woke up married."]
