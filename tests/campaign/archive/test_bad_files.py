"""A bad file gets a 400 that names the place, and changes nothing."""

import json
from base64 import b64encode
from copy import deepcopy
from functools import reduce
from io import BytesIO
from operator import getitem
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from campaign.archive.importing import splitting
from campaign.archive.services import imports
from campaign.dashboard.services import campaign_setup as bridge
from rules.errors import Invalid
from tests.campaign.archive import campaigns
from tests.campaign.archive.moving import FIXTURE, census, export, imported, newcomer, send
from tests.campaign.archive.pages import broken_pages
from tests.campaign.pictures import picture
from tests.table import Table, browser_of

RAW = FIXTURE.read_bytes()
DROP = object()


def spoiled(file, path, value):
    *above, last = path
    holder = reduce(getitem, above, file := deepcopy(file))
    if value is DROP:
        del holder[last]
    else:
        holder[last] = value
    return file


def refusal(file):
    before = census()
    response = send(file)
    assert response.status_code == 400
    assert census() == before
    [[said]] = response.json().values()
    return said


@pytest.mark.parametrize("kept", [0, 1, 12, len(RAW) // 2, len(RAW.rstrip()) - 1])
def test_a_truncated_copy_changes_nothing_and_says_why(kept):
    assert refusal(RAW[:kept]).startswith(f"The file is cut short: its JSON stops after {kept:,} ")


def test_the_page_says_why_too():
    upload = SimpleUploadedFile("campaign.json", RAW[:5000])
    page = browser_of(newcomer()).post("/import/", {"file": upload, "key": "a"})
    assert "The file is cut short" in page.text
    assert census()["campaign"] == 0


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (b"<!doctype html>", "it is not JSON"),
        (b"PK\x03\x04\xff\xfe", "it is not JSON"),
        (b"[" * 5000, "it has no format number"),
        (b'{"a": ' + b"[" * 5000, "nested too deeply"),
        ([], "it has no format number"),
        ({"format": 2}, "in format 2, and this site reads format 1"),
        ({"format": True}, "in format true"),
        ({"format": 1, "character": {}}, "the export of one character"),
    ],
)
def test_what_is_not_an_export_is_named(file, said):
    assert said in refusal(file)


SPOILS = [
    ("transfers", DROP, "transfers: This section is missing"),
    ("campaign.game", "chess", "campaign › game: 'chess' is missing or unknown"),
    ("campaign.house_rules", ["free-beer"], "house_rules: This game has no “free-beer”"),
    ("members.1.role", "gm", "members: A campaign has exactly one GM"),
    ("members.1.user", 1, "members › row 2 › user: There is no such field"),
    ("members.1.id", 1, "members › row 2: Its id must be above"),
    ("accounts.3.balance", 1, "accounts › row 4: The ledger does not add up. Account 4 (Ace)"),
    ("accounts.3.balance", -1, "accounts › row 4: It repeats another row, or breaks a rule"),
    ("transfers.0.amount", 75_001, "Transfer 1 (Starting cash) should leave The galaxy"),
    ("transfers.1", DROP, "The ledger does not add up"),
    ("transfers.0.amount", "750", "transfers › row 1 › amount: Expected a whole number"),
    ("transfers.0.effect", "loan/7/paid", "effect: The file has no id 7 among its loans"),
    ("transfers.0.effect", "jackpot/1", "“jackpot/1” is not an automatic effect"),
    ("characters.0.name", "x" * 81, "name: Expected at most 80 characters"),
    ("characters.0.notes", "\x00", "notes: Control characters are not allowed"),
    ("characters.0.status", "undead", "characters › row 1 › status: Input should be 'active'"),
    ("characters.1.purse", 4, "characters › row 2: It repeats another row"),
    ("characters.2.heir", 3, "characters › row 3: Its heirs go round in a circle"),
    ("characters.0.revision", None, "characters › row 1: Its revision must be its last"),
    ("revisions.0.build.traits", {"wings-of-cheese": 1}, "no trait called “wings-of-cheese”"),
    ("portraits.0.webp", b64encode(picture()).decode(), "not a whole WebP picture"),
    ("items.0.goods.base", "banana", "items › row 1 › goods"),
    ("sessions.0.number", 5, "sessions › row 1: Sessions are numbered from 1"),
    ("sessions.1.ended_at", "2027-01-01T12:00", "ended_at: Input should have timezone info"),
    ("awards.1.fenced.holder_id", 1, "awards › row 2 › fenced: Expected exactly name"),
    ("fights.0.state.combatants.0.character", 9, "The file has no id 9 among its characters"),
    ("fights.0.state.notes.fired", {"x": {"a": 1}}, "fights › row 1: This makes no sense"),
    ("orders.0.quantity", 0, "orders › row 1 › quantity: Expected at least 1"),
    ("battles.0.state.ships.0.zone", "Z9", "battles › row 1: Wren is off the map"),
    ("worlds.0.types", ["cheese"], "worlds › row 1 › types: This game has no “cheese”"),
    ("worlds.0.moons", 1000, "moons: Expected at most 999"),
    ("encounters.0.asked", {"came-from": "x"}, "encounters › row 1 › asked › came-from"),
    *(
        ("notices.0.url", url, f"“{url}” is not a page of the campaign")
        for url in ("javascript:alert(1)", "//example.com/", "/campaigns/1/../2/")
    ),
]


@pytest.mark.slow
def test_each_fault_is_named_with_its_place():
    file = json.loads(RAW)
    for path, value, said in SPOILS:
        steps = [int(step) if step.isdigit() else step for step in path.split(".")]
        assert said in refusal(spoiled(file, steps, value))


def test_a_die_has_no_blank_face():
    path = ("checks", 0, "stored", 0, "checks", 0, "faces")
    file = spoiled(export(campaigns.nameless().gm), path, [0, 0])
    assert refusal(file) == "checks › row 1: [0, 0] is no throw."


def test_a_file_cannot_refer_to_another_campaigns_rows():
    other = Table()
    file = json.loads(RAW)
    for path, theirs in [
        (("transfers", 0, "source"), other.ace.purse_id),
        (("items", 0, "holder"), other.ace.pk),
        (("characters", 0, "counters"), [other.ace.xp_id]),
        (("fights", 0, "state", "combatants", 0, "character"), other.ace.pk),
        (("notices", 0, "url"), other.campaign.get_absolute_url()),
    ]:
        assert "The file has no id 77" in refusal(spoiled(file, path, theirs))


def test_past_a_limit_a_file_is_refused(monkeypatch):
    monkeypatch.setattr(bridge, "MOST_CAMPAIGNS", 1)
    imported(RAW)
    assert send(RAW).status_code == 409
    monkeypatch.setattr(bridge, "MOST_CAMPAIGNS", 2)
    monkeypatch.setattr(splitting, "MOST_ROWS", 10)
    assert refusal(RAW) == "An export can have at most 10 rows."
    monkeypatch.setattr(imports, "MOST_EXPORT_MEGABYTES", 1)
    assert refusal(b" " * (2**20 + 1)) == "An export can be at most 1 MB."


JUNK = [
    DROP,
    None,
    -1,
    0,
    1,
    2,
    9,
    29_000,
    10**14,
    1.5,
    True,
    "",
    "1",
    "<b>",
    [],
    [1],
    {},
    {"a": 1},
]


def paths(value, path=()):
    """Only the first and the last rows of a long list."""
    yield path
    if isinstance(value, dict):
        for key, each in value.items():
            yield from paths(each, (*path, key))
    elif isinstance(value, list):
        for at in sorted({0, len(value) - 1} if value else ()):
            yield from paths(value[at], (*path, at))


def mutate(file, seed, count):
    chance = Random(seed)
    places = [*paths(file)][1:]
    for _ in range(count):
        path = chance.choice(places)
        junk = chance.choice(JUNK)
        mutant = BytesIO(json.dumps(spoiled(file, path, junk)).encode())
        with transaction.atomic():
            try:
                job = imports.accept(file=mutant, user=newcomer())
                imports.run(job)
                imports.raise_if_failed(job)
            except Invalid as why:
                yield "broken" if str(why) == imports.BROKE else "refused", (path, junk, why)
            else:
                broken = broken_pages(job.campaign.members.get(role="gm"), about=path[0])
                yield "broken" if broken else "imported", (path, junk, broken)
            transaction.set_rollback(True)


@pytest.mark.parametrize("make", campaigns.EVERY_GAME)
@pytest.mark.slow
@pytest.mark.stricter_on_postgres
def test_a_mutant_is_refused_or_else_its_pages_open(make, seeded):
    seeded(0)
    results = [*mutate(export(make().gm), seed=1, count=25)]
    assert [what for verdict, what in results if verdict == "broken"] == []
    assert {verdict for verdict, _ in results} == {"refused", "imported"}
