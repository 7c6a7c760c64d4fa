import json

import pytest
from rest_framework.test import APIClient

from tests.campaign.junk import spoiled

RULES = "/api/v1/rules/encounters/"
pytestmark = pytest.mark.django_db


def generate(**body):
    return APIClient().post(f"{RULES}animals/", body, format="json")


def test_a_seed_always_gives_the_same_animal():
    first = generate(terrain="deep-ocean").json()
    assert generate(terrain=" Deep Ocean", seed=first["seed"]).json() == first
    assert (first["movement"], len(first["profile"])) == ("swimmer", 6)
    assert first["stat_block"][0].lower().startswith(f"{first['weight_kg']:,}kg {first['subtype']}")


def test_a_type_can_be_chosen():
    found = {
        generate(terrain="hills", type="herbivore", seed=n).json()["subtype"] for n in range(20)
    }
    assert {"grazer", "intermittent"} <= found <= {"grazer", "intermittent", "filter"}


def test_bad_input_is_refused_by_field():
    refused = generate(terrain="lava", seed="soon")
    assert (refused.status_code, set(refused.json())) == (400, {"terrain", "seed"})
    assert "deep-ocean" in refused.json()["terrain"][0]
    for body in spoiled({"terrain": "hills", "type": "carnivore", "seed": 1}):
        sent = APIClient().generic("POST", f"{RULES}animals/", json.dumps(body), "application/json")
        assert sent.status_code in (200, 400)


def test_the_catalogues_are_served(client):
    terrains = {each["key"]: each for each in client.get(f"{RULES}terrains/").json()}
    assert (len(terrains), terrains["swamp"]["size_dm"]) == (16, 4)
    assert len(client.get(f"{RULES}subtypes/").json()) == 15
    assert client.get(f"{RULES}gear/").status_code == 404
