"""The API of contacts, their standing, favours and ties."""

import pytest

from campaign.story.services import contacts, favours, ties
from tests.campaign.addresses import API
from tests.table import api_of, purse


@pytest.fixture
def home(table):
    return f"{API}campaigns/{table.campaign.pk}/"


def test_a_gm_adds_a_contact_and_moves_their_standing(table, home):
    gm = api_of(table.gm)
    sent = {"name": "Vex", "kind": "person", "body": "Tall.", "gm_part": "Spy.", "standing": 2}
    added = gm.post(f"{home}contacts/", sent).json()
    assert sent.items() <= added.items()
    url = f"{API}contacts/{added['id']}/"
    assert gm.patch(url, {"standing": -1, "reason": "Lied"}).json()["standing_name"] == "Unfriendly"
    assert gm.post(f"{url}standing/", {"steps": -6, "secret": True}).json()["steps"] == -2
    ann = api_of(table.ann)
    history = ann.get(f"{url}standing/").json()["results"]
    assert [(each["steps"], each["reason"]) for each in history] == [(-3, "Lied"), (2, "")]
    assert not {"gm_part", "stat_block"} & ann.get(url).json().keys()
    assert gm.patch(url, {"name": "Ex", "kind": "faction"}).json()["name"] == "Ex"


@pytest.mark.parametrize(
    "sent",
    [
        *({"name": "vex"}, {"name": ""}, {"kind": "job"}, {"standing": 4}, {"world": 10**30}),
        *({"faction": 0}, {"stat_block": {"block": "nobody"}}, {"stat_block": {"count": 3}}),
    ],
)
def test_a_bad_field_is_named_and_nothing_is_kept(table, home, sent):
    contacts.add(name="Vex", by=table.gm)
    answer = api_of(table.gm).post(f"{home}contacts/", {"name": "Bo", "kind": "person"} | sent)
    assert (answer.status_code, answer.json().keys()) == (400, sent.keys())
    assert table.campaign.notes.count() == 1


def test_a_player_writes_only_the_name_and_the_text(table, home):
    ann = api_of(table.ann)
    added = ann.post(f"{home}contacts/", {"name": "Vex", "kind": "person"}).json()
    url = f"{API}contacts/{added['id']}/"
    bob = api_of(table.bob)
    assert bob.patch(url, {"body": "Tall."}).json()["body"] == "Tall."
    assert bob.patch(url, {"body": "", "version": added["version"]}).status_code == 409
    for gms in ({"standing": 3}, {"secret": True}, {"gm_part": ""}, {"role": "X"}):
        assert bob.patch(url, {"body": "Lost", **gms}).status_code == 403
    assert ann.get(url).json()["body"] == "Tall."
    assert api_of(table.person("stranger")).get(url).status_code == 404
    assert [each.delete(url).status_code for each in (bob, ann)] == [403, 204]


def test_whatever_hangs_on_a_secret_contact_is_not_found(table):
    spy = contacts.add(name="Spy", secret=True, by=table.gm)
    favour = favours.add(contact=spy, text="A lift", by=table.gm)
    tie = ties.add(source=spy, target=table.ace, label="watches", by=table.gm)
    ann = api_of(table.ann)
    for route in (f"contacts/{spy.pk}/", f"ties/{tie.pk}/", f"favours/{favour.pk}/"):
        assert {send(API + route).status_code for send in (ann.get, ann.delete)} == {404}
    for route in (f"contacts/{spy.pk}/standing/", f"favours/{favour.pk}/call/"):
        assert ann.post(API + route, {}).status_code == 404


def test_a_tie_joins_two_things_of_this_campaign(table, home):
    gm = api_of(table.gm)
    vex = contacts.add(name="Vex", by=table.gm)
    sent = {"source": f"contact/{vex.pk}", "target": f"character/{table.ace.pk}", "label": "hunts"}
    added = gm.post(f"{home}ties/", sent | {"secret": True}).json()
    assert added == sent | {"id": added["id"], "secret": True}
    ann = api_of(table.ann)
    assert ann.get(f"{home}ties/").json()["count"] == 0
    gm.patch(f"{API}ties/{added['id']}/", {"secret": False})
    assert ann.get(f"{home}ties/").json()["count"] == 1
    stranger = type(table)(prefix="other").ace
    for end in (f"character/{stranger.pk}", "ship/1", "contact/", "contact/²", f"job/{10**30}"):
        assert [*gm.post(f"{home}ties/", sent | {"target": end}).json()] == ["target"]


def test_a_debt_is_called_in_and_paid_once(table, home):
    gm = api_of(table.gm)
    vex = contacts.add(name="Vex", by=table.gm)
    sent = {"contact": vex.pk, "text": "Cards", "character": table.ace.pk, "amount": "12.50"}
    url = f"{API}favours/{gm.post(f'{home}favours/', sent).json()['id']}/"
    assert api_of(table.ann).post(f"{url}call/", {"request": "Now"}).json()["state"] == "called"
    assert [gm.post(f"{url}settle/").status_code for _ in range(2)] == [200, 409]
    assert purse(table.ace) == 762.5


def test_a_contact_with_a_stat_block_joins_a_fight(table, home):
    gm = api_of(table.gm)
    sent = {"name": "Vex", "kind": "person", "stat_block": {"block": "grun-hound"}}
    added = gm.post(f"{home}contacts/", sent).json()
    joined = gm.post(f"{API}contacts/{added['id']}/fight/", {}).json()
    fight = gm.get(f"{API}fights/{joined['fight']}/").json()
    assert "Vex" in [each["name"] for each in fight["combatants"]]
