import pytest

from campaign.core.emblems import GAMES, emblem_name
from rules import registry
from rules.machinations.content.stats import Save
from rules.machinations.equipment.wares import BOOK_WARES
from rules.mother.build import ABILITIES
from tests.table import Table, browser_of
from tools.emblems import FOLDER, used_emblems

CATALOGUES = {
    "machinations": {
        "class": ["classes"],
        "skill": ["skills"],
        "power": ["powers"],
        "trait": ["traits"],
        "condition": ["conditions"],
        "enemy": ["enemies", "traps"],
        "downtime": ["downtime"],
    },
    "mother": {"trait": ["assets", "liabilities"], "enemy": ["enemies"]},
    "nameless": {
        "skill": ["qualities", "skills"],
        "power": ["paranormal-abilities"],
        "trait": ["hoses", "endowments", "other-purchases", "vehicle-parts"],
    },
}
UNLISTED = {
    "machinations": {
        ("skill", "social-reaction"),
        *(("save", save.value) for save in Save),
        *(
            ("ware", f"{kind}/{ware.key}")
            for kind in ("retainer", "lifestyle", "business")
            for ware in BOOK_WARES.kinds[kind]
        ),
    },
    "mother": {("skill", ability) for ability in (*ABILITIES, "endurance")},
    "nameless": set(),
}


@pytest.mark.parametrize("key", registry.GAMES)
def test_a_games_table_has_an_emblem_for_each_of_its_things_and_for_nothing_else(key):
    game = registry.GAMES[key]
    things = {
        *UNLISTED[key],
        *(("ware", listing.key) for listing in game.listings),
        *(("shelf", listing.entry.section) for listing in game.listings),
        *(("condition", entry.key) for entry in registry.SCENES[key].CONDITIONS),
        *(
            (kind, entry.key)
            for kind, names in CATALOGUES[key].items()
            for name in names
            for entry in game.catalogues[name]
        ),
    }
    assert {(kind, thing) for kind, table in GAMES[key].items() for thing in table} == things


def test_exactly_the_emblems_that_are_used_have_files():
    assert {path.stem for path in FOLDER.glob("*.svg")} == used_emblems(), "Run `make emblems`."


@pytest.mark.parametrize(
    ("kind", "key", "shelf", "name"),
    [
        ("ware", "gear/tent", "Gadgets", "camping-tent"),
        ("ware", "homebrew/7", "Gadgets", "jetpack"),
        ("ware", "homebrew/7", "Odd WEAPONS", "crossed-swords"),
        ("ware", "homebrew/7", "armor", "chest-armor"),
        ("ware", "homebrew/7", "Oddments", "cargo-crate"),
        ("ware", "", "", "cargo-crate"),
        ("skill", "lore:history", "", "open-book"),
        ("skill", "juggling", "", "skills"),
    ],
)
def test_a_thing_with_no_emblem_of_its_own_borrows_one(kind, key, shelf, name):
    assert emblem_name("machinations", kind, key, shelf) == name


@pytest.mark.django_db
def test_the_rules_reference_shows_emblems_and_credits_them():
    table = Table("mother")
    browser = browser_of(table.gm)
    found = browser.get(table.url("reference"), {"q": "shotgun"}).text
    assert "emblems/sawed-off-shotgun." in found
    assert "emblems/shotgun-rounds." in found
    assert "game-icons.net" in found
    assert "emblems/banana-peel." in browser.get(table.url("reference", "liabilities")).text
    assert "emblems/" not in browser.get(table.url("reference", "rulings")).text
