import pytest

from campaign.characters.services import revisions as characters
from campaign.galaxy.services import charting as galaxy
from campaign.journal import markdown
from campaign.journal.selectors.link_targets import mentions
from campaign.journal.services.notes import delete, edit, write
from campaign.market.services import trade as market
from campaign.story.services import contacts
from tests.campaign.addresses import MARKUP
from tests.campaign.journal.pages import links, read
from tests.table import FIGHTER, Table


@pytest.fixture
def ship(table):
    table.grant(table.ace, coins=2000)
    return table.buy(table.ace, FIGHTER | {"name": "Last Chance"})


def test_links_forgive_case_and_spacing_and_outlast_a_rename(table, ship, world):
    galaxy.reveal(world=world, by=table.gm)
    sal = write(title="Łucja’s Bar", by=table.ann)
    body = "[[ łucja's  BAR |the bar]], [[ACE]], [[lastchance]], [[kess]]"
    note = write(title="Log", body=body, by=table.ann)
    expected = {
        "the bar": sal.get_absolute_url(),
        "ACE": table.ace.get_absolute_url(),
        "lastchance": table.url("ship", ship),
        "kess": world.get_absolute_url(),
    }
    assert links(table.bob, note) == expected

    edit(note=sal, title="The Crater", by=table.bob)
    characters.revise(character=table.ace, name="Deuce", build=table.ace.build, by=table.ann)
    galaxy.edit(world=world, changes={"name": "New Kess"}, by=table.gm)
    table.campaign.items.update(name="Second Chance")
    edit(note=note, body=f"{body}.", by=table.bob)
    assert links(table.bob, note) == expected
    for url in expected.values():
        assert f'<a href="{note.get_absolute_url()}">Log</a>' in read(table.bob, url), url


def test_a_link_waits_for_its_target(table):
    note = write(title="Log", body="[[Red Sal]] and [[Cog]]", by=table.ann)
    offer = links(table.ann, note)["Red Sal"]
    assert 'value="Red Sal"' in read(table.ann, offer)

    sal = write(title="red sal", by=table.bob)
    cog = table.recruit("Cog")
    edit(note=sal, title="Blue Sal", by=table.bob)
    assert [*links(table.ann, note).values()] == [sal.get_absolute_url(), cog.get_absolute_url()]
    assert [*mentions(cog, table.ann)] == [note]


def test_a_link_outlives_its_target(table, ship):
    sal = write(title="Sal", by=table.ann)
    note = write(title="Log", body="[[Sal]] [[Last Chance]]", by=table.ann)
    delete(note=sal, by=table.ann)
    market.sell(item=ship, quantity=1, by=table.ann)
    new = table.url("new-note")
    assert [*links(table.ann, note).values()] == [f"{new}?title=Sal", f"{new}?title=Last+Chance"]


def test_taking_a_link_out_ends_the_mention(table):
    note = write(title="Log", body="[[Ace]]", by=table.ann)
    edit(note=note, body="Ace", by=table.ann)
    assert "Mentioned in" not in read(table.ann, table.ace.get_absolute_url())


def test_a_note_named_after_a_character_links_to_the_character(table):
    note = write(title="Cog", body="[[Cog]]", by=table.ann)
    cog = table.recruit("Cog")
    assert links(table.ann, note) == {"Cog": cog.get_absolute_url()}


def test_a_name_full_of_markup_stays_text(table):
    target = write(title=MARKUP, by=table.ann)
    note = write(title="Log", body=f'[[{MARKUP}]] [[" onclick="x|<b>]]', by=table.ann)
    assert links(table.bob, note) == {
        MARKUP: target.get_absolute_url(),
        "<b>": table.url("new-note") + "?title=%22+onclick%3D%22x",
    }


def test_code_and_escaped_brackets_are_not_links():
    assert markdown.names("`[[a]]` \\[[b]] [[ ]] [[c]]\n\n    [[d]]\n\n> - **[[E|e]]**") == list(
        "ce"
    )


def test_in_a_game_without_craft_an_item_links_to_its_own_page(db):
    table = Table("mother")
    table.grant(table.ace, xp=100)
    gun = table.buy(table.ace, {"kind": "weapon", "base": "smartgun"})
    note = write(title="Log", body="[[smartgun]]", by=table.ann)
    assert links(table.bob, note) == {"smartgun": gun.get_absolute_url()}


def test_a_link_written_before_its_target_outlasts_the_first_rename(table, world):
    body = "[[Cog]] [[Haven]] [[Ada]] [[Last Chance]]"
    note = write(title="Log", body=body, secret=True, by=table.gm)
    cog = table.recruit("Cog")
    ada = contacts.add(name="Ada", by=table.gm)
    table.grant(table.ace, coins=2000)
    ship = table.buy(table.ace, FIGHTER | {"name": "Last Chance"})
    galaxy.edit(world=world, changes={"name": "Haven"}, by=table.gm)
    before = links(table.gm, note)
    assert not [url for url in before.values() if "title=" in url]

    characters.rename(character=cog, name="Sprocket", by=table.gm)
    galaxy.edit(world=world, changes={"name": "Hell"}, by=table.gm)
    edit(note=ada.note, title="Eve", by=table.gm)
    ship.name = "Second Chance"
    ship.save()
    assert links(table.gm, note) == before
