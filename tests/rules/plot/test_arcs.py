"""The words of threads, and the enemies that carry them."""

import pytest

from rules.machinations.enemies import opponents
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.plot.arcs import ARCS
from rules.plot.grammar import BLANK, parts_of

OWN_BLANKS = {
    **dict.fromkeys(["arrears", "pawn", "contraband"], "thing"),
    **dict.fromkeys(["enmity", "goodwill"], "contact"),
    **dict.fromkeys(["failure", "ignored"], "job"),
    **dict.fromkeys(["clock", "project"], "clock"),
}


@pytest.mark.parametrize("arc", ARCS.values(), ids=list(ARCS))
def test_each_stage_has_versions_with_only_the_blanks_that_its_cause_fills(arc):
    allowed = {"who", "there", OWN_BLANKS.get(arc.key), "person" if arc.roles else None}
    for stage in arc.stages:
        assert len(stage.lines) >= 3
        for line in stage.lines:
            assert len(parts_of(line)) == (3 if stage is arc.stages[-1] else 4), line
            assert {*BLANK.findall(line)} <= allowed, line
            assert not BLANK.search(parts_of(line)[0]), "A title is also a note's, so has no blank."
    assert not arc.stages[-1].makes


def test_no_two_versions_share_a_title():
    stages = [stage for arc in ARCS.values() for stage in arc.stages]
    titles = [parts_of(line)[0] for stage in stages for line in stage.lines]
    assert len(titles) == len({*titles})


def test_a_name_reads_well_at_the_start_of_a_sentence_and_in_the_middle():
    names = {"thing": "The Wren", "person": "Vex {who}", "there": "on Kelax"}
    words = ARCS["arrears"].stages[0].words(0, names)
    assert words.text.startswith("The lender hires Vex {who} to collect on the Wren.")
    assert words.news.endswith("asking on Kelax where the crew can be found.")


@pytest.mark.parametrize("level", range(1, 11))
def test_a_leader_is_within_two_hit_dice_of_the_crew_and_outranks_the_followers(level):
    leader, follower = (ENEMIES[each["block"]].block for each in opponents.for_level(level))
    assert abs(leader.hit_dice - level) <= 2
    assert follower.hit_dice < leader.hit_dice
