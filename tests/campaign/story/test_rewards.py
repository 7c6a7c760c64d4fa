"""The book's other rewards, as awards that can be struck and corrected."""

import pytest

from campaign.journal.services import notes
from campaign.sessions.services import awards
from campaign.story.services import contacts, favours, standing
from rules.errors import Conflict
from tests.campaign.archive.moving import moved
from tests.tab import Tab
from tests.table import Table, api_of, fresh, gp, purse, unticked, xp


@pytest.fixture
def vex(table):
    return contacts.add(name="Vex", by=table.gm)


def log(table, session, kind, **sent):
    return awards.log_award(session=session, award={"kind": kind, **sent}, by=table.gm)


@pytest.mark.parametrize("game", ["machinations", "nameless", "mother"])
@pytest.mark.slow
def test_each_kind_is_an_award_in_each_game_and_travels_in_an_export(db, game):
    table = Table(game)
    session = table.open()
    page = Tab(table.gm, session.get_absolute_url())
    for kind in ("contact", "friend", "enemy", "favour", "secret", "deferred"):
        typed = {"story-reward": kind, "story-name": kind.upper(), "story-text": "Why not"}
        page.press("Log story reward", typed)
    assert [award.label for award in session.awards.all()] == [
        "CONTACT is now a contact: Why not",
        "FRIEND is now a friend: Why not",
        "ENEMY is now an enemy: Why not",
        "FAVOUR owes the crew a favour: Why not",
        "The crew learnt a secret about SECRET: Why not",
        "DEFERRED promised to pay later: Why not",
    ]
    assert table.end(session).is_paid
    gm = moved(table.gm)
    assert [each.standing for each in gm.campaign.contacts.all()] == [0, 1, -1, 0, 0, 0]
    assert gm.campaign.favours.count() == 2
    struck = {"strike": [*gm.campaign.sessions.get().awards.values_list("pk", flat=True)]}
    api_of(gm).post(f"/api/v1/sessions/{gm.campaign.sessions.get().pk}/correct/", struck)
    assert {each.standing for each in gm.campaign.contacts.all()} == {0}
    assert gm.campaign.favours.count() == 0


@pytest.mark.parametrize(
    ("before", "kind", "steps", "after"),
    [(-2, "friend", None, 1), (1, "friend", None, 2), (2, "enemy", None, -1), (2, "friend", 5, 3)],
)
def test_a_standing_moves_and_comes_back_exactly(table, vex, before, kind, steps, after):
    standing.move(contact=vex, steps=before, by=table.gm)
    award = log(table, table.open(), kind, contact=vex.pk, steps=steps)
    assert fresh(vex).standing == after
    awards.strike(award=award, by=table.gm)
    assert (fresh(vex).standing, vex.standing_changes.count()) == (before, 1)


def test_a_correction_applies_only_the_difference_and_a_preview_nothing(table, vex):
    session = table.play(*({"kind": kind, "contact": vex.pk} for kind in ("friend", "favour")))
    friend = session.awards.first()
    page = Tab(table.gm, table.url("correct-session", session))
    row = {"story-TOTAL_FORMS": 1, "story-0-reward": "enemy", "story-0-contact": vex.pk}
    typed = unticked(friend) | row
    assert "payout" in page.preview("Post the correction", typed)
    assert fresh(vex).standing == 1
    page.press("Post the correction", typed)
    table.correct(session)
    assert (fresh(vex).standing, vex.favours.count(), purse(table.ace)) == (-1, 1, 800)
    assert fresh(session).story == "[[Vex]] owes the crew a favour. [[Vex]] is now an enemy."


def test_a_secret_reveals_its_note_until_it_is_struck(table):
    note = notes.write(title="The code", secret=True, by=table.gm)
    award = log(table, table.open(), "secret", note=note.pk)
    assert (fresh(note).secret, award.label) == (False, "The crew learnt a secret, The code")
    awards.strike(award=award, by=table.gm)
    assert fresh(note).secret


def test_a_deferred_payment_is_collected_once_as_loot_of_a_later_session(table, vex):
    first = table.open()
    promise = log(table, first, "deferred", contact=vex.pk, amount="1,000")
    debt = vex.favours.get()
    with pytest.raises(Conflict, match="a later one"):
        favours.settle(favour=debt, by=table.gm)
    table.close(table.end(first))
    assert (xp(table.ace), debt.amount) == (0, gp(1000))

    second = table.open()
    Tab(table.gm, second.get_absolute_url()).press("Collect: A deferred payment")
    for again in (favours.settle, favours.reopen):
        with pytest.raises(Conflict):
            again(favour=debt, by=table.gm)
    with pytest.raises(Conflict, match="has since been paid"):
        table.correct(first, strike=[promise.pk])
    table.end(second)
    assert (purse(table.ace), xp(table.ace), table.crew_purse) == (550, 50, 0)
    table.correct(second, strike=[second.awards.get().pk])
    assert (purse(table.ace), fresh(debt).state) == (50, "owed")


def test_an_award_names_a_contact_only_while_players_know_them(table, vex):
    session = table.play({"kind": "enemy", "contact": vex.pk, "text": "Vex was robbed"})
    notes.edit(note=vex.note, secret=True, by=table.gm)
    assert (session.awards.get().label, fresh(session).story) == ("Someone is now an enemy", "")
    notes.edit(note=vex.note, secret=False, title="Lord Vex", by=table.gm)
    assert session.awards.get().label == "Lord Vex is now an enemy: Vex was robbed"


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"kind": "friend"}, "contact"),
        ({"kind": "friend", "contact": 10**30}, "contact"),
        ({"kind": "friend", "name": "X", "amount": "5"}, "amount"),
        ({"kind": "secret"}, "text"),
        ({"kind": "deferred", "name": "X"}, "amount"),
        ({"kind": "job", "job": 0}, "job"),
        ({"kind": "contact", "name": "vex"}, "name"),
    ],
)
def test_a_bad_reward_is_refused_by_its_field_and_leaves_nothing(table, vex, sent, field):
    session = table.open()
    answer = api_of(table.gm).post(f"/api/v1/sessions/{session.pk}/awards/", sent)
    assert (answer.status_code, [*answer.json()]) == (400, [field])
    assert (session.awards.count(), table.campaign.notes.count()) == (0, 1)
