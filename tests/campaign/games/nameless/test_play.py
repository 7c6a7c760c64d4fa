import pytest

from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.crews.models import Member
from campaign.dashboard.services.campaign_setup import configure
from campaign.games.nameless.services import growth, karma
from campaign.market.services import ware_import
from rules.errors import Conflict, Invalid
from tests.rules.dice import loaded
from tests.table import api_of, browser_of, fresh, loot, purse, said, xp


def counters(character):
    return [fresh(character).accounts[key].balance for key in ("yin", "yang", "chances")]


def give(table, character, **amounts):
    for kind, amount in amounts.items():
        karma.award(character=character, kind=kind, amount=amount, by=table.gm)


def test_a_session_is_worth_at_least_five_each_and_nothing_evaporates(table):
    session = table.open()
    with pytest.raises(Invalid, match="at least 5"):
        table.end(session, ending={"points": 4})
    bonus = {"kind": "xp", "amount": 3, "characters": [table.ace.pk]}
    assert table.end(session, bonus, loot(101)).state == "settled"
    table.play(attending=[table.bolt], ending={"points": 9})
    assert (xp(table.ace), xp(table.bolt), purse(table.ace)) == (23 + 8, 23 + 14, 350.5)


def test_yin_and_yang_cancel_and_buy_points_and_chances(table):
    give(table, table.ace, yin=3, yang=19)
    assert counters(table.ace) == [0, 16, 1]
    for wanted in ("xp", "chances"):
        karma.exchange(character=table.ace, wanted=wanted, by=table.ann)
    with pytest.raises(Conflict, match="4 more than"):
        karma.exchange(character=table.ace, wanted="xp", by=table.ann)
    karma.undo_a_deed(character=table.ace, deed="The lever", by=table.ann)
    assert (counters(table.ace), xp(table.ace), table.is_balanced) == ([0, 1, 1], 24, True)


def test_jekyll_and_hyde_keeps_both_and_the_fate_bound_get_neither(table):
    hyde = table.recruit("Hyde", picks=[{"key": "jekyll-and-hyde"}])
    give(table, hyde, yin=3, yang=3)
    karma.exchange(character=hyde, wanted="xp", by=table.gm)
    assert sum(counters(hyde)[:2]) == 1
    fated = table.recruit("Fated", picks=[{"key": "fate-bound"}])
    with pytest.raises(Conflict, match="Fate-Bound"):
        give(table, fated, yang=1)
    assert counters(fated) == [0, 0, 0]


@pytest.fixture
def missed(table, monkeypatch):
    """Ace's Power 3, with 1 Yang spent on it, has rolled a 5. The next die is a 6."""
    monkeypatch.setattr(Member, "roll", staticmethod(loaded(5, 6, 1)))
    give(table, table.ace, yang=1)
    give(table, table.bolt, yin=2)
    url = table.url("nameless:check", table.ace) + "?rating=power"
    assert (
        "2/3 (66.7%)"
        in browser_of(table.ann).post(url, {"karma": 1}, headers={"HX-Request": "true"}).text
    )
    assert not table.campaign.checks.exists()
    return browser_of(table.ann).post(url, {"karma": 1}).url


def meddle(person, url, payer, do, amount=1):
    return said(
        browser_of(person).post(
            url, {"payer": (payer and payer.pk) or "", "do": do, "amount": amount}
        )
    )


def test_anyone_can_shift_a_check_after_the_roll(table, missed):
    assert counters(table.ace)[1] == 0
    assert "Power: success" in meddle(table.bob, missed, table.bolt, "help-0-0-0")
    assert "Power: failure" in meddle(table.gm, missed, None, "hinder-0-0-0", 2)
    assert "is short" in meddle(table.bob, missed, table.bolt, "help-0-0-0", 2)
    assert "listed" in meddle(table.bob, missed, table.ace, "help-0-0-0")
    assert counters(table.bolt) == [1, 0, 1]


def test_a_second_chance_rerolls_one_die(table, missed):
    assert "no longer on the table" in meddle(table.ann, missed, table.ace, "reroll-0-0-1")
    assert "turned a 5 into a 6. Ace tried Power: fumble" in meddle(
        table.ann, missed, table.ace, "reroll-0-0-0"
    )
    assert "cannot undo" in meddle(table.bob, missed, table.bolt, "help-0-0-0")
    assert "1 Second Chance short" in meddle(table.ann, missed, table.ace, "reroll-0-0-1")


def test_a_roll_stands_under_the_house_rule_or_once_a_session_has_opened(table, missed):
    configure(house_rules=["karma-before-the-roll"], by=table.gm)
    assert "before the roll" in meddle(table.bob, missed, table.bolt, "help-0-0-0")
    table.open()
    assert "it stands" in meddle(table.ann, missed, table.ace, "reroll-0-0-0")


def test_a_ware_is_a_weapon_on_the_check_page(table):
    ware = {
        "name": "Zap Gun",
        "price": "250 Crowns",
        "skill": "shoot",
        "damage": "+2",
        "area": "10 ft / −5",
    }
    made = api_of(table.gm).post(f"/api/v1/campaigns/{table.campaign.pk}/wares/", ware).json()
    assert made["facts"] == ["Shoot", "Damage +2", "Within 10 ft, pass Power -5 or die"]
    table.buy(table.ace, made["goods"])
    page = browser_of(table.ann).get(table.url("nameless:check", table.ace), {"rating": "shoot"})
    assert (purse(table.ace), "5 or less" in page.text) == (50, True)


def test_a_price_list_is_read_as_a_spreadsheet_saves_it(table):
    text = (
        "Guns\n\nITEM;Price (GC);Skill;Damage Modifier;Area of Effect\nBomb;1.200,50;Thrown "
        "weapons;-;(20/-2)\nHat;3;;;\n"
    )
    [bomb, hat], ignored = ware_import.read_csv(table.campaign.rules, text)
    assert (bomb.price, hat.like, ignored) == (1200_50, {}, ["Line 1, “Guns”: above the headings"])
    assert [bomb.like[key] for key in ("skill", "damage", "feet", "blast")] == [
        "thrown-weapons",
        0,
        20,
        -2,
    ]
    with pytest.raises(Invalid, match="Line 2: Skill “Juggling”"):
        ware_import.read_csv(table.campaign.rules, "Name,Price,Skill\nBalls,3,Juggling")


def test_the_rich_pay_nothing_if_the_gm_agrees_and_cannot_sell_it_on(table):
    heiress = table.recruit("Heiress", table.ann, picks=[{"key": "rich"}])
    yacht = table.campaign.homebrew.create(name="Yacht", price=9_000_00, shelf="Toys")
    ann = browser_of(table.ann)
    assert "not Rich" in said(ann.post(table.url("nameless:ask-for-ware", table.ace, yacht)))
    ann.post(table.url("nameless:ask-for-ware", heiress, yacht))
    browser_of(table.gm).post(table.url("nameless:grant", table.campaign.player_requests.get()))
    assert (purse(heiress), heiress.items.get().sale_price) == (300, 0)


@pytest.mark.parametrize(
    ("sent", "success"),
    [
        ({"rating": 3, "modifier": 5}, "17/18"),
        ({"rating": 0, "gifted": 1, "lucky": 1}, "11/72"),
        ({"rating": 6, "modifier": 0, "gifted": 0, "inept": 1, "lucky": 0, "unlucky": 4}, "25/36"),
    ],
)
def test_the_odds_route(client, sent, success):
    assert (
        client.post("/api/v1/rules/nameless/odds/", sent, "application/json").json()["success"]
        == success
    )


def test_nobody_is_gifted_and_inept(client):
    sent = {"rating": 3, "gifted": 1, "inept": 1}
    assert client.post("/api/v1/rules/nameless/odds/", sent, "application/json").status_code == 400


def test_an_injury_is_still_on_the_sheet_after_its_fight(table):
    fight = tracker.prepare(kind=Fight, name="The bar", by=table.gm)
    tracker.make_move(combat=fight, move="start", by=table.gm)
    tracker.make_move(
        combat=fight, actor_id=1, move="give", answers={"condition": "hurt"}, by=table.gm
    )
    tracker.make_move(combat=fight, move="finish", by=table.gm)
    assert [each.key for each in fresh(table.ace).conditions.all()] == ["hurt"]
    assert "Hurt" in browser_of(table.ann).get(table.ace.get_absolute_url()).text


def test_a_malignant_gift_rolls_for_fainting_from_the_sheet(table, monkeypatch):
    picks = [{"key": "heal"}, {"key": "malignant-gift", "subject": "heal"}]
    growth.develop(character=table.ace, picks=[p | {"free": True} for p in picks], by=table.gm)
    monkeypatch.setattr(Member, "roll", staticmethod(loaded(2, 4)))
    browser_of(table.ann).post(table.url("nameless:check", table.ace) + "?rating=heal", {})
    [_, faint] = table.campaign.checks.get().attempts
    assert (faint.checks[0].name, faint.story) == ("Power, not to faint", "4 against 3, failure")


def test_hanky_panky_is_five_harder_without_tools(table):
    url = table.url("nameless:check", table.ace) + "?rating=hanky-panky"
    assert "None of the right tools (-5)" in browser_of(table.ann).get(url).text
