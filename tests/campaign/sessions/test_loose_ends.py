"""Ending a session with a death unrecorded, a fight running, or a fight's XP not awarded."""

import pytest

from campaign.characters.models import Character
from campaign.characters.services import health
from campaign.combat.models import Fight
from campaign.combat.services import awards as fight_awards
from campaign.combat.services import fights, tracker
from campaign.market.services import standing_orders
from campaign.sessions.services import departures
from tests.tab import Tab
from tests.table import PISTOL, Table, api_of, fresh, loot, purse, xp, xp_each

END = "End and pay out"
TYPED = {"hours": "0", "loot-0-amount": "1000"}


def hurt(table, character, points):
    health.change_pools(character=character, changes={"hit-points": -points}, by=table.gm)


def hit_points(character):
    return fresh(character).gauges["hit-points"].current


@pytest.fixture
def session(table):
    return table.open()


def ending_page(table, session):
    return Tab(table.gm, table.url("end-session", session))


def test_ending_asks_about_an_unrecorded_death_and_records_it(table, session):
    hurt(table, table.ace, 100)
    page = ending_page(table, session)
    death = f"death-{table.ace.pk}"
    page.press(END, TYPED)
    assert fresh(session).state == "open"
    page.press(END, {f"{death}-record": "yes", f"{death}-heir": table.bolt.pk})
    table.work(session)
    assert (fresh(table.ace).status, xp(table.ace)) == ("dead", 50)
    assert purse(table.bolt) == 800 + 800 + 1000


def test_a_death_after_the_page_was_opened_is_asked_about_too(table, session):
    page = ending_page(table, session)
    hurt(table, table.ace, 100)
    assert "Ace is dead by the rules" in page.press(END, TYPED)
    assert fresh(session).state == "open"


def test_the_unrecorded_dead_get_no_loot_level_order_night_out_healing_or_stipend(table, session):
    standing_orders.place_purchase(owner=table.ace, goods=PISTOL, by=table.ann)
    hurt(table, table.ace, 100)
    body = {"hours": 0, "add": [loot(1000), xp_each(2000)]}
    assert api_of(table.gm).post(f"/api/v1/sessions/{session.pk}/end/", body).status_code == 202
    table.work(session)
    assert (purse(table.ace), purse(table.bolt)) == (800, 1800)
    table.close(session)
    ace = fresh(table.ace)
    assert (health.is_dead(ace), ace.level, ace.items.count(), ace.carousing_results.count()) == (
        True,
        1,
        0,
        0,
    )
    assert [each.character for each in table.open().attendances.all()] == [table.bolt]


def test_the_api_names_and_records_a_death(table, session):
    hurt(table, table.ace, 100)
    gm = api_of(table.gm)
    url = f"/api/v1/sessions/{session.pk}/"
    assert gm.post(url + "preview/", {"hours": 0}).json()["unrecorded_deaths"] == [table.ace.pk]
    assert gm.post(url + "end/", {"hours": 0, "deaths": [table.bolt.pk]}).status_code == 400
    gm.post(url + "end/", {"hours": 0, "deaths": [table.ace.pk]})
    assert (fresh(table.ace).status, table.crew_purse) == ("dead", 800)


def test_the_gm_can_still_give_the_dead_a_share(table, session):
    hurt(table, table.ace, 100)
    answers = {f"death-{table.ace.pk}-record": "no", f"share-{table.ace.pk}-loot_share": "full"}
    ending_page(table, session).press(END, TYPED | answers)
    table.work(session)
    assert (fresh(table.ace).status, purse(table.ace)) == ("active", 1300)


@pytest.mark.parametrize(
    ("game", "spent"),
    [("mother", {"endurance": 99, "endurance/loss": 99}), ("nameless", {"dead": 1})],
)
def test_a_death_is_asked_about_in_the_other_games(db, game, spent):
    table = Table(game)
    session = table.open()
    Character.objects.filter(pk=table.ace.pk).update(spent=spent)
    ending_page(table, session).press(END, {f"death-{table.ace.pk}-record": "yes"})
    assert (fresh(table.ace).status, table.work(session).state) == ("dead", "settled")


def start_fight(table, name):
    """Against one security guard, who is beaten at once."""
    fight = tracker.prepare(kind=Fight, name=name, by=table.gm)
    tracker.make_move(
        combat=fight, move="add-enemies", answers={"block": "security-guard"}, by=table.gm
    )
    tracker.make_move(combat=fight, move="start", by=table.gm)
    guard = fight.state["combatants"][-1]
    guard["out"] = "dead"
    fight.save()
    return fight


def finished_fight(table, name="Brawl"):
    fights.finish(fight=(fight := start_fight(table, name)), by=table.gm)
    return fight


def xp_offered(table, fight):
    """What each of the two attendees gets, from the figure in the offer's own label."""
    [offer] = fight_awards.unawarded(table.gm)[fight]
    return int(offer.label.split()[-2]) // 2


def test_ending_offers_the_xp_of_a_fight_that_was_not_awarded(table, session):
    each = xp_offered(table, fight := finished_fight(table))
    page = ending_page(table, session)
    assert f"{each}</button>" in page.preview(END, {"hours": "0"})
    page.press(END, {"hours": "0"})
    table.work(session)
    assert (xp(table.ace), fresh(fight).session, fight_awards.unawarded(table.gm)) == (
        each,
        session,
        {},
    )


def test_a_fight_awarded_since_the_page_was_opened_is_not_paid_twice(table, session):
    each = xp_offered(table, fight := finished_fight(table))
    page = ending_page(table, session)
    fight_awards.award(fight=fight, by=table.gm)
    page.press(END, {"hours": "0"})
    table.work(session)
    assert xp(table.ace) == each


def test_a_fight_finished_since_the_page_was_opened_is_shown_first(table, session):
    page = ending_page(table, session)
    each = xp_offered(table, finished_fight(table))
    assert "Brawl" in page.press(END, {"hours": "0"})
    page.press(END)
    table.work(session)
    assert xp(table.ace) == each


def test_the_api_awards_only_the_fights_that_it_names(table, session):
    first = finished_fight(table)
    second = finished_fight(table, "Rematch")
    each = xp_offered(table, first)
    gm = api_of(table.gm)
    url = f"/api/v1/sessions/{session.pk}/"
    assert gm.post(url + "preview/", {"hours": 0}).json()["unawarded"] == [first.pk, second.pk]
    gm.post(url + "end/", {"hours": 0, "fights": [first.pk]})
    table.work(session)
    assert (xp(table.ace), [*fight_awards.unawarded(table.gm)]) == (each, [second])


def test_ending_offers_to_finish_a_running_fight_and_then_its_xp(table, session):
    fight = start_fight(table, "Brawl")
    page = ending_page(table, session)
    page.press(END, {"hours": "0"})
    assert fresh(session).state == "open"
    page.press("End the fight")
    each = xp_offered(table, fight)
    page.press(END, {"hours": "0"})
    table.work(session)
    assert (fresh(fight).phase, xp(table.ace)) == ("over", each)


def test_closing_does_not_heal_those_in_a_fight_that_was_left_running(table, session):
    fight = start_fight(table, "Brawl")
    cog = table.recruit("Cog")
    for character in (table.ace, cog):
        hurt(table, character, 5)
    ending_page(table, session).press(END, {"hours": "0", f"running-{fight.pk}-leave": "on"})
    table.close(table.work(session))
    assert (fresh(fight).phase, hit_points(table.ace), hit_points(cog)) == ("running", 3, 8)


def test_ending_twice_awards_a_fight_and_records_a_death_once(table, session):
    each = xp_offered(table, finished_fight(table))
    hurt(table, table.ace, 100)
    pages = [ending_page(table, session) for _ in range(2)]
    typed = {"hours": "0", f"death-{table.ace.pk}-record": "yes"}
    pages[0].press(END, typed)
    assert "You cannot end it" in pages[1].press(END, typed)
    table.work(session)
    assert (xp(table.bolt), table.crew_purse, table.is_balanced) == (each, 800, True)


def test_a_fight_from_an_earlier_session_is_offered_unticked_and_only_once(table, session):
    finished_fight(table)
    table.close(table.end(session))
    page = ending_page(table, session := table.open())
    assert "Brawl, from before this session" in page.text
    page.press(END, {"hours": "0"})
    table.work(session)
    assert (xp(table.ace), fight_awards.unawarded(table.gm)) == (0, {})


def test_the_recap_does_not_send_the_dead_on_a_spree(table, session):
    hurt(table, table.ace, 100)
    told = "Ace earned 0 XP, then left 800 gp unspent."
    assert told in table.close(table.end(session)).recap
    departures.record_departure(character=table.ace, status="dead", by=table.gm)
    table.correct(session)
    assert (told in session.recap, session.recap.count("blew")) == (True, 1)
