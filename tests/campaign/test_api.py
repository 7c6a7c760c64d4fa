"""The routes and shapes that programs rely on."""

import pytest
from django.core.management import call_command
from rest_framework.test import APIClient

from campaign.sessions import tasks
from tests.table import KILLER, PASSWORD, PISTOL, api_of, browser_of, purse, xp

BUILD = {
    "class": "killer",
    "class_save": "toughness",
    "abilities": {
        **{"charisma": 9, "comeliness": 10, "constitution": 14, "dexterity": 12},
        **{"intelligence": 11, "strength": 16, "wisdom": 10},
    },
    "traits": {"adaptable": 2, "tough": 1},
    "skills": {"savings": 2},
}


def call(client, method, route, body=None, status=200):
    response = getattr(client, method)(f"/api/v1/{route}", body, format="json")
    assert response.status_code == status, response.text
    return response.content and response.json()


def holding(answer):
    return APIClient(headers={"Authorization": f"Token {answer['token']}"})


def test_the_whole_loop(table):
    gm = holding(
        call(APIClient(), "post", "tokens/", {"username": "gm", "password": PASSWORD}, 201)
    )
    campaign = call(gm, "post", "campaigns/", {"name": "Two", "game": "machinations"}, 201)
    home = f"campaigns/{campaign['id']}/"
    assert call(gm, "get", home).items() >= {"url": f"/{home}", "purse": "0.00"}.items()

    accept = f"invitations/{call(gm, 'post', f'{home}invitations/', None, 201)['code']}/accept/"
    cat = holding(call(APIClient(), "post", accept, {"username": "cat", "password": PASSWORD}, 201))
    call(api_of(table.ann), "post", accept, None, 201)
    assert call(gm, "get", f"{home}members/")["count"] == 3

    made = call(cat, "post", f"{home}characters/", {"name": "Gerta", "build": BUILD}, 201)
    gerta = f"characters/{made['id']}/"
    sheet = made["sheet"]
    assert (made["purse"], made["xp"], made["level"]) == ("950.00", 0, 1)
    assert sheet["saves"]["toughness"]["value"] == 7 + 2 + 2
    assert sheet["close_defence"]["parts"] == [
        {"label": "Base", "value": 12},
        {"label": "Constitution", "value": 2},
    ]

    plan = {"title": "One", "attending": [made["id"]]}
    session_id = call(gm, "post", f"{home}sessions/", plan, 201)["id"]
    session = f"sessions/{session_id}/"
    call(gm, "post", f"{session}end/", {"hours": 1}, 409)
    call(gm, "post", f"{session}open/")
    for award in (
        {"kind": "kill", "hit_dice": 5, "count": 3, "grade": "hard-bastard"},
        {"kind": "trap", "disarm": -2, "effect": "d12"},
        {"kind": "loot", "amount": "3000"},
        {"kind": "xp", "amount": 1000, "each": True},
    ):
        call(gm, "post", f"{session}awards/", award, 201)
    ending = {"hours": 2.5, "outcome": "win"}
    earned = 600 + 40 + 300 + 1000 + 250 + 200
    assert call(gm, "post", f"{session}preview/", ending)["lines"][0]["xp"] == earned
    assert call(gm, "post", f"{session}end/", ending, 202)["state"] == "paying-out"
    tasks.advance(session_id)

    assert call(cat, "post", f"{home}quotes/", PISTOL)["price"] == "100.00"
    item = call(cat, "post", f"{gerta}purchases/", PISTOL | {"quantity": 2}, 201)
    assert (item["quantity"], item["paid"]) == (2, "200.00")
    now = call(cat, "get", gerta)
    assert (now["purse"], now["xp"], now["level"]) == ("4000.00", earned, 2)

    call(gm, "post", f"{session}close/", None, 202)
    tasks.advance(session_id)
    assert call(cat, "get", session)["state"] == "settled"
    (now,) = call(cat, "get", f"{home}characters/")["results"]
    assert (now["purse"], now["inventory"]) == ("0.00", [item])


def test_money_and_items_move(table):
    ann = api_of(table.ann)
    gm = api_of(table.gm)
    home = f"campaigns/{table.campaign.pk}/"
    ace = table.ace.pk
    bolt = table.bolt.pk
    call(ann, "post", f"{home}gifts/", {"giver": ace, "to": None, "amount": "400"}, 201)
    item = f"items/{call(ann, 'post', f'{home}purchases/', PISTOL | {'quantity': 4}, 201)['id']}/"
    call(ann, "post", f"{item}give/", {"to": bolt, "quantity": 1})
    call(ann, "post", f"{item}sell/", {"quantity": 1})
    call(ann, "post", f"{item}use/", {"quantity": 1})
    call(ann, "post", f"{item}return/")
    call(
        gm,
        "post",
        f"{home}grants/",
        {"to": ace, "money": "0.25", "take": True, "reason": "Tax"},
        201,
    )
    assert (table.crew_purse, purse(table.ace), table.bolt.items.count()) == (150, 349.75, 1)
    statement = call(ann, "get", f"{home}transfers/?account={table.ace.purse_id}")["results"]
    assert [row["amount"] for row in statement] == ["0.25", "400.00", "750.00"]


def test_a_session_is_corrected_and_reopened(table):
    gm = api_of(table.gm)
    session = table.play()
    shares = [{"character": table.bolt.pk, "xp": "none"}]
    call(gm, "post", f"sessions/{session.pk}/correct/", {"hours": 3, "shares": shares})
    assert (xp(table.ace), xp(table.bolt)) == (300, 0)
    table.close(session)
    assert call(gm, "post", f"sessions/{session.pk}/reopen/")["state"] == "shore-leave"
    assert call(gm, "get", f"campaigns/{table.campaign.pk}/stakes/")[0]["loss"] == "800.00"


@pytest.mark.parametrize(
    ("goods", "field"),
    [
        *(({"quantity": bad}, "quantity") for bad in (0, -1, 10**30, "many", 1.5, None)),
        ({"base": "death-star"}, "base"),
        ({"kind": "planet"}, "kind"),
        ({"quality": "flash"}, "quality"),
    ],
)
def test_bad_goods_are_refused_by_field(table, goods, field):
    route = f"characters/{table.ace.pk}/purchases/"
    assert list(call(api_of(table.ann), "post", route, PISTOL | goods, 400)) == [field]
    assert purse(table.ace) == 750


def test_another_campaigns_character_cannot_attend(table):
    gm = api_of(table.gm)
    other = f"campaigns/{call(gm, 'post', 'campaigns/', {'name': 'Two'}, 201)['id']}/"
    refusal = call(
        gm, "post", f"{other}sessions/", {"title": "X", "attending": [table.ace.pk]}, 400
    )
    assert f"no character {table.ace.pk}" in str(refusal["attending"])


def test_an_illegal_build_lists_its_faults(table):
    body = {"name": "Bad", "build": KILLER | {"class_save": "will", "skills": {"hacker": 1}}}
    faults = call(
        api_of(table.ann), "post", f"campaigns/{table.campaign.pk}/characters/", body, 400
    )
    assert len(faults["build"]) == 2


@pytest.mark.parametrize(
    ("name", "count"),
    [("traits", 149), ("skills", 68), ("powers", 69), ("witch-marks", 91), ("gear", 52)],
)
def test_catalogues_are_served_whole(db, name, count):
    entries = call(APIClient(), "get", f"rules/machinations/{name}/")
    assert len(entries) == count
    assert entries[0].keys() >= {"key", "name", "summary"}


def test_the_schema_is_valid_and_documented(table, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert "/api/v1/sessions/{id}/end/" in browser_of(table.ann).get("/api/v1/schema/").text


def test_every_operation_has_a_description_of_its_own(table):
    paths = browser_of(table.ann).get("/api/v1/schema/?format=json").json()["paths"]
    said = [operation["description"] for path in paths.values() for operation in path.values()]
    assert [text for text in said if said.count(text) > 1 or "get_queryset" in text] == []


def test_healthz_needs_no_account(db, client):
    assert client.get("/healthz").text == "ok"
