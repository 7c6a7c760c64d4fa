import pytest

from campaign.characters.services import changing_player, revisions
from campaign.dashboard.services.campaign_setup import configure
from rules.errors import Conflict, Invalid
from tests.table import KILLER, browser_of, fresh, purse, said, xp, xp_each


def revise(table, by=None, **changes):
    build = fresh(table.ace).build | changes
    revisions.revise(character=table.ace, build=build, by=by or table.ann)


def test_editing_before_play_posts_the_difference_in_cash(table):
    revise(table, skills={"savings": 2})
    assert purse(table.ace) == 950
    table.buy(table.ace, quantity=9)
    with pytest.raises(Conflict, match="150 gp short"):
        revise(table, skills={})
    assert fresh(table.ace).build["skills"] == {"savings": 2}


def test_after_play_a_player_can_only_add_and_the_gm_can_do_anything(table):
    revise(table, skills={"climb": 1})
    table.open()
    revise(table, skills={"climb": 1, "savings": 1})
    assert purse(table.ace) == 800
    with pytest.raises(Invalid, match="only the GM"):
        revise(table, skills={"search": 2})
    revise(table, by=table.gm, skills={"search": 2})
    assert table.ace.revisions.count() == 4


def test_an_illegal_build_is_refused_with_all_its_faults(table):
    with pytest.raises(Invalid) as refusal:
        table.recruit("Bad", class_save="will", traits={"feline": 1}, skills={"climb": 9})
    assert {fault.field for fault in refusal.value.faults} == {"class_save", "traits", "skills"}
    assert table.campaign.characters.count() == 2


def test_the_gm_can_fix_the_rolling_method_and_the_starting_xp(table):
    configure(by=table.gm, options={"rolling_method": "hardcore"}, newcomer_xp=4000)
    mine = {"name": "New", "player": table.ann, "by": table.ann}
    with pytest.raises(Invalid, match="Hardcore"):
        revisions.create(build=KILLER, **mine)
    new = revisions.create(build={"class": "killer", "method": "hardcore"}, **mine)
    assert (new.level, xp(new)) == (3, 4000)


def test_the_sheet_says_where_its_dice_came_from(table):
    rolled = table.recruit("Cog", abilities={}, method="easy")
    ann = browser_of(table.ann)
    assert "Easy mode" in ann.get(rolled.get_absolute_url()).text
    assert "rolled elsewhere: abilities" in ann.get(table.ace.get_absolute_url()).text


def test_a_level_up_waits_on_the_home_page(table):
    table.play(xp_each(2000))
    assert "Level 2: choices waiting" in browser_of(table.ann).get(table.url("campaign")).text


def test_a_roll_back_is_a_new_revision_and_never_rerolls(table):
    table.grant(table.ace, xp=8000)
    rolls = fresh(table.ace).build["hit_rolls"]
    gm = browser_of(table.gm)
    gm.post(table.url("revision", table.ace, 1), {"reason": "Wrong sheet"})
    assert (fresh(table.ace).level, table.ace.revisions.count()) == (1, 5)
    assert "Wrong sheet" in gm.get(table.url("history", table.ace)).text
    table.grant(table.ace, xp=1)
    assert fresh(table.ace).build["hit_rolls"] == rolls


def test_a_house_rule_shows_its_effect_before_it_is_saved(table):
    nimble = table.recruit("Nim", abilities=KILLER["abilities"] | {"dexterity": 16})
    gm = browser_of(table.gm)
    form = {"name": "X", "newcomer_xp": 0}
    form["house_rules"] = "dexterous-melee"
    preview = said(gm.post(table.url("settings"), form, headers={"HX-Request": "true"}))
    assert "<dt>Close Attack</dt><dd>0 → <b>3</b>" in preview
    assert "Ace" not in preview
    assert fresh(table.campaign).house_rules == []
    gm.post(table.url("settings"), form)
    assert fresh(nimble).sheet.as_json()["close_attack"]["value"] == 3


def test_a_build_made_under_a_house_rule_still_grows_once_it_is_off(table):
    configure(by=table.gm, house_rules=["repeat-traits"])
    revise(table, traits={"tough": 2})
    configure(by=table.gm, house_rules=[])
    revise(table, skills={"climb": 1})
    assert fresh(table.ace).sheet.rank("climb") == 2


def test_a_handed_over_character_answers_to_its_new_player(table):
    changing_player.hand_over(character=table.ace, to=table.bob, by=table.gm)
    url = table.url("story", table.ace)
    assert [browser_of(who).get(url).status_code for who in (table.ann, table.bob)] == [403, 200]
