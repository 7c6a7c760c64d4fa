"""Schemathesis against the API's own schema: nothing that it sends may get a 500.

FUZZ_SEED makes another run. FUZZ_EXAMPLES makes a deeper one, which also tries every boundary.
"""

import json
import os
import re
from collections import Counter
from random import Random
from urllib.parse import urlencode

import pytest
import schemathesis
from django.core.cache import cache
from django.db import transaction
from drf_spectacular.generators import SchemaGenerator
from schemathesis.core import NotSet

from campaign.players.services.accounts import register
from tests.fuzz.demos import STAGES, Demo
from tests.table import PASSWORD, api_of

SEED = int(os.environ.get("FUZZ_SEED", 1))
CONFIG = {
    "seed": SEED,
    "suppress-health-check": ["all"],
    "generation": {"max-examples": int(os.environ.get("FUZZ_EXAMPLES", 10)), "database": "none"},
    "phases": {"coverage": {"enabled": "FUZZ_EXAMPLES" in os.environ, "unexpected-methods": []}},
}
schemathesis.serializer.alias("application/zip", "application/octet-stream")
schema = schemathesis.openapi.from_dict(
    json.loads(json.dumps(SchemaGenerator().get_schema(public=True))),
    config=schemathesis.Config.from_dict(CONFIG),
)


class Fuzzer:
    """Sends each case to one of the demos as its GM, and undoes whatever it did."""

    def __init__(self):
        gm, player = (register(username=name, password=PASSWORD) for name in ("gm", "ann"))
        self.demos = [Demo(game, stage, gm, player) for game, stage in STAGES]
        self.api = api_of(gm)
        self.answers = Counter()

    def statuses(self, case):
        route = case.operation.path
        body = case.body
        random = Random(f"{SEED} {route} {case.path_parameters} {body!a}")
        named = route.replace("{id}", f"{{{route.split('/')[3]}}}")
        named = named.replace("{table}/hidden/", "{hideable}/hidden/")
        wanted = {*re.findall(r"{(\w+)}", named)}
        wanted |= {"battles", "starships"} & {*route.split("/")}  # Only a fleet has those.
        demo = random.choice([each for each in self.demos if wanted <= each.ids.keys()])
        path = named.format_map(demo.ids)
        yield self.send(case, path, body)
        if (
            isinstance(body, dict)
            and (mended := demo.grafted(body, path, self.api, random)) != body
        ):
            yield self.send(case, path, mended)
        if wanted and random.random() < 0.2 and case.path_parameters:
            yield self.send(case, case.formatted_path, body)

    def send(self, case, path, body):
        if not isinstance(body, bytes):
            body = "" if isinstance(body, NotSet) else json.dumps(body)
        url = f"{path}?{urlencode(case.query or {}, doseq=True, errors='replace')}"
        cache.clear()  # A lockout would keep it out.
        with transaction.atomic():
            status = self.api.generic(case.method, url, body, "application/json").status_code
            transaction.set_rollback(True)
        self.answers[case.operation.label, status] += 1
        return status


@pytest.fixture(scope="module")
def fuzzer(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield (fuzzer := Fuzzer())
        transaction.set_rollback(True)
    tried = {label for label, _ in fuzzer.answers}
    reached = {label for label, status in fuzzer.answers if status not in (401, 403, 404, 429)}
    succeeded = {label for label, status in fuzzer.answers if status < 300}
    print(f"\n{fuzzer.answers.total()} requests. Never succeeded: {sorted(tried - succeeded)}")
    assert tried == reached, "Teach the demos the ids that these routes need."


@pytest.mark.django_db
@schema.parametrize()
def test_no_server_error(case, fuzzer):
    assert max(fuzzer.statuses(case)) < 500
