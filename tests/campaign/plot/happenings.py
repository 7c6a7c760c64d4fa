"""Making the things happen that threads grow from."""

from campaign.combat.models import Fight
from campaign.combat.services import tracker
from campaign.market.services import loans
from campaign.plot.services import clocks, inbox
from campaign.sessions.models import State
from campaign.story.services import contacts, standing
from tests.table import FIGHTER, fresh


def week(table, session=None):
    """Play a session, or finish this one, and settle it. Return what then waits."""
    session = table.end(session) if session else table.play()
    if session.state == State.SHORE_LEAVE:
        table.close(session)
    return waiting(table)


def waiting(table):
    return list(table.campaign.consequences.waiting())


def accept_all(table):
    outcome = inbox.accept_all(by=table.gm)
    assert not outcome.refusals
    return outcome.accepted


def a_loan(table, name="Wren"):
    return loans.buy_on_loan(buyer=table.ace, goods=FIGHTER | {"name": name}, by=table.gm).loan


def a_full_clock(table, name="The tide", **more):
    return clocks.add(name=name, segments=4, filled=4, by=table.gm, **more)


def a_contact(table, name, steps, **more):
    contact = contacts.add(name=name, by=table.gm, **more)
    standing.move(contact=contact, steps=steps, by=table.gm)
    return contact


def a_fight_with(table, **enemy):
    fight = tracker.prepare(kind=Fight, name="Brawl", by=table.gm)
    tracker.make_move(combat=fight, move="add-enemies", answers=enemy, by=table.gm)
    return fight


def fight_out(table, fight, out):
    """Start a fight, put every enemy out of it in this way, and finish it."""
    gm = table.gm
    tracker.make_move(combat=fight, move="start", by=gm)
    for each in fresh(fight).state["combatants"]:
        if each["hostile"]:
            answers = {"out": out}
            tracker.make_move(combat=fight, move="set", actor_id=each["id"], answers=answers, by=gm)
    tracker.make_move(combat=fight, move="finish", by=gm)
