import pytest

from campaign.characters.models import Draft
from campaign.games.machinations.selectors.gear_list_import import items_to_grant
from campaign.games.machinations.services import drafts
from rules.errors import Conflict, Invalid
from rules.machinations.catalogues import BOOK
from tests.table import KILLER, browser_of, gp, purse


def draft_with(table, gear, **more):
    paper = {"xp": 0, "money": gp(20), "gear": gear}
    build = KILLER | {"method": "typed"}
    return table.ann.drafts.create(name="Zed", build=build, paper=paper, **more)


def accepted(table, gear):
    draft = draft_with(table, gear)
    drafts.finish(draft=draft, by=table.ann)
    return drafts.finish(draft=draft, by=table.gm)


def test_a_ready_made_design_brings_its_statistics(table):
    gun = accepted(table, "acs gigantor revolver").items.get()
    assert (gun.name, gun.value) == ("ACS Gigantor Revolver", gp(675))
    assert gun.goods["options"] == {"vicious": 2, "reduced-capacity": 1}


@pytest.mark.parametrize("mark", [" (worn)", " [Equipped]", ", worn", " - worn"])
def test_the_suit_that_is_marked_as_worn_is_worn(table, mark):
    zed = accepted(table, f"Light Armour\nMedium Armour{mark}")
    assert [item.name for item in zed.items.filter(equipped=True)] == ["Medium Armour"]


def test_a_remark_stays_in_the_name_and_costs_no_statistics(table):
    suits = accepted(table, "2 x Medium Armour (dented, smelly)").items.get()
    assert (suits.name, suits.quantity) == ("Medium Armour (dented, smelly)", 2)
    assert (suits.goods["base"], suits.value) == ("medium", gp(100))


@pytest.mark.parametrize(
    "typed",
    ["3 days rations", "2 weeks' food", "5 gallons of fuel", "500 gp gem", "Rations (3 days)"],
)
def test_a_length_of_time_or_a_worth_is_not_a_count(typed):
    assert items_to_grant(typed, BOOK) == [{"name": typed, "quantity": 1, "value": None}]


def test_a_price_in_brackets_is_a_value():
    assert items_to_grant("Idol (1,300 gp)", BOOK) == [
        {"name": "Idol", "quantity": 1, "value": gp(1300)}
    ]


@pytest.mark.parametrize("typed", ["1,500 gp", "1500GP", "Cash: 1500", "2. 1 500 gold pieces"])
def test_money_on_the_list_goes_into_the_purse(table, typed):
    draft = draft_with(table, typed, submitted=True)
    assert "1,520" in browser_of(table.gm).get(table.url("machinations:review", draft)).text
    zed = drafts.finish(draft=draft, by=table.gm)
    assert (purse(zed), zed.items.count()) == (1520, 0)


@pytest.mark.parametrize("typed", ["Vision Mode\nCybernetic Eye", "Cybernetic Eye\nVision Mode"])
def test_implants_may_be_listed_in_any_order(table, typed):
    fitted = accepted(table, typed).items.filter(fitted=True)
    assert {item.name for item in fitted} == {"Cybernetic Eye", "Vision Mode"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2 x Fighter/Hopper", "one at a time"),
        ("Vision Mode", "Eye"),
        ("Cybernetic Heart\nCybernetic Heart", "Heart"),
    ],
)
def test_gear_that_could_not_be_accepted_is_refused_as_it_is_sent(table, typed, cause):
    with pytest.raises((Invalid, Conflict), match=cause):
        drafts.finish(draft=draft_with(table, typed), by=table.ann)
    assert not Draft.objects.get().submitted


def test_sending_a_character_to_the_gm_makes_nothing_yet(table):
    told = table.ann.notices.count()
    logged = table.campaign.activity.count()
    drafts.finish(draft=draft_with(table, "Climbing Rope"), by=table.ann)
    assert Draft.objects.get().submitted
    assert (table.campaign.characters.count(), table.campaign.items.count()) == (2, 0)
    assert (table.ann.notices.count(), table.campaign.activity.count()) == (told, logged)


def test_the_gm_can_open_a_stored_list_with_a_line_that_cannot_be_read(table):
    draft = draft_with(table, "Rope\n1,5 gp", submitted=True)
    page = browser_of(table.gm).get(table.url("machinations:review", draft))
    assert "“1,5 gp”: That comma is ambiguous" in page.text
