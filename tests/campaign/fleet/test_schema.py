"""The fleet's answers have the types that the OpenAPI schema gives them."""

import schemathesis
from drf_spectacular.generators import SchemaGenerator

from campaign.fleet.api import urlpatterns
from campaign.fleet.services import ships
from tests.campaign.addresses import API
from tests.campaign.fleet.moves import do
from tests.table import api_of


def test_each_answer_has_exactly_the_documented_fields(table, battle, halberd, pirate):
    schema = SchemaGenerator(patterns=urlpatterns).get_schema(public=True)
    for shape in schema["components"]["schemas"].values():
        if "properties" in shape:
            shape["additionalProperties"] = False
    operations = schemathesis.openapi.from_dict(schema)

    def check(member, row, route, **body):
        method = "POST" if route.endswith(("moves/", "undo/")) else "GET"
        send = getattr(api_of(member), method.lower())
        answer = send(API + route.format(id=row.pk), body)
        assert answer.status_code == 200
        headers = {"content-type": ["application/json"]}
        response = schemathesis.Response(200, headers, answer.content, None, 0, verify=False)
        operations[f"/{route}"][method].validate_response(response)
        return answer.json()

    ships.take_station(ship=halberd, character=table.ace, skill="beams", rank=4, by=table.ann)
    do(battle, table.gm, "zone", aspect="Fog")
    do(battle, table.gm, "add-aspect", text="Sun in Their Eyes")
    do(battle, table.gm, "hit", halberd, shifts=2)
    do(battle, table.gm, "take", halberd)
    check(table.ann, battle, "battles/{id}/moves/", ship=halberd.pk, move="advantage")
    for member in (table.ann, table.gm):
        shown = check(member, battle, "battles/{id}/")
        assert all([shown["aspects"], shown["map"]["features"], shown["ships"][0]["ticked"]])
    check(table.gm, battle, "battles/{id}/undo/")
    check(table.gm, battle, "battles/{id}/moves/", move="finish")
    assert check(table.gm, halberd, "starships/{id}/moves/", move="bill")["stations"]
    assert check(table.ann, halberd, "starships/{id}/")["moves"]
