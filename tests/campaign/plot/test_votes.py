"""The crew's vote on the next job, and its talk under each."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.crews.services import membership
from campaign.journal.services import notes
from campaign.plot.selectors.votes import tally, winning_job
from campaign.plot.services import votes
from campaign.story.services import jobs
from rules.errors import Conflict
from tests.campaign.journal.pages import read
from tests.tab import Tab
from tests.table import api_of


@pytest.fixture
def moon(table):
    return jobs.add(title="Moon", by=table.gm)


@pytest.fixture
def bees(table):
    return jobs.add(title="Bees", by=table.gm)


def counts(table):
    listed = api_of(table.ann).get(f"/api/v1/campaigns/{table.campaign.pk}/jobs/").json()
    return {job["title"]: job["votes"] for job in listed["results"] if job["votes"]}


def told(table):
    return [each.text for each in table.gm.notices.filter(text__contains="voted")]


def test_a_member_has_one_vote_to_move_or_withdraw(table, moon, bees):
    ann = api_of(table.ann)
    for job in (moon, moon, bees):
        assert ann.post(f"/api/v1/jobs/{job.pk}/votes/", {}, format="json").json()["votes"] == 1
    ann.delete(f"/api/v1/jobs/{moon.pk}/votes/")
    assert counts(table) == {"Bees": 1}
    Tab(table.ann, table.url("jobs")).press("Withdraw my vote: Bees")
    assert (counts(table), winning_job(table.campaign)) == ({}, None)


def test_home_asks_a_player_until_they_vote(table, moon, bees):
    home = table.campaign.get_absolute_url()
    assert "Which job next?" in read(table.ann, home)
    Tab(table.ann, table.url("jobs")).press("Vote for this: Moon")
    asked = ["Which job next?" in read(each, home) for each in (table.ann, table.bob, table.gm)]
    assert asked == [False, True, False]


def test_the_gm_is_told_when_all_have_voted_and_when_the_lead_changes(table, moon, bees):
    votes.vote(job=bees, by=table.ann)
    assert told(table) == []
    votes.vote(job=moon, by=table.bob)
    assert told(table) == ["Everyone has voted on the next job. “Bees” and “Moon” are tied."]
    assert winning_job(table.campaign) == bees
    votes.vote(job=moon, by=table.ann)
    assert told(table) == ["Everyone has voted on the next job. The crew wants “Moon”."]
    for url in (table.url("jobs"), table.url("briefing"), table.plan().get_absolute_url()):
        assert "The winner" in read(table.gm, url)


@pytest.mark.parametrize(
    "drop",
    [
        lambda table, job: jobs.edit(job=job, secret=True, by=table.gm),
        lambda table, job: notes.delete(note=job.note, by=table.gm),
        lambda table, job: jobs.fail(job=job, by=table.gm),
    ],
)
def test_a_job_drops_out_and_its_voters_are_waited_for(table, moon, bees, drop):
    votes.vote(job=moon, by=table.ann)
    votes.vote(job=bees, by=table.bob)
    drop(table, moon)
    assert (counts(table), tally(table.campaign).yet_to_vote) == ({"Bees": 1}, [table.ann])
    with pytest.raises(Conflict):
        votes.vote(job=moon, by=table.gm)


def test_a_removed_members_vote_does_not_count(table, moon):
    votes.vote(job=moon, by=table.ann)
    votes.vote(job=moon, by=table.bob)
    membership.remove(member=table.bob, by=table.gm)
    assert (counts(table), tally(table.campaign).yet_to_vote) == ({"Moon": 1}, [])


def test_taking_a_job_ends_the_round_and_putting_it_back_undoes_that(table, moon, bees):
    votes.vote(job=moon, by=table.ann)
    votes.vote(job=bees, by=table.bob)
    jobs.take(job=moon, by=table.ann)
    assert counts(table) == {}
    jobs.put_back(job=moon, by=table.gm)
    assert counts(table) == {"Moon": 1, "Bees": 1}
    jobs.take(job=moon, by=table.ann)
    votes.vote(job=bees, by=table.ann)
    assert tally(table.campaign).voters == {bees: [table.ann]}


def test_only_its_author_or_a_gm_deletes_a_comment(table, moon):
    url = f"/api/v1/jobs/{moon.pk}/comments/"
    for text in ("<b>Yes</b>", "No"):
        Tab(table.ann, moon.get_absolute_url()).press("Post", {"text": text})
    assert "&lt;b&gt;Yes" in read(table.bob, moon.get_absolute_url())
    listed = api_of(table.bob).get(url).json()["results"]
    first, second = (f"/api/v1/comments/{each['id']}/" for each in listed)
    tries = ((table.bob, first), (table.ann, first), (table.gm, second))
    assert [api_of(who).delete(what).status_code for who, what in tries] == [403, 204, 204]


def test_the_limits_of_talk(table, moon, monkeypatch):
    monkeypatch.setattr(votes, "MOST_COMMENTS", 1)
    tab = Tab(table.ann, moon.get_absolute_url())
    assert "at most 500 characters" in tab.press("Post", {"text": "x" * 501})
    tab.press("Post", {"text": "x" * 500})
    refused = Tab(table.bob, moon.get_absolute_url()).press("Post", {"text": "Me too"})
    assert ("at most 1 comments" in refused, moon.comments.count()) == (True, 1)


def test_more_jobs_votes_and_talk_cost_no_more_queries(table, moon):
    def queries():
        with CaptureQueriesContext(connection) as made:
            read(table.ann, table.url("jobs"))
            read(table.ann, moon.get_absolute_url())
            counts(table)
        return len(made)

    votes.vote(job=moon, by=table.ann)
    votes.comment(job=moon, text="Yes", by=table.ann)
    queries()
    before = queries()
    for member in (table.bob, table.gm):
        votes.vote(job=jobs.add(title=f"For {member}", by=table.gm), by=member)
        votes.comment(job=moon, text="No", by=member)
    assert queries() == before
