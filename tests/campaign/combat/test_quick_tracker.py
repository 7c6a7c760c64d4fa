"""What the tracker's own buttons send, and the cards that come back."""

import html
import re

import pytest

from campaign.combat.selectors.scenes import scene_of
from tests.campaign.combat.moves import ACE, BOLT, id_of, runner
from tests.campaign.games.machinations.test_play import PSION
from tests.table import browser_of, fresh, said

HTMX = {"HX-Request": "true"}
ONE_TAP = {"one-tap": "1"}


@pytest.fixture
def do(table):
    """Ace is up with a pistol, then Bolt, and then two guards."""
    table.buy(table.ace)
    do = runner(table)
    do(None, "add-enemies", block="security-guard", name="Guard", count=2)
    do(None, "start", 20, 10, 1)
    return do


def life(table, do, who):
    scene = scene_of(fresh(do.fight), table.gm)
    return scene.life(scene[id_of(do.fight, who)]).current


def words(page):
    return " ".join(re.sub("<[^>]*>", " ", page).split())


def test_the_button_for_a_tapped_target_shows_the_odds_and_attacks_that_target(table, do):
    ann = browser_of(table.ann)
    aim = {f"aim-{ACE}": id_of(do.fight, "Guard 2")}
    weapons = ann.get(table.url("attacks", do.fight, ACE), aim, headers=HTMX).text
    assert "High Calibre Pistol (d8) 35%" in words(weapons)  # 14 or more, on a d20.
    ann.post(html.unescape(re.search('formaction="([^"]*)"', weapons)[1]), ONE_TAP)
    assert do.fight.lines.filter(text__startswith="Ace attacks Guard 2 with High").count() == 1


def test_a_refused_tap_comes_back_to_the_tracker_with_its_reason(table, do):
    sent = ONE_TAP | {"target": 999, "came-from": table.url("table")}
    url = table.url("move", do.fight, ACE, "attack")
    answer = browser_of(table.ann).post(url, sent, headers=HTMX, follow=True)
    assert answer.text.startswith('<div id="tracker"')
    assert "that is not on offer now" in answer.text


def test_a_message_waits_for_the_page_that_the_tracker_moves_to(table, do):
    ann = browser_of(table.ann)
    sent = ONE_TAP | {"target": 999, "came-from": table.url("table")}
    elsewhere = HTMX | {"Tracker-Page": do.fight.get_absolute_url()}
    ann.post(table.url("move", do.fight, ACE, "attack"), sent, headers=elsewhere, follow=True)
    assert "that is not on offer now" in ann.get(table.url("table")).text


def test_a_psion_with_nobody_else_to_aim_at_is_shown_no_targets(table):
    zed = table.recruit("Zed", table.ann, **PSION | {"powers": ["telekinetic-shield"]})
    do = runner(table)
    do(None, "add-enemies", block="security-guard", name="Guard")
    do(None, "start", 2, 2, 20, 1)
    url = table.url("table")
    assert "<legend>Target</legend>" in browser_of(table.ann).get(url).text
    do(id_of(do.fight, "Guard"), "life", points=99)
    page = browser_of(table.ann).get(url).text
    assert f"{zed}’s turn" in page
    assert "Telekinetic Shield" in page
    assert "<legend>Target</legend>" not in page


def test_the_gms_old_tab_does_not_act_for_someone_whose_turn_is_over(table, do):
    gm = browser_of(table.gm)
    after = re.search('name="after" value="([0-9]+)"', gm.get(table.url("table")).text)[1]
    do(ACE, "end-turn")
    answer = gm.post(table.url("move", do.fight, ACE, "attack"), ONE_TAP | {"after": after})
    assert "has moved on" in said(answer)


@pytest.mark.parametrize(
    ("way", "points", "left"), [("lose", 3, 2), ("lose", -3, 2), ("regain", 9, 8), ("set", -2, -2)]
)
def test_the_gm_changes_hit_points_in_the_list_and_a_player_cannot(table, do, way, points, left):
    do(BOLT, "life", points=5, way="set")
    url = table.url("move", do.fight, BOLT, "life")
    for member in (table.bob, table.gm):
        assert life(table, do, BOLT) == 5
        browser_of(member).post(url, ONE_TAP | {"points": points, "way": way})
    assert life(table, do, BOLT) == left


def test_a_card_shows_the_die_the_verdict_and_the_damage_in_its_round(table, do):
    do(ACE, "attack", 15, 6, 2, target="Guard 2")
    for who, move in ((ACE, "end-turn"), (BOLT, "end-turn"), ("Guard 1", "end-turns")):
        do(who, move)
    page = browser_of(table.bob).get(table.url("table")).text
    assert words(page).count("15 Hit Ace → Guard 2 4 damage") == 2  # By the panel, and in the log.
    assert re.findall('<details id="round-([0-9])"( open)?', page) == [("2", " open"), ("1", "")]


def test_the_open_page_of_a_deleted_fight_goes_back_to_the_table(table, do):
    url = do.fight.get_absolute_url()
    browser_of(table.gm).post(table.url("delete-fight", do.fight))
    answer = browser_of(table.ann).get(url, {"since": 0}, headers=HTMX)
    assert answer.headers["HX-Redirect"] == table.url("table")
