import pytest

from campaign.characters.services import health
from campaign.sessions.services import awards, reports
from rules.errors import Conflict, Invalid
from tests.table import PISTOL, fresh, gp, loot, purse, xp, xp_each

KILLS = {"kind": "kill", "hit_dice": 5, "count": 3}


def test_the_books_example(table):
    crew = [table.ace, table.bolt, table.recruit("Cog"), table.recruit("Dot")]
    ending = {"hours": 2, "outcome": "win"}
    session = table.play(KILLS, loot(3000), attending=crew, ending=ending)
    assert [(xp(each), purse(each)) for each in crew] == [(250, 750 + 50 + 750)] * 4
    assert session.state == "shore-leave"
    assert table.ann.notices.first().text == "Ace got 250 XP and 750 gp from “A Heist”."


def test_an_odd_hundredth_goes_to_the_crew_purse(table):
    crew = [table.ace, table.bolt, table.recruit("Cog")]
    table.play(loot(100), attending=crew)
    assert [purse(each) for each in crew] == [833.33] * 3
    assert table.crew_purse == 0.01


def test_second_and_unplayed_characters_get_shares_and_absentees_do_not(table):
    crew = [table.ace, table.recruit("Ace II", table.ann), table.recruit("Nobody's")]
    table.play({"kind": "xp", "amount": 300}, attending=crew)
    assert [xp(each) for each in [*crew, table.bolt]] == [100, 100, 100, 0]
    assert purse(table.bolt) == 750


def test_awarding_to_nobody_is_refused(table):
    session = table.open(attending=[])
    with pytest.raises(Conflict, match="Nobody is attending"):
        awards.log_award(session=session, award=xp_each(5), by=table.gm)
    with pytest.raises(Invalid, match="nobody to get it"):
        table.end(session, xp_each(5))
    assert fresh(session).state == "open"


def test_xp_each_and_xp_to_share_are_told_apart_and_paid_as_previewed(table):
    session = table.open()
    earned = [xp_each(100), {"kind": "xp", "amount": 100}]
    line = reports.preview(session, reports.Report({"hours": 0}, add=earned)).lines[0]
    assert line.xp.parts == (("Bonus to share", 50), ("Bonus for each", 100))
    assert not session.awards.exists()
    table.end(session, *earned)
    assert xp(table.ace) == 150
    assert [str(award) for award in session.awards.all()] == ["100 XP each", "100 XP to share"]


def test_half_and_no_shares(table):
    cog = table.recruit("Cog")
    shares = {
        table.bolt.pk: {"xp_share": "half", "loot_share": "half"},
        cog.pk: {"xp_share": "none", "loot_share": "none"},
    }
    table.play(loot(3000), attending=[table.ace, table.bolt, cog], shares=shares)
    paid = [(xp(each), purse(each) - 800) for each in (table.ace, table.bolt, cog)]
    assert paid == [(200, 2000), (100, 1000), (0, 0)]


def test_loot_can_all_go_to_the_crew_and_still_earns_xp(table):
    table.play(loot(1000), division="crew")
    assert (table.crew_purse, purse(table.ace), xp(table.ace)) == (1000, 800, 50)


def test_loot_divided_by_hand_cannot_exceed_what_was_found(table):
    session = table.open()

    def hand_out(coins):
        shares = {table.ace.pk: {"loot_by_hand": gp(coins)}}
        table.end(session, loot(100), division="hand", shares=shares)

    with pytest.raises(Invalid, match="hands out 101 gp, but the loot comes to 100 gp"):
        hand_out(101)
    hand_out(70)
    assert (purse(table.ace), purse(table.bolt), table.crew_purse) == (870, 800, 30)


def test_two_levels_at_once_with_a_wound_a_gift_and_a_repeated_job(table):
    ace = table.ace
    health.add_modifier(character=ace, target="skill:hacker", amount=2, label="Chip", by=table.gm)
    health.change_pools(character=ace, changes={"hit-points": -3}, by=table.ann)
    table.work(table.play(xp_each(4000)))
    ace = fresh(ace)
    assert (ace.level, xp(ace), len(ace.build["hit_rolls"])) == (3, 4000, 3)
    assert ace.gauges["hit-points"].current == sum(ace.build["hit_rolls"]) - 3
    assert ace.sheet.rank("hacker") == 2
    assert ace.sheet.skill_points_left == fresh(table.bolt).sheet.skill_points_left


def test_xp_granted_in_play_raises_the_level_when_the_session_ends(table):
    session = table.open()
    table.grant(table.ace, xp=2000)
    assert fresh(table.ace).level == 1
    table.end(session)
    assert fresh(table.ace).level == 2


def test_a_found_item_arrives_at_once_and_goes_if_struck(table):
    find = awards.log_find(session=table.open(), to=table.ace, goods=PISTOL, by=table.gm)
    assert table.ace.items.get().value == gp(100)
    awards.strike(award=find, by=table.gm)
    assert not table.ace.items.exists()
