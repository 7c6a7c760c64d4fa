import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.market.models import Homebrew
from campaign.market.services.homebrew import cells_of, read_ware
from tests.campaign.addresses import API
from tests.table import Table, api_of, browser_of, said

CLOAK = "Name,Price,Shelf,Summary,Works as,Effects\nCloak,5,Hats,Warm.,Medium Armour,+1 Stealth\n"
MEDIUM = {"kind": "armour", "base": "medium"}


def preview(table, saved, **more):
    file = SimpleUploadedFile("list.csv", saved if isinstance(saved, bytes) else saved.encode())
    return browser_of(table.gm).post(table.url("import-homebrew"), {"file": file, **more})


def bring_in(table, saved, **more):
    text = preview(table, saved, **more).context["text"]
    browser_of(table.gm).post(table.url("import-homebrew"), {"text": text})


def stored(table):
    fields = ("price", "shelf", "summary", "like", "modifiers")
    return table.campaign.homebrew.values_list(*fields).get()


def test_a_new_price_list_keeps_what_it_has_no_column_for(table):
    bring_in(table, CLOAK)
    assert (
        "+1 Stealth" in preview(table, "Name,Price\nCLOAK,7").text.split("Updates yours")[1][:300]
    )
    bring_in(table, "Name,Price\nCLOAK,7")
    assert stored(table) == (700, "Hats", "Warm.", MEDIUM, [["skill:stealth", 1]])
    api_of(table.gm).post(
        f"{API}campaigns/{table.campaign.pk}/wares/", {"name": "Cloak", "price": 9}
    )
    assert stored(table) == (900, "Hats", "Warm.", MEDIUM, [["skill:stealth", 1]])


@pytest.mark.parametrize("row", ["Cloak,7,,", "Cloak,7"])
def test_an_empty_cell_clears(table, row):
    bring_in(table, CLOAK)
    bring_in(table, f"Name,Price,Effects,Summary\n{row}")
    assert stored(table) == (700, "Hats", "", MEDIUM, [])


def test_one_statistic_can_change_and_leave_the_others(db):
    table = Table("nameless")
    bring_in(table, "Name,Price,Skill,Damage,Area\nBomb,5,Thrown weapons,+1,20/-2")
    bring_in(table, "Name,Price,Damage\nBomb,5,+3")
    like = table.campaign.homebrew.get().like
    assert [like[key] for key in ("skill", "damage", "feet", "blast")] == [
        "thrown-weapons",
        3,
        20,
        -2,
    ]


@pytest.mark.parametrize("game", ["machinations", "nameless", "mother"])
def test_any_effect_survives_being_kept(db, game):
    campaign = Table(game).campaign
    for target in campaign.rules.targets:
        ware = Homebrew(campaign=campaign, name="Hat", price=100, modifiers=[(target, -2)])
        assert read_ware(campaign.rules, cells_of(ware)).modifiers == [(target, -2)]


def test_adding_a_ware_does_not_wipe_one_of_that_name(table):
    bring_in(table, CLOAK)
    page = browser_of(table.gm).post(table.url("homebrew-ware"), {"name": "cloak", "price": "1"})
    assert "already a ware called" in said(page)
    assert stored(table)[0] == 500


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łódź", "cp1250"),
        ("Меч", "cp1251"),
        ("Épée", "mac-roman"),
        ("Café", "cp1252"),
        ("剣", "utf-16"),
    ],
)
def test_another_encoding_is_asked_for_and_never_guessed(table, name, encoding):
    saved = f"Name,Price\n{name},5\n".encode(encoding)
    refused = preview(table, saved)
    assert refused.context["rows"] == []
    assert "Save the spreadsheet as “CSV UTF-8”, or choose" in refused.text
    bring_in(table, saved, encoding=encoding)
    assert table.campaign.homebrew.get().name == name


def test_the_preview_lists_every_row_that_is_skipped(table):
    page = preview(table, "Loot list\n\nName,Price,Stock\nHat,2,1\nCap,3,1\nSum,5,2\nTotal,5,\n")
    assert [ware.name for ware, *_ in page.context["rows"]] == ["Hat", "Cap"]
    for line in (
        "Line 1, “Loot list”: above the headings",
        "The column “Stock”",
        "Line 6, “Sum, 5, 2”: a total",
        "Line 7, “Total, 5”: a total",
    ):
        assert line in page.text


def test_a_ware_can_be_called_sum(table):
    bring_in(table, "Name,Price\nHat,2\nCap,3\nSum,40\n")
    assert table.campaign.homebrew.get(name="Sum").price == 4000


def test_homebrew_is_told_apart_from_a_book_ware_of_its_name(table):
    bring_in(table, "Name,Price,Shelf\nMedium Armor,5,Armour\nTin Hat,5,Armour")
    copy, hat = (table.buy(table.ace, ware.goods) for ware in table.campaign.homebrew.all())
    assert (copy.name, hat.name) == ("Medium Armor (homebrew)", "Tin Hat")
    assert "Medium Armor (homebrew)" in browser_of(table.gm).get(table.url("offer")).text
    shop = browser_of(table.ann).get(table.url("shop"), {"q": "medium armour"}).text
    assert "Medium Armor (homebrew)" in shop
    assert "Medium Armour<" in shop
