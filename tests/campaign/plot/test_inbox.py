"""The GM's answers to a proposal, the news that it makes, and planning the next session."""

import pytest

from campaign.galaxy.services import charting, travelling
from campaign.journal.services import notes
from campaign.plot.selectors import causes
from campaign.plot.services import clocks, consequences, planning, votes
from campaign.screen.selectors.plan import plan_of
from campaign.story.services import jobs
from rules.errors import Conflict
from rules.machinations.house_rules import NO_CAROUSING
from tests.campaign.addresses import API, MARKUP, SECRET
from tests.campaign.archive.moving import moved
from tests.campaign.plot.happenings import (
    a_contact,
    a_full_clock,
    a_loan,
    accept_all,
    waiting,
    week,
)
from tests.tab import Tab
from tests.table import api_of, browser_of, fresh
from tests.usual import Visit, counted


@pytest.fixture
def table(table):
    table.campaign.house_rules = [NO_CAROUSING.key]
    table.campaign.save()
    return table


@pytest.fixture
def kelax(table):
    sector = charting.create_sector(name="Rim", seed="rim", is_sample=True, by=table.gm)
    world = sector.worlds.first()
    charting.edit(world=world, changes={"name": "Kelax"}, by=table.gm)
    travelling.travel(world=world, by=table.gm)
    return world


def test_the_api_lists_edits_and_accepts_once_and_a_player_finds_nothing(table):
    a_loan(table)
    week(table)
    gm = api_of(table.gm)
    [row] = gm.get(f"{API}campaigns/{table.campaign.pk}/consequences/").json()["results"]
    assert row["cause"] == "The loan on Wren is 200 gp in arrears."
    one = f"{API}consequences/{row['id']}/"
    for step in ("", "accept/", "reroll/", "drop/"):
        assert api_of(table.ann).post(one + step).status_code == 404
    assert gm.post(f"{one}reroll/").json()["title"] != row["title"]
    assert gm.patch(one, {"news": "Pay up."}).json()["news"] == "Pay up."
    assert gm.post(f"{one}accept/", {}).json()["person"] == table.campaign.contacts.get().pk
    for step in ("accept/", "reroll/", "drop/"):
        assert gm.post(one + step, {}).status_code == 409
    news = api_of(table.ann).get(f"{API}campaigns/{table.campaign.pk}/headlines/").json()
    assert [each["text"] for each in news["results"]] == ["Pay up."]


def test_home_tells_the_gm_and_an_old_tab_accepts_only_what_it_showed(table):
    a_full_clock(table)
    week(table)
    assert "1 thing waits" in browser_of(table.gm).get(table.url("campaign")).text
    assert "inbox" not in browser_of(table.ann).get(table.url("campaign")).text
    old_tab = Tab(table.gm, table.url("inbox"))
    a_contact(table, "Vex", -2)
    week(table)
    assert "Accepted 1." in old_tab.press("Accept all")
    assert [each.thread.kind for each in waiting(table)] == ["enmity"]


def test_the_news_of_consequences_goes_when_the_last_is_answered(table):
    a_full_clock(table)
    a_contact(table, "Vex", -2)
    week(table)
    told = table.gm.notices.filter(text__contains="new consequence")
    first, second = waiting(table)
    consequences.accept(consequence=first, by=table.gm)
    assert told.count() == 1
    consequences.drop(consequence=second, by=table.gm)
    assert told.count() == 0


def test_an_edit_is_what_gets_made_and_typed_text_stays_text(table):
    a_full_clock(table)
    tab = Tab(table.gm, table.url("edit-consequence", week(table)[0]))
    tab.press("Save", {"title": "Mine", "text": "So.", "read_aloud": f"*{MARKUP}*", "news": ""})
    assert "No news." in tab.text
    tab.press("Accept: Mine")
    job = table.campaign.jobs.get()
    assert str(job) == "Mine"
    assert "*&lt;script&gt;" in browser_of(table.ann).get(job.get_absolute_url()).text
    assert not table.campaign.headlines.exists()


def test_accepting_outlives_taken_titles_and_deleted_things(table, kelax):
    clock = a_full_clock(table)
    [proposal] = week(table)
    for title in (proposal.words.title, proposal.thread.rolled_person.name):
        notes.write(title=title, by=table.gm)
    clocks.delete(clock=clock, by=table.gm)
    charting.delete(place=kelax.sector, by=table.gm)
    accepted = consequences.accept(consequence=proposal, by=table.gm)
    assert str(accepted.job).endswith(" (2)")
    assert str(accepted.job.patron).endswith(" (2)")
    assert "“The tide”" in table.campaign.headlines.get().text


@pytest.mark.parametrize("how", ["from the start", "since", "and deleted"])
def test_a_secret_cause_makes_nothing_that_players_see(table, how):
    clock = a_full_clock(table, SECRET, is_secret=how != "since")
    [proposal] = week(table)
    clocks.edit(clock=clock, is_secret=True, by=table.gm)
    if how == "and deleted":
        clocks.delete(clock=clock, by=table.gm)
    job = consequences.accept(consequence=proposal, by=table.gm).job
    assert (job.is_public, job.patron.is_public) == (False, False)
    assert not table.campaign.headlines.exists()


def test_news_is_on_the_map_and_its_worlds_page_until_that_is_hidden(table, kelax):
    a_full_clock(table)
    consequences.edit(consequence=week(table)[0], news="The sea is gone.", by=table.gm)
    accept_all(table)
    player = browser_of(table.ann)
    pages = [table.url("galaxy"), table.url("campaign"), f"{table.url('search')}?q=gone"]
    for page in (*pages, kelax.get_absolute_url()):
        assert "The sea is " in player.get(page).text
    assert "Kelax is in the news" in player.get(table.url("galaxy")).text
    travelling.take_back(leg=table.campaign.legs.get(), by=table.gm)
    charting.hide(world=kelax, by=table.gm)
    assert not any("The sea is " in player.get(page).text for page in pages)


def test_with_no_sector_the_news_is_still_on_the_galaxy_page(table):
    a_full_clock(table)
    consequences.edit(consequence=week(table)[0], news="The sea is gone.", by=table.gm)
    accept_all(table)
    assert "The sea is gone." in browser_of(table.ann).get(table.url("galaxy")).text


def test_planning_makes_scenes_with_buttons_and_a_second_time_makes_none(table, kelax):
    with pytest.raises(Conflict, match="nothing to plan"):
        planning.plan_next_session(by=table.gm)
    foe = a_contact(table, "Vex", -2)
    for _ in range(2):
        week(table)
        accept_all(table)
    job = jobs.add(title="Errand", body="Fetch it.", world=kelax, by=table.gm)
    votes.vote(job=job, by=table.ann)
    tab = Tab(table.gm, table.url("inbox"))
    assert "Added 2 scenes." in tab.press("Plan next session")
    assert "Start the fight" in tab.text
    assert "in the plan already" in tab.press("Plan next session")
    briefing, ambush = plan_of(table.campaign.sessions.planned().get(), fresh(table.gm))
    assert [cue.thing for cue in briefing.cues] == [job.note, kelax]
    assert "Fetch it.</p>\n</blockquote>" in briefing.body
    hunter = table.campaign.threads.get().person
    fight = table.campaign.fights.get()
    assert [cue.thing for cue in ambush.cues] == [hunter.note, foe.note, fight, kelax]


def test_a_winning_job_that_a_thread_made_gets_one_scene(table):
    a_full_clock(table)
    week(table)
    accept_all(table)
    votes.vote(job=table.campaign.jobs.get(), by=table.ann)
    planned = table.plan()
    assert [planning.plan_next_session(by=table.gm)[0] for _ in range(2)] == [planned] * 2
    assert table.campaign.scenes.count() == 1


def test_an_imported_campaign_keeps_its_threads(table):
    a_loan(table)
    [proposal] = week(table)
    copy = moved(table.gm).campaign
    [twin] = copy.consequences.waiting()
    assert (twin.words, twin.thread.loan) == (proposal.words, copy.loans.get())


def test_more_threads_clocks_and_news_cost_no_more_queries(table, kelax, monkeypatch):
    # The dice decide which kinds of row there are, and each kind is read only if it is there.
    monkeypatch.setattr(causes, "has_any", lambda campaign, *kinds: [True] * len(kinds))

    def grow(name):
        table.grant(table.ace, coins=200)
        a_loan(table, name)
        a_contact(table, name, -2)
        clocks.add(name=name, segments=4, character=table.ace, by=table.gm)
        week(table)
        accept_all(table)
        week(table)
        return {path: counted(client, Visit(path))[1] for path in paths}

    client = browser_of(table.gm)
    paths = [table.url(name) for name in ("inbox", "clocks", "galaxy")]
    table.close(table.play())  # Ignored jobs are looked for from the third session on.
    few = grow("Wren")
    many = grow("Lark")
    assert len(waiting(table)) > 2
    assert [path for path in paths if many[path] > few[path]] == []


def test_a_name_that_begins_with_the_has_no_capital_in_mid_sentence(table):
    a_contact(table, "The Duchess", 2)
    shown = ""
    for _ in range(5):
        week(table)
        shown += browser_of(table.gm).get(table.url("inbox")).text
        accept_all(table)
    assert "standing with the Duchess" in shown
    assert "owed to the crew by the Duchess" in shown
