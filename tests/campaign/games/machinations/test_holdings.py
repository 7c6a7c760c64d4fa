import json
from functools import partial

import pytest
from django.core.exceptions import PermissionDenied

from campaign.crews.models import Campaign
from campaign.games.machinations.models import Business
from campaign.games.machinations.services import (
    businesses,
    carousing,
    designs,
    lifestyles,
    retainers,
    session_start,
)
from campaign.market.services import grants, inventory, running_the_shop, standing_orders
from campaign.market.services import trade as market
from campaign.sessions.services import departures, evaporation
from campaign.sessions.services import planning as sessions
from campaign.starships.services import damage, hold
from rules.errors import Conflict, Invalid
from rules.machinations.sessions.carousing import Outcome
from tests.table import FIGHTER, PISTOL, browser_of, fresh, gp, loot, purse, said


def house_rules(table, *keys):
    Campaign.objects.update(house_rules=keys)


def hit_points(character):
    return fresh(character).gauges["hit-points"].current


def dice(monkeypatch, face):
    monkeypatch.setattr(session_start, "kept_roller", lambda *_: lambda sides: face)


def night_out(table, monkeypatch, **effects):
    """Ace alone attends, and loses 800 gp."""
    monkeypatch.setattr(carousing, "carouse", lambda *_: [Outcome("had a night.", **effects)])
    return table.close(table.play(attending=[table.ace])).carousing_results.get()


def test_a_business_is_bought_level_by_level_and_pays_when_its_owner_attends(table, monkeypatch):
    table.grant(table.ace, coins=65_000)
    faces = [6, 5, 5, 4]  # Logic is 5, and the third level is at -2.
    monkeypatch.setattr(businesses, "app_dice", lambda sides: faces.pop(0))
    assert "lost the lot" in businesses.start(owner=table.ace, name="Bar", by=table.ann).text
    businesses.start(owner=table.ace, name="Bar", by=table.ann)
    for _ in range(2):
        businesses.expand(business=Business.objects.get(), by=table.ann)
    assert (Business.objects.get().level, purse(table.ace)) == (2, 750 + 65_000 - 45_000)
    session = table.open([table.bolt])
    sessions.edit(session=session, attending=[table.ace], by=table.gm)
    assert purse(table.ace) == 20_750 + 50 + 100
    sessions.undo_opening(session=session, by=table.gm)
    assert purse(table.ace) == 20_750


def test_a_business_from_paper_costs_nothing_and_is_inherited(table):
    businesses.set_by_hand(business=Business(), owner=table.ace, name="Bar", level=4, by=table.gm)
    departures.record_departure(character=table.ace, status="dead", heir=table.bolt, by=table.gm)
    table.open([table.bolt])
    assert purse(table.bolt) == 750 + 50 + 500


def test_wages_are_paid_by_the_day_and_owed_when_the_purse_is_short(table):
    retainers.hire(employer=table.ace, key="pilot", by=table.ann)
    retainers.hire(employer=table.ace, key="spy", by=table.ann)
    assert (
        "1,000 gp is unpaid" in retainers.charge_wages(days=10, by=table.gm).text
    )  # Of 250 + 1,500.
    assert purse(table.ace) == 0
    with pytest.raises(PermissionDenied):
        retainers.dismiss(retainer=table.campaign.retainers.last(), by=table.bob)
    standing_orders.place(owner=table.ace, kind="wages", label="Wages", by=table.ann)
    assert "paid Spy 1,000 gp" in table.close(table.play(loot(4000))).recap


@pytest.mark.parametrize(("face", "stipend"), [(3, 350), (4, 50)])
def test_an_accountant_who_makes_the_roll_stands_in_with_savings_3(
    table, monkeypatch, face, stipend
):
    dice(monkeypatch, face)
    retainers.hire(employer=table.ace, key="accountant", by=table.ann)
    table.open()
    assert (purse(table.ace), purse(table.bolt)) == (750 + stipend, 800)


def test_a_lifestyle_renews_at_the_best_affordable_or_is_paid_ahead(table):
    house_rules(table, "lifestyles", "no-carousing")
    lifestyles.choose(character=table.ace, lifestyle="rich", by=table.ann)
    session = table.play(loot(6000))
    assert (purse(table.ace), purse(table.bolt)) == (800 - 500 + 3000, 800 - 25 + 3000)
    standing_orders.place(owner=table.ace, kind="lifestyle", label="Rent", by=table.ann)
    assert "paid 3,000 gp ahead" in table.close(session).recap
    sessions.undo_opening(session=(session := table.open()), by=table.gm)
    sessions.open_session(session=session, by=table.gm)
    assert (purse(table.ace), purse(table.bolt), session.campaign.carousing_results.count()) == (
        50,
        25,
        0,
    )


def test_the_destitute_are_halved_before_last_nights_wounds(table, monkeypatch):
    night = night_out(table, monkeypatch, hit_points=2)
    carousing.accept(result=night, by=table.gm)
    house_rules(table, "lifestyles")
    lifestyles.choose(character=table.ace, lifestyle="destitute", by=table.ann)
    dice(monkeypatch, 20)
    session = table.open()
    assert hit_points(table.ace) == 8 // 2 - 2
    sessions.undo_opening(session=session, by=table.gm)
    assert hit_points(table.ace) == 8


@pytest.mark.parametrize("is_late", [False, True])
def test_accepted_winnings_arrive_once_with_the_stake(table, monkeypatch, is_late):
    night = night_out(table, monkeypatch, winnings=gp(90), hangover=True)
    is_late or carousing.accept(result=night, by=table.gm)
    assert purse(table.ace) == 0
    session = table.open([table.ace])
    is_late and carousing.accept(result=night, by=table.gm)
    assert (purse(table.ace), table.ace.conditions.get().key) == (50 + 800 + 90, "hangover")
    table.close(table.end(session))
    table.open([table.ace])
    assert (purse(table.ace), table.ace.conditions.count()) == (50, 0)


def test_a_struck_result_does_nothing_and_leaves_the_recap(table, monkeypatch):
    night = night_out(table, monkeypatch, hit_points=6)
    assert "Ace had a night." in fresh(night.session).recap
    carousing.strike(result=night, by=table.gm)
    table.open()
    assert (hit_points(table.ace), "had a night" in fresh(night.session).recap) == (8, False)


def test_a_thief_takes_the_dearest_thing(table, monkeypatch):
    knife = {"kind": "close-weapon", "base": "small-simple"}
    for goods in (knife, PISTOL):
        grants.grant_item(to=table.ace, goods=goods, reason="x", by=table.gm)
    carousing.accept(result=night_out(table, monkeypatch, loses="weapon"), by=table.gm)
    assert table.ace.items.get().goods == knife


def test_a_debt_doubles_is_inherited_and_is_paid(table, monkeypatch):
    night = night_out(table, monkeypatch, hook="A loan.", debt=gp(300), doubles=True)
    carousing.accept(result=night, by=table.gm)
    carousing.double_debt(hook=(hook := table.campaign.story_hooks.get()), by=table.gm)
    departures.record_departure(character=table.ace, status="dead", heir=table.bolt, by=table.gm)
    carousing.pay_debt(hook=hook, by=table.bob)
    assert (purse(table.bolt), table.campaign.story_hooks.count()) == (150, 0)


def test_only_the_gm_knows_how_a_venture_will_end(table, monkeypatch):
    night_out(table, monkeypatch, hook="A trader.", venture=gp(700))
    pages = [
        browser_of(who).get(table.url("machinations:carousing")).text
        for who in (table.ann, table.gm)
    ]
    assert ["700 gp" in page for page in pages] == [False, True]
    carousing.resolve_hook(hook=table.campaign.story_hooks.get(), by=table.gm)
    assert purse(table.ace) == 700


def test_closing_again_never_rerolls(table):
    session = table.close(table.play())
    first = list(session.carousing_results.values_list("character", "stored_outcome"))
    evaporation.reopen(session=session, by=table.gm)
    spent = table.buy(table.ace, quantity=8)
    table.close(session)
    assert not table.ace.carousing_results.exists()
    evaporation.reopen(session=session, by=table.gm)
    market.return_purchase(item=spent, by=table.gm)
    table.close(session)
    assert (
        list(
            session.carousing_results.order_by("character", "id").values_list(
                "character", "stored_outcome"
            )
        )
        == first
    )


def test_an_implant_is_final_and_stays_with_the_body(table):
    arm = table.buy(table.ace, {"kind": "cybernetic", "base": "arm-leg"})
    assert (purse(table.ace), arm.goods["glitch"] in (2, 4, 8), hit_points(table.ace)) == (
        675,
        True,
        11,
    )
    for act in (
        market.sell,
        market.return_purchase,
        inventory.use_up,
        lambda **k: inventory.equip(on=False, **k),
    ):
        with pytest.raises(Conflict):
            act(item=arm, by=table.ann)
    departures.record_departure(character=table.ace, status="dead", by=table.gm)
    assert fresh(arm).holder == table.ace


def test_an_implant_from_paper_keeps_its_glitch_with_no_roll(table):
    form = {"do": "enter", "quantity": 1, "buyer": table.ace.pk, "glitch": 23}
    browser_of(table.gm).post(table.url("ware", "cybernetic", "eye"), form)
    assert (purse(table.ace), fresh(table.ace).sheet.kit.glitch.value) == (750, 23)


def test_a_ship_has_one_price_in_the_yard_on_its_sheet_in_print_and_in_the_ledger(table):
    table.grant(None, coins=5000)
    ann = browser_of(table.ann)
    yard = table.url("machinations:design", "ship")
    form = {"base": "fighter-hopper", "name": "Penny", "option.warp-drive": 1, "quantity": 1}
    form |= {"weapon.0": json.dumps(PISTOL), "scale.0": "2"}
    pages = [ann.post(yard, form, headers={"HX-Request": "true"})]
    ann.post(yard, form)
    ship = table.campaign.items.get()
    pages += [ann.get(table.url(name, ship)) for name in ("ship", "print-ship")]
    pages += [ann.get(ship.receipt.source.get_absolute_url())]
    assert all("2,800 gp" in page.text for page in pages)  # 2,000 x (1 + 0.2 + 0.1) + 2 x 100


def test_an_illegal_design_is_refused_and_kept(table):
    form = {"base": "medium", "option.power-assist": 1, "name": "Mine", "quantity": 1, "do": "save"}
    page = said(browser_of(table.ann).post(table.url("machinations:design", "armour"), form))
    assert all(text in page for text in ("can only cancel", 'value="Mine"', 'assist" value="1"'))
    assert not table.campaign.designs.exists()


def test_damage_is_repaired_at_a_hundredth_of_the_hull_a_point(table):
    ship = grants.grant_item(to=None, goods=FIGHTER, reason="x", by=table.gm)
    damage.change_hit_points(ship=ship.ship, change=-9, by=table.bob)
    damage.repair(ship=ship.ship, points=5, payer=table.ace, by=table.ann)
    assert (fresh(ship).ship.hull.current, purse(table.ace)) == (14 - 4, 650)
    with pytest.raises(Conflict, match="only 4 damage"):
        damage.repair(ship=ship.ship, points=5, payer=table.ace, by=table.ann)


def test_cargo_outlasts_its_ship_and_no_ship_is_inside_itself(table):
    bike = {"kind": "vehicle", "base": "personal-transport"}
    one, two = (
        grants.grant_item(to=None, goods=g, reason="x", by=table.gm) for g in (FIGHTER, bike)
    )
    hold.stow(item=two, ship=one.ship, overrule=True, by=table.gm)
    with pytest.raises(Conflict, match="larger Scale"):
        hold.stow(item=one, ship=two.ship, by=table.ann)
    hold.empty(ship=one.ship, to=None, by=table.ann)
    market.sell(item=one, by=table.ann)
    assert (fresh(two).aboard, table.crew_purse) == (None, 1000)


def test_a_wreck_is_worth_nothing_until_the_gm_brings_it_back(table):
    table.grant(table.ace, coins=2000)
    ship = table.buy(table.ace, FIGHTER)
    damage.change_hit_points(ship=ship.ship, change=-99, by=table.bob)
    for act in (
        market.sell,
        market.return_purchase,
        lambda item, by: damage.change_hit_points(ship=item.ship, change=1, by=by),
    ):
        with pytest.raises(Conflict, match="wreck"):
            act(item=ship, by=table.ann)
    damage.change_hit_points(ship=ship.ship, change=1, by=table.gm)
    market.sell(item=ship, by=table.ann)
    assert purse(table.ace) == 750 + 1000


def test_an_order_pays_the_wages_that_it_can_and_an_unpaid_accountant_does_nothing(
    table, monkeypatch
):
    table.buy(table.ace, quantity=7)
    for key in ("pilot", "accountant"):
        retainers.hire(employer=table.ace, key=key, by=table.ann)
    retainers.charge_wages(days=10, by=table.gm)
    standing_orders.place(owner=table.ace, kind="wages", label="Wages", by=table.ann)
    dice(monkeypatch, 1)
    session = table.play(loot(400))
    assert purse(table.ace) == 50 + 200  # The last 50 gp went towards the pilot's 250.
    assert "paid Accountant 50 gp, and still owes 450 gp" in table.close(session).recap
    assert [each.owed for each in table.campaign.retainers.all()] == [0, gp(450)]


@pytest.mark.parametrize(("change", "stake"), [(100, 800), (-800, 0)])
def test_an_accepted_result_outlasts_a_reopening_and_never_grows(table, monkeypatch, change, stake):
    night = night_out(table, monkeypatch, winnings=gp(10), hook="A loan.", debt=gp(300))
    carousing.accept(result=night, by=table.gm)
    evaporation.reopen(session=night.session, by=table.gm)
    table.grant(table.ace, coins=change)
    table.close(night.session)
    assert (fresh(night).payout, table.campaign.story_hooks.get().owed) == (gp(10 + stake), gp(300))


def test_an_inbuilt_weapon_from_paper_brings_its_losses(table):
    form = {"do": "enter", "quantity": 1, "buyer": table.ace.pk, "base": "inbuilt-weapon"}
    form |= {"weapon.0": json.dumps(PISTOL), "glitch": 31, "losses": "strength, Stamina"}
    gm = browser_of(table.gm)
    url = table.url("machinations:design", "cybernetic")
    assert "“stamina” is not an ability" in gm.post(url, form).text
    gm.post(url, form | {"losses": "strength, Strength and dysmorphia"})
    sheet = fresh(table.ace).sheet
    assert (sheet.kit.glitch.value, sheet.kit.dysmorphia) == (31, 1)
    assert sheet.as_json()["abilities"]["strength"]["value"] == 8


def test_a_design_replaces_only_its_own_kind(table):
    designs.save(goods=FIGHTER | {"name": "Viper"}, by=table.ann)
    with pytest.raises(Invalid, match="Another kind"):
        designs.save(goods=PISTOL | {"name": "Viper"}, by=table.ann)
    assert "replaced" in designs.save(goods=FIGHTER | {"name": "Viper"}, by=table.ann)


def test_a_sheet_lists_its_own_holdings(table):
    businesses.set_by_hand(business=Business(), owner=table.ace, name="Tipsy", level=1, by=table.gm)
    pages = [browser_of(table.ann).get(c.get_absolute_url()).text for c in (table.ace, table.bolt)]
    assert ["Tipsy" in page for page in pages] == [True, False]


def test_pay_day_pays_what_the_purse_holds_and_only_the_rest_stays_owed(table):
    table.grant(table.ace, coins=5455 - 750)
    retainers.hire(employer=table.ace, key="valet", by=table.ann)  # 10 gp a day
    retainers.charge_wages(days=1000, by=table.gm)
    valet = table.campaign.retainers.get()
    assert (purse(table.ace), valet.owed) == (0, gp(4545))
    table.grant(table.ace, coins=45)
    retainers.pay(retainer=valet, by=table.ann)
    standing_orders.place(owner=table.ace, kind="wages", label="Wages", by=table.ann)
    table.close(table.play())
    assert fresh(valet).owed == gp(4545 - 45 - 50)


def test_a_debt_from_a_night_out_can_be_paid_in_parts(table, monkeypatch):
    carousing.accept(result=night_out(table, monkeypatch, hook="Owes", debt=gp(500)), by=table.gm)
    table.grant(table.ace, coins=200)
    carousing.pay_debt(hook=table.campaign.story_hooks.get(), by=table.ann)
    assert (purse(table.ace), table.campaign.story_hooks.get().owed) == (0, gp(300))


def test_a_closed_market_hires_nobody_and_takes_no_stake(table):
    table.grant(table.ace, coins=65_000)
    businesses.set_by_hand(
        business=(bar := Business()), owner=table.ace, name="B", level=1, by=table.gm
    )
    running_the_shop.set_terms(is_open=False, level=100, hidden=[], by=table.gm)
    for act in (
        partial(retainers.hire, employer=table.ace, key="spy"),
        partial(businesses.start, owner=table.ace, name="Grill"),
        partial(businesses.expand, business=bar),
    ):
        with pytest.raises(Conflict, match="shop is closed"):
            act(by=table.ann)


def test_a_night_out_is_not_felt_in_the_session_before_it(table, monkeypatch):
    table.close(table.play())
    table.campaign.carousing_results.all().delete()
    table.grant(table.ace, coins=100)
    monkeypatch.setattr(carousing, "carouse", lambda *_: [Outcome("won.", winnings=gp(90))])
    session = table.close(table.play(attending=[table.bolt]))
    carousing.accept(result=table.ace.carousing_results.get(), by=table.gm)
    table.correct(session, shares={table.ace.pk: {"attended": True}})
    evaporation.reopen(session=session, by=table.gm)
    assert purse(table.ace) == 100 + 50
    table.close(session)
    table.open([table.ace])
    assert purse(table.ace) == 50 + 100 + 90
