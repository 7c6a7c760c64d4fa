"""Two GMs, or two taps, at one moment. Real threads and commits."""

from functools import partial

import pytest

from campaign.archive.character_file import export_character
from campaign.homebrew.pack_file import file_of
from campaign.homebrew.services import publishing
from tests.campaign.addresses import API
from tests.campaign.homebrew.inventing import invent
from tests.campaign.racing import race
from tests.table import Table, api_of, fresh

pytestmark = pytest.mark.django_db(transaction=True)


def test_racing_imports_and_additions_each_count_once_and_all_reach_the_rules(table):
    maker = Table(prefix="maker-")
    pack = publishing.publish(name="Eyes", entries=[invent(maker, "trait", "A").key], by=maker.gm)
    home = f"{API}campaigns/{table.campaign.pk}/"
    file = export_character(character=maker.ace, by=maker.gm)
    waiting = api_of(table.ann).post(f"{home}characters/import/", file).json()["id"]
    requests = [
        (f"{home}packs/import/", file_of(pack)),
        (f"{home}homebrew/", {"kind": "trait", "name": "B"}),
        (f"{API}newcomers/{waiting}/accept/", {}),
    ]
    race(*(partial(api_of(table.gm).post, *each) for each in requests * 2))
    traits = fresh(table.campaign).rules.catalogues["traits"]
    assert [each.name for each in traits if each.is_homebrew] == ["A", "B"]
    assert (table.campaign.packs.count(), table.campaign.characters.count()) == (1, 3)
    assert table.is_balanced
