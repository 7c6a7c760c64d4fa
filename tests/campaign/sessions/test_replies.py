from datetime import UTC, datetime

import pytest

from campaign.characters.services import changing_player
from campaign.players.models import Player
from campaign.sessions.services import departures, planning, replies
from tests.table import api_of, browser_of, said

SEVEN = datetime(2027, 3, 20, 19, tzinfo=UTC)


def attending(session):
    return [each.character.name for each in session.attendances.all()]


def news(member):
    return [notice.text for notice in member.notices.order_by("id")]


def test_a_yes_adds_a_members_active_characters_and_a_no_removes_them(table):
    table.recruit("Cog", table.ann)
    gone = table.recruit("Gone", table.ann)
    departures.record_departure(character=gone, status="dead", by=table.gm)
    session = table.plan([table.bolt])
    seen = []
    for answer in ("maybe", "yes", "maybe", "no"):
        replies.reply(session=session, answer=answer, by=table.ann)
        seen.append(attending(session))
    assert seen == [["Bolt"], ["Ace", "Bolt", "Cog"], ["Ace", "Bolt", "Cog"], ["Bolt"]]
    assert session.replies.get().answer == "no"


def test_the_gm_has_the_last_word_and_answers_only_for_their_own(table):
    session = table.plan()
    replies.reply(session=session, answer="no", by=table.ann)
    planning.edit(session=session, attending=[table.ace], by=table.gm)
    replies.reply(session=session, answer="no", by=table.gm)
    planning.open_session(session=session, by=table.gm)
    assert attending(session) == ["Ace"]
    late = browser_of(table.bob).post(table.url("reply", session), {"answer": "yes"})
    assert said(late) == "You cannot reply: “A Heist” is in play."
    assert attending(session) == ["Ace"]


@pytest.mark.parametrize("page", ["campaign", "session"])
def test_one_tap_answers_and_everyone_sees_it(table, page):
    session = table.plan()
    here = table.url(page, *[session] * (page == "session"))
    ann = browser_of(table.ann)
    answer = table.url("reply", session)
    assert answer in ann.get(here).text
    assert ann.post(answer, {"answer": "maybe"}, headers={"Referer": here}).url == here
    pressed = 'value="maybe" class="primary" aria-pressed="true"'
    assert [pressed in browser_of(each).get(here).text for each in (table.ann, table.bob)] == [
        True,
        False,
    ]
    for reader, url in ((table.gm, here), (table.bob, session.get_absolute_url())):
        seen = browser_of(reader).get(url).text
        assert "<dt>Maybe</dt><dd>ann</dd>" in seen
        assert "<dt>No reply</dt><dd>gm, bob</dd>" in seen
    link = f'<a href="{session.get_absolute_url()}">See who is coming</a>'
    assert (link in ann.get(here).text) == (page == "campaign")


def test_the_api_takes_and_lists_the_replies_of_those_still_aboard(table):
    url = f"/api/v1/sessions/{table.plan().pk}/replies/"
    assert "answer" in api_of(table.ann).post(url, {"answer": "perhaps"}).json()
    for member in (table.ann, table.bob):
        assert api_of(member).post(url, {"answer": "yes"}).status_code == 201
    changing_player.remove_member(member=table.bob, by=table.gm)
    assert api_of(table.gm).get(url).json()["results"] == [
        {"member": table.ann.pk, "name": "ann", "answer": "yes", "outdated": False}
    ]


def test_a_reply_is_outdated_by_a_move_until_it_is_given_again(table):
    session = table.plan()
    ann = browser_of(table.ann)
    replies.reply(session=session, answer="yes", by=table.ann)
    planning.edit(session=session, planned_for=SEVEN, by=table.gm)
    assert "It has moved since you said yes." in ann.get(table.url("campaign")).text
    assert not replies.reply(session=session, answer="yes", by=table.ann).outdated


def test_members_hear_in_their_own_time_of_a_plan_a_move_and_a_cancellation(table):
    Player.objects.filter(username="ann").update(time_zone="America/New_York")
    session = planning.plan(title="Job", attending=[], planned_for=SEVEN, by=table.gm)
    for change in ({"planned_for": SEVEN}, {"planned_for": SEVEN.replace(day=6)}, {"title": "Gig"}):
        planning.edit(session=session, by=table.gm, **change)
    planning.edit(session=session, planned_for=None, by=table.gm)
    planning.cancel(session=session, by=table.gm)
    assert news(table.ann) == [
        "“Job” is planned for Sat 20 Mar 2027, 15:00 EDT.",
        "“Job” has moved to Sat 6 Mar 2027, 14:00 EST.",
        "“Gig” no longer has a time.",
        "“Gig” is cancelled.",
    ]
    assert news(table.gm) == []
    assert {notice.url for notice in table.ann.notices.all()} == {table.url("campaign")}


def test_the_next_session_is_the_soonest(table):
    for title, when in (("Some day", None), ("Later", SEVEN), ("Sooner", SEVEN.replace(day=6))):
        planning.plan(title=title, attending=[], planned_for=when, by=table.gm)
    assert browser_of(table.ann).get(table.url("campaign")).context["planned"].title == "Sooner"
