import pytest

from campaign.characters.services import changing_player
from campaign.characters.services import revisions as characters
from campaign.sessions.services import departures, evaporation, replies
from rules.errors import Conflict
from tests.tab import Tab
from tests.table import KILLER, Table, api_of, fresh, loot, purse, xp, xp_each


def attending(session):
    return [each.character.name for each in session.attendances.all()]


def roll(name, member):
    return characters.create(name=name, build=KILLER, player=member, by=member)


@pytest.mark.parametrize(("answer", "names"), [("yes", ["Ace", "Cog"]), ("no", ["Ace"])])
def test_a_character_made_after_a_yes_attends(table, answer, names):
    session = table.plan([table.ace])
    cy = table.join("cy")
    replies.reply(session=session, answer=answer, by=cy)
    roll("Cog", cy)
    assert attending(session) == names


def test_a_character_handed_over_or_brought_back_after_a_yes_attends(table):
    session = table.plan([])
    spare = table.recruit("Cog")
    replies.reply(session=session, answer="yes", by=table.ann)
    changing_player.hand_over(character=spare, to=table.ann, by=table.gm)
    departures.record_departure(character=table.ace, status="dead", by=table.gm)
    departures.bring_back(character=table.ace, by=table.gm)
    assert attending(session) == ["Ace", "Cog"]


def test_a_replacement_rolled_in_play_attends_and_a_spare_does_not(table):
    session = table.open()
    departures.record_departure(character=table.ace, status="dead", by=table.ann)
    cog = roll("Cog", table.ann)
    roll("Dot", table.ann)
    roll("Eel", table.bob)
    assert (attending(session), purse(cog)) == (["Ace", "Bolt", "Cog"], 750 + 50)


def test_a_replacement_rolled_first_attends_once_it_is_named_as_heir(table):
    session = table.open()
    cog = roll("Cog", table.ann)
    departures.record_departure(character=table.ace, status="dead", heir=cog, by=table.ann)
    assert attending(session) == ["Ace", "Bolt", "Cog"]


def test_ending_names_whoever_is_left_out_and_can_add_them(table):
    session = table.open([table.ace])
    page = Tab(table.gm, table.url("end-session", session))
    typed = {"hours": "0", "loot-0-amount": "1000"}
    assert "Left out: Bolt" in page.preview("End and pay out", typed)
    typed[f"share-{table.bolt.pk}-attended"] = "on"
    assert "Left out" not in page.preview("End and pay out", typed)
    page.press("End and pay out", typed)
    table.work(session)
    assert (purse(table.ace), purse(table.bolt)) == (750 + 50 + 500, 750 + 50 + 500)


def test_correcting_attendance_moves_the_stipend_the_loot_and_the_xp(table):
    session = table.play(loot(1000), attending=[table.ace])  # A gp of loot is a tenth of an XP.
    swap = {f"share-{table.ace.pk}-attended": None, f"share-{table.bolt.pk}-attended": "on"}
    Tab(table.gm, table.url("correct-session", session)).press("Post the correction", swap)
    assert (purse(table.ace), xp(table.ace)) == (750, 0)
    assert (purse(table.bolt), xp(table.bolt)) == (750 + 50 + 1000, 100)


def test_attendance_corrected_after_closing_moves_xp_now_and_money_on_reopening(table):
    session = table.close(table.play(loot(1000), attending=[table.ace]))
    shares = [
        {"character": table.ace.pk, "attended": False},
        {"character": table.bolt.pk, "attended": True},
    ]
    api_of(table.gm).post(f"/api/v1/sessions/{session.pk}/correct/", {"shares": shares})
    assert (xp(table.ace), xp(table.bolt), purse(table.ace), purse(table.bolt)) == (0, 100, 0, 750)
    assert fresh(session).recap.startswith("Bolt came out of")
    evaporation.reopen(session=session, by=table.gm)
    assert (purse(table.ace), purse(table.bolt), table.is_balanced) == (750, 1800, True)


def test_an_old_ending_page_keeps_a_replacement_who_joined_since(table):
    session = table.open()
    page = Tab(table.gm, table.url("end-session", session))
    departures.record_departure(character=table.ace, status="dead", by=table.ann)
    roll("Cog", table.ann)
    assert "Hours played: " in page.press("End and pay out")
    page.press("End and pay out", {"hours": "1"})
    assert (fresh(session).state, attending(session)) == ("paying-out", ["Ace", "Bolt", "Cog"])


def test_in_a_game_that_pays_at_once_a_latecomer_shares_only_what_is_added(db):
    table = Table("mother")
    session = table.play(xp_each(5), attending=[table.ace])
    table.correct(session, shares={table.bolt.pk: {"attended": True}}, add=[xp_each(2)])
    assert (xp(table.ace), xp(table.bolt)) == (7, 2)
    with pytest.raises(Conflict, match="Remove that first"):
        table.correct(session, shares={table.bolt.pk: {"attended": False}})


def test_reopening_posts_the_corrections_of_the_session_that_was_to_be_continued(table):
    first = table.play(loot(1000), attending=[table.ace], continued=True)
    second = table.close(table.play())
    table.correct(first, add=[loot(2000)], shares={table.bolt.pk: {"attended": True}})
    evaporation.reopen(session=second, by=table.gm)
    assert (purse(table.ace), purse(table.bolt)) == (750 + 50 + 1500, 750 + 50 + 1500)
    assert "with 3,000 gp of loot" in fresh(first).recap


def test_the_share_of_one_who_has_died_is_corrected_in_the_heirs_purse(table):
    session = table.play(loot(1000))
    departures.record_departure(character=table.ace, status="dead", heir=table.bolt, by=table.gm)
    table.correct(session, add=[loot(1000)])
    assert (purse(table.ace), purse(table.bolt)) == (0, 2 * 800 + 2000)
    table.correct(session, shares={table.ace.pk: {"attended": False}})
    assert (purse(table.bolt), xp(table.ace), xp(table.bolt)) == (750 + 800 + 2000, 0, 200)
