from tests.campaign.addresses import API
from tests.table import api_of, fresh


def test_a_gm_plans_scenes_and_a_player_finds_none(table):
    gm = api_of(table.gm)
    url = f"{API}sessions/{table.plan().pk}/scenes/"
    _, second = (gm.post(url, {"title": title}).json() for title in ("Docks", "Vault"))
    scene = f"{API}scenes/{second['id']}/"
    assert gm.patch(scene, {"number": 1, "played": True}).status_code == 200
    listed = [(each["title"], each["played"]) for each in gm.get(url).json()["results"]]
    assert listed == [("Vault", True), ("Docks", False)]
    ann = api_of(table.ann)
    assert (ann.get(url).status_code, ann.patch(scene, {}).status_code) == (403, 404)


def test_a_gm_shows_one_thing_and_takes_it_back(table, letter, world):
    gm = api_of(table.gm)
    url = f"{API}campaigns/{table.campaign.pk}/showings/"
    refused = ({}, {"note": letter.pk, "world": world.pk}, {"note": letter.pk + 1})
    assert [gm.post(url, each).status_code for each in refused] == [400, 400, 404]
    shown = gm.post(url, {"note": letter.pk}).json()
    assert (shown["name"], api_of(table.ann).get(url).json()["results"]) == ("The letter", [shown])
    assert gm.delete(f"{API}showings/{shown['id']}/").status_code == 204
    assert fresh(letter).secret
