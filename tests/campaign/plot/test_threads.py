"""What starts a thread, how it escalates, and what ends it."""

import pytest

from campaign.games.machinations.services import enemies, retainers
from campaign.market.services import loans, pawn
from campaign.plot import hooks
from campaign.plot.selectors.causes import SHARED, STANDINGS
from campaign.plot.services import clocks, consequences, threads, votes
from campaign.sessions.services import evaporation
from campaign.starships.services import hold
from campaign.story.selectors.stat_blocks import summary_of
from campaign.story.services import jobs, standing, stat_blocks
from rules.machinations.house_rules import NO_CAROUSING
from rules.plot.arcs import ARCS
from tests.campaign.plot.happenings import (
    a_contact,
    a_fight_with,
    a_full_clock,
    a_loan,
    accept_all,
    fight_out,
    waiting,
    week,
)
from tests.table import Table, fresh, gp


@pytest.fixture
def table(table):
    """With no carousing, whose enemies would start threads by chance."""
    table.campaign.house_rules = [NO_CAROUSING.key]
    table.campaign.save()
    return table


def causes(proposals):
    return [each.thread.cause for each in proposals]


def test_a_quiet_week_proposes_nothing(table):
    assert week(table) == []


@pytest.mark.slow
def test_arrears_escalate_with_one_collector_and_then_end_and_rest(table):
    a_loan(table)  # 2,000 gp, so a tenth is due with each shore leave.
    assert causes(week(table)) == ["The loan on Wren is 200 gp in arrears."]
    assert not table.campaign.contacts.exists()
    told = [accept_all(table)]
    for _ in range(5):
        week(table)
        if len(told) == 5:
            [fight] = table.campaign.fights.prepared()
            assert table.campaign.jobs.kept().get().patron == fight.appearances.get().contact
        told.append(accept_all(table))
    assert told == [1, 1, 0, 1, 0, 1]
    assert (table.campaign.contacts.count(), table.campaign.headlines.count()) == (1, 4)
    assert not table.campaign.fights.exists()
    assert not table.campaign.jobs.kept().exists()
    assert [len(week(table)) for _ in range(6)] == [0, 0, 0, 0, 0, 1]


def test_paying_up_withdraws_the_proposal_at_once_and_new_arrears_start_afresh(table):
    loan = a_loan(table)
    [proposal] = week(table)
    table.grant(table.ace, coins=200)
    loans.pay(loan=loan, payer=table.ace, amount=gp(200), by=table.gm)
    threads.review(table.campaign)
    assert (waiting(table), fresh(proposal).state) == ([], "withdrawn")
    assert len(week(table)) == 1


def test_the_same_collector_comes_back_when_a_loan_falls_behind_again(table):
    loan = a_loan(table)
    week(table)
    accept_all(table)
    table.grant(table.ace, coins=200)
    loans.pay(loan=loan, payer=table.ace, amount=gp(200), by=table.gm)
    threads.review(table.campaign)
    [again] = week(table)
    assert (again.stage, again.thread.person) == (0, table.campaign.contacts.get())
    assert consequences.reroll(consequence=again, by=table.gm).needs_a_person


def test_a_dropped_thread_does_not_come_back_at_once(table):
    a_loan(table)
    consequences.drop(consequence=week(table)[0], by=table.gm)
    assert week(table) == week(table) == []


def test_a_thread_waits_while_its_job_is_taken_and_ends_when_that_is_done(table):
    a_loan(table)
    for _ in range(2):
        week(table)
        accept_all(table)
    job = table.campaign.jobs.get()
    jobs.take(job=job, by=table.ann)
    assert week(table) == week(table) == []
    jobs.edit(job=job, state="done", by=table.gm)
    assert week(table) == []
    assert table.campaign.threads.get().is_over


def test_reopening_and_closing_again_doubles_nothing(table):
    a_loan(table)
    pawn.pawn(item=table.buy(table.ace), by=table.gm)
    for number in range(5):
        a_full_clock(table, f"Tide {number}")
    session = table.close(table.play())
    news = table.gm.notices.filter(text__contains="new consequence")
    assert news.filter(text__contains="5 new").count() == 1
    assert accept_all(table) == 5
    evaporation.reopen(session=session, by=table.gm)
    threads.review(table.campaign)
    table.close(session)
    assert waiting(table) == []
    assert table.campaign.threads.filter(is_over=False).count() == 5
    assert not news.exists()


def test_the_inbox_holds_the_five_most_pressing_and_keeps_no_backlog(table):
    for number in range(4):
        a_full_clock(table, f"Tide {number}")
        a_contact(table, f"Foe {number}", -3)
    a_contact(table, "Friend", 2)
    kinds = ["clock", "clock", "enmity", "enmity", "goodwill"]
    assert [each.thread.kind for each in week(table)] == kinds
    assert len(week(table)) == table.campaign.threads.count() == 5


def test_a_lapsed_pawn_is_remembered_though_its_item_is_gone(table):
    pawn.pawn(item=table.buy(table.ace, {"kind": "gear", "base": "climbing-rope"}), by=table.gm)
    session = table.play()
    evaporation.preview_close(session)
    table.close(session)
    [proposal] = waiting(table)
    assert proposal.thread.cause.lower() == "ace lost climbing rope to the pawnbroker."


def test_unpaid_retainers_are_a_cause(table):
    retainers.hire(employer=table.ace, key="pilot", name="Jeeves", by=table.gm)
    table.campaign.retainers.update(owed=gp(30))
    assert causes(week(table)) == ["Ace owes 30 gp in wages to Jeeves."]


def test_a_nights_debt_and_enemy_are_causes_and_the_enemy_carries_their_own_thread(table):
    night = {"session": table.close(table.play()), "character": table.ace, "lost": 1}
    for outcome in ({"debt": 500}, {"enemy": "duellist"}):
        stored = {"story": "drank.", "hook": "Oh dear."} | outcome
        result = table.campaign.carousing_results.create(stored_outcome=stored, **night)
        hook = table.campaign.story_hooks.create(result=result, owed=outcome.get("debt", 0))
        enemies.make_for(hook)
    debt, grudge = week(table)
    assert debt.thread.cause == "After session 1, Ace drank. Still owed: 5 gp."
    assert grudge.thread.person == hook.enemy
    accept_all(table)
    assert fresh(hook.enemy).stat_block
    standing.move_to(contact=hook.enemy, standing=0, by=table.gm)
    assert [each.thread.kind for each in week(table)] == ["debt"]


def test_contraband_is_a_cause_while_it_is_aboard(table):
    table.grant(table.ace, coins=2000)
    table.buy(table.ace, {"kind": "ship", "base": "fighter-hopper"})
    lot = {"name": "Spice", "kilograms": 1000, "is_contraband": True, "overrule": True}
    lot = hold.load_cargo(ship=table.campaign.ships.get(), by=table.gm, **lot)
    assert causes(week(table)) == [f"There is contraband in the hold: {lot}."]
    hold.hand_over(load=lot, by=table.gm)
    assert week(table) == []


@pytest.mark.parametrize("game", ["machinations", "nameless", "mother"])
@pytest.mark.slow
def test_one_who_got_away_comes_back_armed_until_beaten(db, game):
    table = Table(game)
    table.campaign.house_rules = [NO_CAROUSING.key] if game == "machinations" else []
    table.campaign.save()
    session = table.open()
    for enemy in ({"name": "Vex"}, {}, {"name": "Thug", "count": 2}, {"name": "X", "hidden": True}):
        fight_out(table, a_fight_with(table, **enemy), "fled")
    assert causes(week(table, session)) == ["Vex got away from the fight “Brawl”."]
    accept_all(table)
    vex = table.campaign.contacts.get()
    assert str(vex) == "Vex"
    assert summary_of(table.campaign, vex.stat_block)
    week(table)
    accept_all(table)
    fight = table.campaign.fights.prepared().get()
    names = [each["name"] for each in fight.state["combatants"] if each["hostile"]]
    assert names == ["Vex", "Hired gun"]
    fight_out(table, fight, "surrendered")
    assert week(table) == week(table) == []


def test_a_hired_gun_who_runs_is_nobodys_old_enemy(table):
    session = table.open()
    fight_out(table, a_fight_with(table, name="Hired gun"), "fled")
    assert week(table, session) == []


def test_an_enemy_who_was_killed_hires_nobody(table):
    foe = a_contact(table, "Vex", -3)
    stat_blocks.save(contact=foe, stat_block={"block": "security-guard"}, by=table.gm)
    fight_out(table, stat_blocks.add_to_fight(contact=foe, by=table.gm), "dead")
    assert week(table) == []


def test_a_failed_job_is_a_cause_until_it_is_reopened(table):
    job = jobs.add(title="Errand", state="failed", by=table.gm)
    assert causes(week(table)) == ["The crew failed the job “Errand”."]
    jobs.reopen(job=job, by=table.gm)
    assert week(table) == []


def test_a_rival_takes_a_job_that_is_ignored_but_not_one_with_a_vote(table):
    ignored = jobs.add(title="Errand", by=table.gm)
    votes.vote(job=jobs.add(title="Heist", by=table.gm), by=table.ann)
    assert [len(week(table)) for _ in range(3)] == [0, 0, 1]
    accept_all(table)
    assert "Errand" in week(table)[0].words.text
    accept_all(table)
    assert [str(job) for job in table.campaign.jobs.kept()] == ["Heist"]
    assert fresh(ignored.note).deleted_at


def test_a_friend_has_better_work_and_then_owes_a_favour(table):
    friend = a_contact(table, "The Red Hands", 2, kind="faction")
    for _ in range(3):
        week(table)
        accept_all(table)
    job = table.campaign.jobs.get()
    assert (job.patron, job.reward, job.is_public) == (friend, gp(3_000), True)
    assert friend.favours.get().headline == "The Red Hands owes the crew a favour"


def test_a_full_clock_is_told_once_unless_it_fills_again(table):
    clock = a_full_clock(table)
    consequences.drop(consequence=week(table)[0], by=table.gm)
    assert week(table) == []
    clocks.advance(clock=clock, steps=-1, by=table.gm)
    week(table)
    clocks.advance(clock=clock, by=table.gm)
    assert causes(week(table)) == ["The clock “The tide” is full."]


def test_a_source_is_named_for_every_kind_of_cause():
    """The inbox reads only its threads' sources. A lapsed pawn leaves no row to be read."""
    sources = [*hooks.CAUSES["machinations"], *SHARED, STANDINGS]
    assert sorted(kind for each in sources for kind in each.kinds) == sorted({*ARCS} - {"pawn"})
