"""Making a pack in one campaign, and importing it and its later versions into another."""

import json
from io import BytesIO

import pytest

from campaign.games.machinations.services import bestiary, designs, races
from campaign.homebrew.pack_file import file_of
from campaign.homebrew.services import entries, pack_imports, publishing
from campaign.market.models import Homebrew
from campaign.market.services.running_the_shop import save_homebrew
from rules.errors import Conflict, Invalid
from rules.machinations.enemies.designs import Design
from tests.campaign.addresses import API
from tests.campaign.homebrew.inventing import invent
from tests.tab import Tab
from tests.table import PISTOL, Table, api_of, browser_of, fresh

THINGS = {"enemies": ["Starer"], "designs": ["Old Faithful"], "races": ["Owl"], "wares": ["Hat"]}


@pytest.fixture
def maker(table):
    """Another campaign, whose trait Odd gives ranks in its skill Glaring."""
    maker = Table(prefix="maker-")
    gm = maker.gm
    maker.skill = invent(maker, "skill", "Glaring")
    maker.trait = invent(maker, "trait", "Odd", effects="+2 Glaring")
    invent(maker, "trait", "Left out")
    bestiary.save(plan=Design(kind="goon", name="Starer", traits={maker.trait.key: 1}), by=gm)
    designs.save(goods=PISTOL | {"name": "Old Faithful"}, by=gm)
    races.save(name="Owl", traits={maker.trait.key: 1}, by=gm)
    save_homebrew(
        wares=[Homebrew(name="Hat", shelf="Hats", price=5, modifiers=[["will", 1]])], by=gm
    )
    return maker


def published(maker, **contents):
    pack = publishing.publish(name="Eyes", by=maker.gm, **contents or {"things": THINGS})
    return json.dumps(file_of(pack)).encode()


def fates(table, file, **more):
    report = pack_imports.import_pack(file=file, by=table.gm, **more)
    return {line.name: line.fate.value for line in report.lines}


def own(table):
    return {each.name: each for each in table.campaign.own_entries.all()}


def test_a_pack_brings_what_its_things_need_and_a_repeat_changes_nothing(table, maker):
    file = published(maker)
    names = ["Glaring", "Odd", "Starer", "Old Faithful", "Owl", "Hat"]
    assert fates(table, file) == dict.fromkeys(names, "new")
    assert fates(table, file) == dict.fromkeys(names, "same")
    owl = table.recruit("Hoot", traits=table.campaign.races.get().traits)
    assert owl.sheet.rank(maker.skill.key) == 2


def test_a_newer_version_updates_what_was_left_alone_and_an_older_is_refused(table, maker):
    first = published(maker)
    fates(table, first)
    entries.edit(entry=own(table)["Glaring"], changes={"summary": "Mine"}, by=table.gm)
    entries.edit(entry=maker.trait, changes={"effects": "+3 Glaring"}, by=maker.gm)
    found = fates(table, published(maker))
    assert (found["Odd"], found["Glaring"]) == ("updated", "kept")
    entries.edit(entry=maker.skill, changes={"summary": "Theirs"}, by=maker.gm)
    third = published(maker)
    assert pack_imports.preview(file=third, by=table.gm).lines[0].fate == "clash"
    assert own(table)["Glaring"].details["summary"] == "Mine"
    fates(table, third, take=[maker.skill.key])
    assert own(table)["Glaring"].details["summary"] == "Theirs"
    with pytest.raises(Conflict, match="version 1 of Eyes, and you have 3"):
        fates(table, first)


def test_what_shares_only_a_name_never_replaces_the_campaigns_own(table, maker):
    invent(table, "trait", "odd", effects="+1 Will")
    designs.save(goods=PISTOL | {"name": "old faithful", "options": {"targeter": 1}}, by=table.ann)
    file = published(maker)
    found = fates(table, file)
    assert (found["Odd (Eyes)"], found["Old Faithful"]) == ("renamed", "clash")
    assert (own(table)["odd"].details["effects"], table.campaign.designs.get().by) == (
        "+1 Will",
        table.ann,
    )
    assert fates(table, file)["Odd (Eyes)"] == "same"


def test_the_page_previews_and_shows_changed_sheets_before_a_clash_is_taken(table, maker):
    fates(table, published(maker))
    owl = table.recruit("Hoot", traits={maker.trait.key: 1})
    entries.edit(entry=own(table)["Odd"], changes={"effects": "+1 Glaring"}, by=table.gm)
    entries.edit(entry=maker.trait, changes={"effects": "+3 Glaring"}, by=maker.gm)
    tab = Tab(table.gm, table.url("packs"))
    assert "Differs from yours" in tab.press("Look it over", {"file": BytesIO(published(maker))})
    assert "Effects</th><td>+1 Glaring</td><td><b>+3 Glaring</b>" in tab.text
    assert "<h3>Hoot</h3>" in tab.press("Import it", {"take": maker.trait.key})
    assert fresh(owl).sheet.rank(maker.skill.key) == 1
    assert tab.press("Import it") == "Took 1 thing from Eyes."
    assert fresh(owl).sheet.rank(maker.skill.key) == 3
    assert tab.client.get(table.url("import-pack")).url == table.url("packs")  # As Back does.


def test_the_form_makes_a_pack_to_download_and_raises_its_version_only_for_a_change(maker):
    tab = Tab(maker.gm, maker.url("new-pack"))
    assert tab.press("Make it", {"name": "Eyes", "trait": maker.trait.key}).startswith("Version 1")
    pack = maker.campaign.packs.get()
    assert Tab(maker.gm, maker.url("edit-pack", pack)).press("Make it").startswith("Version 1")
    file = browser_of(maker.gm).get(maker.url("download-pack", pack)).json()
    assert [each["details"]["name"] for each in file["entries"]] == ["Glaring", "Odd"]


def spoil(*path, to):
    def spoilt(file):
        found = whole = json.loads(file)
        for step in path[:-1]:
            found = found[step]
        found[path[-1]] = to
        return json.dumps(whole).encode()

    return spoilt


BAD_FILES = [
    (lambda file: file[:200], "cut short, at line 1, column"),
    (lambda file: file[:-1], "cut short"),
    (lambda file: b"name,price", "not JSON: Expecting value, at line 1, column 1"),
    (lambda file: file + b" " * 2_100_000, "at most 2 MB"),
    (spoil("game", to="mother"), "is for Mother, and this campaign plays Machinations"),
    (spoil("things", "designs", "Old Faithful", "name", to=1e999), "cannot be stored"),
    (spoil("things", "designs", "Old Faithful", "name", to="\0"), "Control characters"),
    (spoil("game", to="\ud800"), "cannot be stored"),
    (spoil("format", to=2), "newer Shore Leave"),
    (spoil("entries", 1, "kind", to="spell"), "entries › row 2: This game has no kind"),
    (spoil("entries", 1, "details", "colour", to=1), "entries › row 2: Colour: There is no such"),
    (spoil("entries", 1, "details", "effects", to="+1 Chram"), "entries › row 2: “+1 Chram”"),
    (spoil("entries", 0, "key", to="homebrew-" + "0" * 10), "row 2: Odd needs “homebrew-"),
    (
        spoil("things", "enemies", "Starer", "traits", to={"x": 1}),
        "enemies › Starer: This game has no “x”",
    ),
    (
        spoil("things", "designs", "Old Faithful", "base", to="x"),
        "designs › Old Faithful: The shop",
    ),
    (
        spoil("things", "wares", "Hat", "modifiers", to=[["x", 1]]),
        "wares › Hat: This game has no “x”",
    ),
]


def test_a_bad_file_is_refused_with_its_cause_and_place_and_leaves_nothing(table, maker):
    file = published(maker)
    for spoilt, why in BAD_FILES:
        with pytest.raises(Invalid) as refusal:
            fates(table, spoilt(file))
        assert why in str(refusal.value)
    campaign = fresh(table.campaign)
    left = (campaign.own_entries, campaign.packs, campaign.custom_enemies, campaign.designs)
    assert [rows.count() for rows in left] == [0, 0, 0, 0]
    assert maker.trait.key not in campaign.rules.catalogues["traits"]


def test_the_api_makes_previews_and_imports_one(table, maker):
    sent = {"name": "Eyes", "entries": [maker.trait.key]}
    made = api_of(maker.gm).post(f"{API}campaigns/{maker.campaign.pk}/packs/", sent).json()
    file = api_of(maker.gm).get(f"{API}packs/{made['id']}/").json()
    for route, count in (("preview", 0), ("import", 2)):
        answer = api_of(table.gm).post(f"{API}campaigns/{table.campaign.pk}/packs/{route}/", file)
        assert [line["fate"] for line in answer.json()["lines"]] == ["new", "new"]
        assert table.campaign.own_entries.count() == count
