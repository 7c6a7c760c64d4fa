import pytest

from campaign.characters.services import revisions as characters
from campaign.dashboard.services.campaign_setup import configure
from campaign.games.mother.services import advances
from campaign.market.services import inventory, purses, running_the_shop
from campaign.market.services import trade as market
from campaign.sessions.services import awards, departures, reports
from campaign.sessions.services import planning as sessions
from rules.errors import Conflict, Invalid
from tests.table import api_of, browser_of, fresh, said, xp

RIFLE = {"kind": "weapon", "base": "pulse-rifle"}
WARRIOR = {"kind": "defeat", "enemy": "warrior"}  # 29 XP


def test_mother_sets_the_starting_xp_for_everyone_who_has_not_played(table):
    table.play(attending=[table.ace])
    configure(options={"starting_xp": 30}, by=table.gm)
    assert [xp(each) for each in (table.ace, table.bolt, table.recruit("New"))] == [0, 30, 30]
    table.buy(table.bolt, RIFLE)
    [warning] = configure(options={"starting_xp": 10}, by=table.gm).values()
    assert (xp(table.bolt), "2 XP short" in str(warning)) == (18, True)


def test_an_advance_says_what_it_would_change(table):
    build = {"abilities": {"accuracy": 2, "intellect": 1, "physique": 2}, "liabilities": ["slow"]}
    hicks = table.recruit("Hicks", table.ann, **build)
    page = browser_of(table.ann).get(table.url("mother:advance", hicks)).text
    assert "Intellect <b>1 → 2</b>" in page
    assert "Speed <b>4 → 8</b>" in page  # Slow takes 4 ft off 8, and Fast adds 4.


def test_the_api_pays_in_whole_xp_at_the_buyers_own_price(table):
    home = f"/api/v1/campaigns/{table.campaign.pk}/"
    api = api_of(table.ann)
    build = {"abilities": {"accuracy": 2, "intellect": 1, "physique": 2}, "liabilities": ["costly"]}
    made = api.post(f"{home}characters/", {"name": "Vasquez", "build": build}).json()
    assert (made["xp"], made["purse"], made["level"], api.get(home).json()["purse"]) == (
        0,
        None,
        None,
        None,
    )
    buy = f"/api/v1/characters/{made['id']}/purchases/"
    assert api.post(buy, RIFLE).json() == {"detail": "Vasquez is 15 XP short."}
    table.grant(table.ann.characters.last(), xp=50)
    quotes = [
        api.post(f"{home}quotes/", RIFLE | more).json()["price"]
        for more in ({}, {"character": made["id"]})
    ]
    assert quotes == [12, 15]
    assert [api.post(buy, RIFLE).status_code for _ in range(3)] == [201, 201, 409]
    assert api.get(f"/api/v1/characters/{made['id']}/").json()["xp"] == 20
    assert (
        "15 XP"
        in browser_of(table.ann).get(table.url("shop"), {"for": made["id"], "q": "pulse"}).text
    )


def test_xp_cannot_be_given_pooled_inherited_or_got_by_selling(table):
    table.grant(table.ace, xp=30)
    item = table.buy(table.ace, RIFLE)
    for refused in (
        lambda: purses.give(giver=table.ace, to=table.bolt, amount=1, by=table.ann),
        lambda: market.sell(item=item, by=table.ann),
        lambda: table.buy(table.ace, RIFLE, crew_pays=True),
    ):
        with pytest.raises(Conflict, match="no money"):
            refused()
    departures.record_departure(character=table.ace, status="dead", heir=table.bolt, by=table.ann)
    market.return_purchase(item=fresh(item), by=table.bob)
    assert (xp(table.ace), xp(table.bolt), table.is_balanced) == (30, 0, True)


def test_objects_need_an_open_shop_and_advances_do_not(table):
    table.grant(table.ace, xp=40)
    running_the_shop.set_terms(is_open=False, level=100, hidden=[], by=table.gm)
    with pytest.raises(Conflict, match="closed"):
        table.buy(table.ace, RIFLE)
    advances.advance(character=table.ace, key="endurance", by=table.ann)
    assert (xp(table.ace), fresh(table.ace).gauges["endurance"].current) == (16, 5)
    with pytest.raises(Conflict, match="5 XP short"):
        advances.advance(character=table.ace, key="accuracy", by=table.ann)


def test_a_gift_must_fit_too(table):
    packer = table.recruit("Packer", liabilities=["minimalist"])
    for each in (table.ace, packer):
        table.grant(each, xp=12)
        item = table.buy(each, RIFLE)
    with pytest.raises(Conflict, match="with 0 free"):
        inventory.give(item=table.ace.items.get(), to=packer, by=table.ann)
    inventory.give(item=item, to=table.ace, by=table.gm)
    assert table.ace.items.count() == 2


def test_an_enemy_pays_at_once_and_the_log_can_be_taken_back(table):
    session = table.open()
    both = awards.log_award(session=session, award=WARRIOR, by=table.gm)
    awards.log_award(session=session, award=WARRIOR | {"characters": [table.ace.pk]}, by=table.gm)
    assert (xp(table.ace), xp(table.bolt)) == (15 + 29, 15)
    with pytest.raises(Conflict, match="Bolt has a share"):
        sessions.edit(session=session, attending=[table.ace], by=table.gm)
    awards.strike(award=both, by=table.gm)
    assert (xp(table.ace), xp(table.bolt)) == (29, 0)
    sessions.undo_opening(session=session, by=table.gm)
    assert xp(table.ace) == 0
    sessions.open_session(session=session, by=table.gm)
    table.buy(table.ace, RIFLE)
    with pytest.raises(Conflict, match="Ace is 12 XP short"):
        awards.strike(award=session.awards.get(), by=table.gm)
    assert (table.end(session).state, xp(table.ace), table.is_balanced) == ("settled", 17, True)


def test_the_preview_rolls_what_is_paid_and_a_later_asset_changes_nothing(table):
    moody = table.recruit("Moody", liabilities=["inefficient", "slow"], assets=["efficient"])
    session = table.open([moody])
    horde = WARRIOR | {"count": 60}
    [line] = reports.preview(session, reports.Report(add=[horde])).lines
    assert line.xp.parts[0] == ("Warrior", 60 * 29)
    assert len(line.xp.parts) > 1
    table.end(session, horde)
    assert xp(moody) == line.xp.value
    advances.advance(character=moody, key="efficient", by=table.gm)
    table.correct(session, add=[{"kind": "xp", "amount": 1}])
    assert xp(moody) == line.xp.value - 64 + 1


def test_the_builder_rolls_when_mother_says_so_and_never_twice(table):
    configure(options={"rolled": True, "free_assets": 2}, by=table.gm)
    ann = browser_of(table.ann)
    sent = {"name": "Kane", "accuracy": 3, "intellect": 1, "physique": 1}
    ann.post(
        table.url("mother:builder"), sent | {"to_roll": 2, "liabilities": "slow", "holster": 1}
    )
    kane = table.ann.characters.last()
    assert len(kane.build["rolled"]) >= 4
    assert (len(kane.build["assets"]), "holster" in kane.build["assets"]) == (3, True)
    ann.post(table.url("mother:builder", kane), sent | {"to_roll": 2, "holster": 1, "accuracy": 2})
    assert fresh(kane).build == kane.build | {
        "abilities": {"accuracy": 2, "intellect": 1, "physique": 1}
    }


def test_a_refused_build_keeps_what_was_typed(table):
    sent = {
        "name": "Kane",
        "accuracy": 3,
        "intellect": 3,
        "physique": 1,
        "to_roll": 0,
        "liabilities": "weak",
    }
    page = said(browser_of(table.ann).post(table.url("mother:builder"), sent))
    assert all(each in page for each in ("not 7", 'value="Kane"', 'value="weak" checked'))


def test_a_rolled_character_is_whole(table):
    browser_of(table.ann).post(table.url("mother:roll"))
    rolled = table.ann.characters.last()
    assert (
        sum(rolled.build["abilities"].values()),
        len(rolled.build["liabilities"]),
        len(rolled.build["assets"]),
    ) == (5, 2, 1)


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (
            {"area": 4, "distance": 11, "size": "small", "shot": "standard", "accuracy": 2},
            [18, "5/16"],
        ),
        (
            {"area": 4, "distance": 60, "size": "large", "shot": "standard", "accuracy": 3},
            [46, "1/144"],
        ),
        ({"area": 4, "distance": 4, "accuracy": 2}, [12, "3/4"]),
        ({"area": 4, "distance": 4, "size": "None", "shot": None, "accuracy": 2}, [12, "3/4"]),
    ],
)
def test_the_odds_route(client, sent, answer):
    assert (
        list(client.post("/api/v1/rules/mother/odds/", sent, "application/json").json().values())
        == answer
    )


def test_the_dead_share_only_in_a_fight_that_they_are_named_in(table):
    session = table.open()
    departures.record_departure(character=table.bolt, status="dead", by=table.bob)
    table.end(session, WARRIOR, WARRIOR | {"characters": [table.ace.pk, table.bolt.pk]})
    assert (xp(table.ace), xp(table.bolt)) == (29 + 15, 15)


def test_mother_can_take_back_rolled_assets_and_chosen_ones_stay(table):
    keen = table.recruit(
        "Keen", table.ann, liabilities=["slow", "Distractible"], assets=["holster"]
    )
    assert configure(options={"rolled": True, "free_assets": 2}, by=table.gm) == {}
    assert len(fresh(table.ace).build["assets"]) == 2
    page = browser_of(table.ann).get(table.url("mother:builder", keen)).text
    assert 'value="feeble-minded" checked' in page
    assert configure(options={"free_assets": 0}, by=table.gm) == {}
    assert fresh(table.ace).build["assets"] == []


def test_a_free_asset_taken_as_an_advance_is_never_charged_for(table):
    configure(options={"starting_xp": 100, "free_assets": 1}, by=table.gm)
    advances.advance(character=table.ace, key="lucky", by=table.ann)
    configure(options={"free_assets": 0}, by=table.gm)
    assert xp(table.ace) == 100
    advances.advance(character=table.ace, key="accuracy", by=table.ann)
    assert xp(table.ace) == 79


@pytest.mark.parametrize(
    ("liability", "cause"), [("costly", "would have cost more"), ("overweight", "no armor")]
)
def test_an_edit_cannot_keep_what_it_would_not_have_allowed(table, liability, cause):
    table.grant(table.ace, xp=8)
    table.buy(table.ace, {"kind": "equipment", "base": "ballistic-armor"})
    with pytest.raises(Invalid, match=cause):
        characters.revise(
            character=table.ace, build=table.ace.build | {"liabilities": [liability]}, by=table.ann
        )
