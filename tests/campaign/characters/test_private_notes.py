"""Private notes stay with their author and the GMs, whoever plays the character next."""

import json

import pytest

from campaign.characters.services import biography, changing_player
from campaign.crews.models import Campaign
from tests.campaign.addresses import API
from tests.table import api_of, browser_of, fresh

ANNS = "Bob is the traitor"
BOBS = "Bought new boots"


def write(character, notes, by):
    version = fresh(character).story_version
    biography.write(character=character, biography="", notes=notes, version=version, by=by)


def hand_over(table, to):
    changing_player.hand_over(character=table.ace, to=to, by=table.gm)


def places_with(text, table, reader):
    """Everywhere that this member can read the text."""
    browser = browser_of(reader)
    api = api_of(reader)
    pages = ("character", "print-character", "story", "history")
    answers = {name: browser.get(table.url(name, table.ace)) for name in pages}
    of_ace = f"{API}characters/{table.ace.pk}/"
    answers |= {"api": api.get(of_ace), "export": api.get(f"{of_ace}export/")}
    search = f"{API}campaigns/{table.campaign.pk}/search/"
    answers["search"] = api.get(search, {"q": text.split()[-1]})
    return {name for name, answer in answers.items() if text.encode() in answer.getvalue()}


@pytest.fixture(autouse=True)
def anns_notes(table):
    write(table.ace, ANNS, table.ann)


def test_notes_do_not_go_with_a_character(table):
    hand_over(table, table.bob)
    assert places_with(ANNS, table, table.bob) == set()
    assert places_with(ANNS, table, table.ann) == {"character", "search"}
    assert places_with(ANNS, table, table.gm) == {"character", "search", "export"}
    write(table.ace, BOBS, table.bob)
    assert places_with(BOBS, table, table.ann) == set()


def test_notes_come_back_with_the_character(table):
    hand_over(table, table.bob)
    write(table.ace, BOBS, table.bob)
    hand_over(table, table.ann)
    hand_over(table, table.ann)
    assert fresh(table.ace).notes == ANNS
    assert places_with(BOBS, table, table.ann) == set()
    assert places_with(BOBS, table, table.bob) == {"character", "search"}


def test_neither_a_removed_players_notes_nor_the_gms_go_to_the_next_player(table):
    changing_player.remove_member(member=table.ann, by=table.gm)
    write(table.ace, "Secretly an android", table.gm)
    api_of(table.gm).put(f"{API}characters/{table.ace.pk}/player/", {"player": table.bob.pk})
    for text in (ANNS, "Secretly an android"):
        assert places_with(text, table, table.bob) == set()
        assert "character" in places_with(text, table, table.gm)


def test_an_old_tab_saved_twice_does_not_pass_them_on(table):
    gm = browser_of(table.gm)
    url = table.url("story", table.ace)
    opened = gm.get(url).context["form"].initial
    hand_over(table, table.bob)
    refused = gm.post(url, opened | {"biography": "Tall.", "notes": f"{ANNS}, truly"})
    assert "changed hands" in refused.text
    assert f"{ANNS}, truly" in refused.text
    gm.post(url, refused.context["form"].data)
    assert fresh(table.ace).biography == "Tall."
    assert places_with(ANNS, table, table.bob) == set()


def test_they_keep_their_author_through_an_export(table):
    hand_over(table, table.bob)
    file = api_of(table.gm).get(f"{API}campaigns/{table.campaign.pk}/export/").getvalue()
    assert json.loads(file)["earlier_notes"][0]["text"] == ANNS
    made = api_of(table.gm).post(f"{API}campaigns/import/", json.loads(file))
    campaign = Campaign.objects.exclude(pk=table.campaign.pk).get(pk=made.json()["id"])
    ace = campaign.characters.get(name="Ace")
    readers = [each.name for each in campaign.members.all() if ace.earlier_notes_for(each)]
    assert (ace.notes, readers) == ("", [table.gm.name, "ann"])
