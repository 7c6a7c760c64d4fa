"""Choosing, rolling and accepting downtime. Most saves are 5 here, or 9 with time to spare."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.html import strip_tags

from campaign.characters.services import health
from campaign.crews.lock import locked
from campaign.dashboard.services.campaign_setup import configure
from campaign.games.machinations.selectors.causes import troubles
from campaign.games.machinations.services import downtime, downtime_rolls
from campaign.market.models import OrderKind
from campaign.market.services import funds, loans, purses, standing_orders, trade
from campaign.market.services.proposals import Proposal
from campaign.market.services.shop import Shop
from campaign.market.services.shopper import Shopper
from campaign.plot.services import inbox
from campaign.sessions.services import evaporation, planning
from campaign.starships.services import damage
from campaign.story.services import contacts, jobs, layers, standing
from rules.errors import Conflict, Invalid
from rules.machinations.downtime.actions import ACTIONS
from tests.table import FIGHTER, PISTOL, api_of, browser_of, fresh, gp, purse, said, xp
from tests.usual import Visit, counted

TRIUMPH, SUCCESS, FAILURE, TROUBLE = (1, 6), (9, 4), (19, 3), (20, 1)
"""A d20 for the save, and a d6 for luck."""


@pytest.fixture
def leave(table):
    """A shore leave in which Ace and Bolt each have 800 gp."""
    return table.play()


@pytest.fixture
def close(table, leave, monkeypatch):
    def close_with(*faces, session=leave):
        dice = iter(faces)
        monkeypatch.setattr(downtime_rolls, "kept_roller", lambda *_: lambda sides: next(dice))
        table.close(session)
        assert session.state == "settled", session.failure
        return session.downtimes.filter(character=table.ace).first()

    return close_with


def choose(table, action, target=None, who=None, **more):
    target = getattr(target, "pk", target)
    character = who or table.ace
    return downtime.choose(character=character, action=action, target=target, by=table.gm, **more)


def accept(table, result, **more):
    downtime.accept(downtime=result, by=table.gm, **more)
    return fresh(result)


def keep_only(table, coins):
    purses.give(giver=table.ace, to=None, amount=gp(purse(table.ace) - coins), by=table.gm)


def test_a_choice_can_change_until_it_is_rolled(table, leave):
    ann = api_of(table.ann)
    url = f"/api/v1/characters/{table.ace.pk}/downtime/"
    before = ann.get(url).json()
    assert (before["action"], before["result"]) == (None, None)
    gamble = next(each for each in before["options"] if each["key"] == "gamble")
    assert gamble["cost"] == "20.00"
    # 9 in 20 pass, and a third of passes and of failures are the extremes.
    assert [*gamble["odds"].values()] == ["3/20", "3/10", "11/30", "11/60"]
    assert ann.put(url, {"action": "gamble"}).json()["action"] == "gamble"
    assert ann.put(url, {"action": "lie-low"}).json()["result"] is None
    assert ann.put(url, {"action": "nap"}).status_code == 400
    assert ann.put(url, {"action": "patch-the-ship"}).status_code == 409
    assert api_of(table.bob).put(url, {"action": "gamble"}).status_code == 403
    table.close(leave)
    table.open()
    after = ann.get(url).json()
    assert (after["action"], after["result"]["verdict"]) == ("lie-low", "waiting")
    assert ann.put(url, {"action": "gamble"}).status_code == 409


def test_a_reopening_rerolls_nothing_and_tells_nobody_twice(table, leave):
    choose(table, "ask-around")
    table.close(leave)
    first = [*leave.downtimes.values()]
    evaporation.reopen(session=leave, by=table.gm)
    with pytest.raises(Conflict, match="has been rolled"):
        choose(table, "gamble")
    table.close(leave)
    assert [*leave.downtimes.values()] == first
    assert table.ann.notices.filter(text__startswith=str(leave.downtimes.get())).count() == 1


def test_a_closing_that_is_cut_short_rolls_the_same_again(table, leave):
    choose(table, "lie-low")
    with locked(table.campaign):
        evaporation.close(fresh(leave))
        lost = leave.downtimes.values("grade", "dice", "story").get()
        transaction.set_rollback(True)
    assert leave.downtimes.get().grade == ""
    assert table.close(leave).downtimes.values("grade", "dice", "story").get() == lost


@pytest.mark.parametrize("action", ["ask-around", "perform", "tinker", "lie-low", "court", "nurse"])
def test_nothing_changes_until_the_gm_accepts_and_then_only_once(table, close, action):
    def state():
        rows = ("contacts", "rumours", "discounts", "ties")
        counts = [getattr(table.campaign, name).count() for name in rows]
        return [*counts, table.ace.conditions.count(), table.bolt.conditions.count()]

    configure(by=table.gm, house_rules=["no-carousing"])
    choose(table, action)
    result = close(*TRIUMPH)
    assert not any(state())
    with pytest.raises(PermissionDenied):
        downtime.accept(downtime=result, by=table.ann)
    accept(table, result)
    once = state()
    assert any(once)
    with pytest.raises(Conflict, match="already been accepted"):
        accept(table, result)
    assert state() == once


def test_winnings_come_with_the_next_session_once_and_earn_no_xp(table, close):
    configure(by=table.gm, house_rules=["no-carousing"])
    choose(table, "gamble")
    accept(table, close(*TRIUMPH))
    assert purse(table.ace) == 0
    session = table.open()
    assert purse(table.ace) == 50 + 70
    planning.undo_opening(session=session, by=table.gm)
    assert purse(table.ace) == 0
    planning.open_session(session=session, by=table.gm)
    table.close(table.end(session))
    table.open()
    assert (purse(table.ace), xp(table.ace)) == (50, 0)
    assert table.is_balanced


def test_winnings_that_are_accepted_in_play_come_at_once(table, close):
    choose(table, "gamble")
    result = close(*SUCCESS)
    session = table.open()
    assert accept(table, result).effects == ["Ace has collected 35 gp."]
    assert purse(table.ace) == 50 + 35
    table.close(table.end(session))
    table.open()
    assert purse(table.ace) == 50


def test_the_cost_is_what_evaporates_and_is_no_night_out(table, leave, close):
    choose(table, "gamble")
    keep_only(table, 20)
    assert close(*SUCCESS).paid == gp(20)
    assert not leave.carousing_results.filter(character=table.ace)


def test_a_reopening_gives_back_all_but_the_cost(table, leave, close):
    choose(table, "gamble")
    close(*TRIUMPH)
    for _ in "12":
        evaporation.reopen(session=leave, by=table.gm)
        assert purse(table.ace) == 800 - 20
        assert "unspent for" not in said(browser_of(table.ann).get(table.url("campaign")))
        close()
        assert {each.lost for each in table.ace.carousing_results.all()} == {gp(780)}
    assert (purse(table.ace), table.is_balanced) == (0, True)


@pytest.mark.parametrize(("action", "grade"), [("tinker", "failure"), ("gamble", "fell-through")])
def test_without_the_cost_it_is_done_on_the_cheap_or_not_at_all(table, close, action, grade):
    choose(table, action)
    keep_only(table, 9.99)
    assert "is due to evaporate" in said(browser_of(table.ann).get(table.url("machinations:port")))
    result = close(6, 4)  # Would pass at 9, but not at 5.
    assert (result.grade, result.paid) == (grade, 0)


def test_the_basket_and_standing_orders_leave_the_cost_alone(table, close):
    ship = loans.buy_on_loan(buyer=table.ace, goods=FIGHTER, by=table.ann)
    choose(table, "gamble")
    keep_only(table, 110)
    basket = Proposal(Shopper(Shop(table.campaign), fresh(table.ace)), table.ann)
    assert gp(89) < sum(line.price * line.quantity for line in basket.lines) <= gp(90)
    standing_orders.place_purchase(owner=table.ace, goods=PISTOL, by=table.ann)
    standing_orders.place(
        owner=table.ace, kind=OrderKind.REST, label="The rest", loan=ship.loan, by=table.ann
    )
    assert close(*SUCCESS).paid == gp(20)
    assert fresh(ship.loan).paid == gp(200 + 90)


def test_a_discount_lowers_one_price_once_and_makes_no_profit(table, close):
    choose(table, "tinker")
    accept(table, close(*SUCCESS))  # 25 gp off 125 gp or more.
    ware = table.campaign.homebrew.create(name="Hat", shelf="Hats", price=gp(200))
    table.grant(table.ace, coins=2_000)
    assert table.buy(table.ace, PISTOL).paid == gp(100)
    assert table.buy(table.ace, ware.goods, quantity=2).paid == gp(400)
    hat = table.buy(table.ace, ware.goods)
    assert (hat.paid, hat.sale_price) == (gp(175), gp(87.5))
    assert table.buy(table.ace, ware.goods).paid == gp(200)
    trade.return_purchase(item=hat, by=table.ann)
    assert purse(table.ace) == 2_000 - 700
    assert [table.buy(table.ace, ware.goods).paid for _ in "12"] == [gp(175), gp(200)]
    assert table.is_balanced


def test_digging_shows_the_gm_a_layer_that_players_see_only_once_accepted(table, close):
    job = jobs.add(title="An Errand", by=table.gm)
    for text in ("It is a trap.", "The trap is a test."):
        layers.add(job=job, text=text, by=table.gm)
    choose(table, "dig")
    choose(table, "dig", who=table.bolt)
    close(*SUCCESS, *SUCCESS)
    for url in (table.url("machinations:port"), table.url("campaign")):
        assert "trap" not in said(browser_of(table.ann).get(url)).lower()
    assert "trap" not in api_of(table.ann).get(f"/api/v1{table.url('campaign')}downtimes/").text
    shown = said(browser_of(table.gm).get(table.url("inbox")))
    assert "It is a trap." in shown
    assert "The trap is a test." in shown
    assert inbox.accept_all(by=table.gm).refusals == []
    assert len(job.revealed_layers) == 2


def test_a_target_who_becomes_secret_is_never_named(table, leave, close):
    early, late = (contacts.add(name=name, by=table.gm) for name in ("Mole One", "Mole Two"))
    choose(table, "work-a-contact", early)
    choose(table, "work-a-contact", late, who=table.bolt)
    table.campaign.notes.filter(pk=early.note_id).update(secret=True)
    assert "Mole One" not in said(browser_of(table.ann).get(table.url("machinations:port")))
    with pytest.raises(Invalid):
        choose(table, "work-a-contact", early)
    assert close(*TRIUMPH).grade == "fell-through"
    table.campaign.notes.filter(pk=late.note_id).update(secret=True)
    assert said(browser_of(table.gm).get(table.url("inbox"))).count("now secret or gone") == 1
    inbox.accept_all(by=table.gm)
    assert "Mole" not in said(browser_of(table.bob).get(table.url("machinations:port")))
    assert "Mole" not in fresh(leave).recap + said(browser_of(table.bob).get(table.url("campaign")))
    assert (fresh(late).standing, late.favours.count()) == (0, 0)


@pytest.mark.parametrize(("before", "after", "favours"), [(0, 1, 0), (2, 2, 1)])
def test_a_contact_warms_or_else_owes_a_favour(table, leave, close, before, after, favours):
    duchess = contacts.add(name="The Duchess", by=table.gm)
    standing.move_to(contact=duchess, standing=before, by=table.gm)
    choose(table, "work-a-contact")
    result = accept(table, close(*SUCCESS))
    assert (fresh(duchess).standing, duchess.favours.count()) == (after, favours)
    assert " the Duchess" in result.told_story
    assert str(result) in fresh(leave).recap


@pytest.mark.parametrize(("is_sold", "grade"), [(False, "success"), (True, "fell-through")])
def test_a_ship_is_patched_unless_it_was_sold(table, close, is_sold, grade):
    table.grant(table.ace, coins=2_000)
    ship = table.buy(table.ace, FIGHTER).ship
    damage.change_hit_points(ship=ship, change=-5, by=table.gm)
    choose(table, "patch-the-ship")
    if is_sold:
        trade.sell(item=ship.item, by=table.gm)
    assert accept(table, close(*SUCCESS)).grade == grade
    damage_left = [each.item.wear["hit-points"] for each in table.campaign.ships.all()]
    assert damage_left == ([] if is_sold else [5 - 40 // 20])


def test_a_patch_that_is_worth_less_than_a_hit_point_counts_towards_one(table, close):
    table.grant(table.ace, coins=10_000)
    ship = table.buy(
        table.ace, {"kind": "ship", "base": "frigate-transport"}
    ).ship  # 100 gp a hit point.
    damage.change_hit_points(ship=ship, change=-5, by=table.gm)
    choose(table, "patch-the-ship")
    assert "take 80 gp off" in accept(table, close(*TRIUMPH)).told_effects[0]
    assert fresh(ship).item.wear == {"hit-points": 5}
    assert damage.patch(ship=ship, worth=gp(40), by=table.gm) == 1
    table.grant(table.ace, coins=500)
    for left in (500 - 80, 500 - 80 - 100):
        damage.repair(ship=ship, points=1, payer=table.ace, by=table.ann)
        assert purse(table.ace) == left
    assert damage.patch(ship=ship, worth=gp(950), by=table.gm) == 2
    assert fresh(ship).repair_credit == 0


def test_a_nurse_does_not_get_the_bonus_of_a_patient_who_is_gone(table, leave, close):
    choose(table, "nurse")
    result = close(*SUCCESS)
    leave.downtimes.update(crewmate=None)
    assert accept(table, result).effects == []


def test_nursing_heals_and_its_bonus_lasts_one_session(table, leave, close):
    configure(by=table.gm, house_rules=["counted-nights", "no-carousing"])
    health.change_pools(character=table.bolt, changes={"hit-points": -5}, by=table.gm)
    choose(table, "nurse")
    accept(table, close(*SUCCESS))
    evaporation.reopen(session=leave, by=table.gm)
    table.close(leave)
    assert fresh(table.bolt).health.current == 8 + 2
    table.close(table.play())
    assert fresh(table.bolt).health.maximum == 8


def test_a_project_gets_its_clock_when_it_is_accepted(table, close):
    with pytest.raises(Invalid, match="few words"):
        choose(table, "project")
    choose(table, "project", words="A {target} still")
    result = close(*FAILURE)
    assert not table.campaign.clocks.all()
    assert "“A {target} still”" in accept(table, result).told_story
    clock = table.ace.clocks.get()
    second = table.play()
    with pytest.raises(Invalid, match="leave its name empty"):
        choose(table, "project", clock, words="Another")
    choose(table, "project", clock, who=table.bolt)
    close(*TRIUMPH, session=second)
    accept(table, second.downtimes.get())
    assert (fresh(clock).filled, clock.segments) == (1 + 3, 6)


@pytest.mark.parametrize(
    ("faces", "grade"), [((20, 9, 1), "success"), ((9, 9, 1), "triumph"), ((20, 20, 1), "failure")]
)
def test_a_helper_follows_a_crewmate_who_changes_their_mind(table, leave, close, faces, grade):
    choose(table, "perform")
    choose(table, "help", who=table.bolt)
    with pytest.raises(Conflict, match="No crewmate is free"):
        choose(table, "help")
    choose(table, "gamble")
    close(*faces)
    assert [each.grade for each in leave.downtimes.all()] == [grade, grade]


def test_the_dead_do_nothing_and_their_helper_waits_in_vain(table, leave, close):
    choose(table, "perform")
    choose(table, "help", who=table.bolt)
    health.change_pools(character=table.ace, changes={"hit-points": -99}, by=table.gm)
    assert close() is None
    assert accept(table, leave.downtimes.get()).grade == "fell-through"


@pytest.mark.parametrize("action", ACTIONS, ids=lambda each: each.key)
@pytest.mark.parametrize("status", ["active", "retired"])
@pytest.mark.slow
def test_every_triumph_can_be_accepted_even_after_the_crew_has_left(table, close, action, status):
    contacts.add(name="A Fixer", by=table.gm)
    jobs.add(title="An Errand", by=table.gm)
    table.grant(None, coins=2_000)
    damage.change_hit_points(ship=table.buy(None, FIGHTER).ship, change=-1, by=table.gm)
    choose(table, action.key, words="Juggle")
    result = close(*TRIUMPH)
    table.campaign.characters.update(status=status)
    result = accept(table, result)
    assert "{" not in " ".join([str(result), *result.told_effects])
    assert bool(result.effects) == bool(action.triumph) or status == "retired"


def test_the_gm_can_retell_or_reject_and_only_accepted_trouble_is_a_cause(table, leave, close):
    choose(table, "perform")
    choose(table, "perform", who=table.bolt)
    result = close(*TROUBLE, *TROUBLE)
    assert not [*troubles(leave)]
    gm = browser_of(table.gm)
    gm.post(table.url("machinations:accept-downtime", result), {"story": "Ace sang. Twice."})
    gm.post(table.url("machinations:strike-downtime", leave.downtimes.last()))
    assert [cause.text for cause in troubles(leave)] == ["Ace sang. Twice."]
    assert "In port:\nAce sang. Twice.\n\n" in fresh(leave).recap + "\n\n"


def test_switching_off_in_mid_leave_keeps_the_choice_and_rolls_nothing(table, leave, close):
    choose(table, "gamble")
    configure(by=table.gm, has_downtime=False)
    with pytest.raises(Conflict, match="switched off"):
        choose(table, "perform")
    assert "switched off" in said(browser_of(table.ann).get(table.url("machinations:port")))
    assert close().grade == ""
    evaporation.reopen(session=leave, by=table.gm)
    configure(by=table.gm, has_downtime=True)
    assert close(*SUCCESS).grade == "success"


def test_home_leads_to_the_port_whose_refused_form_keeps_its_words(table, leave):
    ann = browser_of(table.ann)
    url = table.url("machinations:choose-downtime", table.ace)
    assert "Go ashore" in said(ann.get(table.url("campaign")))
    refused = said(ann.post(url, {"action": "own-words", "words": "Rob a bank", "skill": "x"}))
    assert "no longer on the list" in refused
    assert 'value="Rob a bank"' in refused
    sent = {"action": "own-words", "words": "Rob a bank", "skill": "stealth"}
    assert "Something else: “Rob a bank”" in said(ann.post(url, sent))
    assert "Stealth 1 + 1: <b>1/3 (33.3%)" in said(ann.get(table.url("machinations:port")))
    ann.post(url, {"action": "gamble"})
    assert "Go ashore" not in said(ann.get(table.url("campaign")))
    for page in ("campaign", "shop"):
        assert "Leave 20 gp unspent" in said(ann.get(table.url(page)))
    ann.post(table.url("machinations:withdraw-downtime", table.ace))
    assert not leave.downtimes.all()


def test_the_gm_is_told_who_has_no_plans_before_closing(table, leave):
    choose(table, "gamble")
    page = strip_tags(said(browser_of(table.gm).get(table.url("close-leave", leave))))
    assert "Ace · Gamble" in page
    assert "No plans yet: Bolt." in page


def test_the_port_warns_of_a_pledge_that_would_take_the_cost(table, leave):
    choose(table, "gamble")
    funds.start(buyer=None, goods=FIGHTER, by=table.ann)
    funds.pledge(fund=table.campaign.funds.get(), payer=table.ace, amount=gp(790), by=table.ann)
    page = strip_tags(said(browser_of(table.ann).get(table.url("machinations:port"))))
    assert "It costs 20 gp, and only 10 gp is due to evaporate." in page.replace("\xa0", " ")


def test_a_larger_crew_costs_the_port_and_the_inbox_no_more_queries(table):
    def counts(*recruits):
        crew = [table.ace, table.bolt, *(table.recruit(name, table.bob) for name in recruits)]
        session = table.play(attending=crew)
        for each in crew:
            contact = contacts.add(name=f"{each}’s friend {len(crew)}", by=table.gm)
            choose(table, "work-a-contact", contact, who=each)
        found = [counted(browser_of(table.ann), Visit(table.url("machinations:port")))[1]]
        table.close(session)
        table.campaign.threads.all().delete()
        pages = (table.url("machinations:port"), table.url("inbox"))
        return found + [counted(browser_of(table.gm), Visit(page))[1] for page in pages]

    assert counts() == counts("Cog", "Dot", "Elm")


@pytest.mark.parametrize("junk", [10**30, -1, "\0", "x" * 121, [], {"a": 1}, True])
@pytest.mark.parametrize(("action", "field"), [("nurse", "target"), ("own-words", "skill")])
@pytest.mark.slow
def test_junk_in_a_choice_is_refused_and_keeps_the_last(table, leave, action, field, junk):
    choose(table, "lie-low")
    sent = {"action": action, "words": "Juggle", field: junk}
    answer = api_of(table.ann).put(f"/api/v1/characters/{table.ace.pk}/downtime/", sent)
    assert answer.status_code == 400
    assert leave.downtimes.get().action_key == "lie-low"
