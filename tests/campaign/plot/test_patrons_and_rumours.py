"""Rolling patrons and rumours in a campaign, keeping them, and rewriting their tables."""

import pytest

from campaign.encounters.services import encounters
from campaign.galaxy.services.charting import create_sector
from campaign.plot.selectors.setting import cast_of, usual_fee
from campaign.plot.services import decks, findings, patrons, rumours
from campaign.story.services import contacts
from rules.encounters.findings import Finding
from rules.errors import Conflict
from rules.plot.grammar import Cast
from tests.campaign.archive.moving import moved
from tests.campaign.journal.pages import read
from tests.tab import Tab
from tests.table import Table, api_of, fresh, gp


def api_url(table, tail):
    return f"/api/v1/campaigns/{table.campaign.pk}/{tail}"


@pytest.fixture
def worlds(table):
    sector = create_sector(name="Rim", seed="rim", quadrant=True, is_sample=True, by=table.gm)
    known, hidden, *_ = sector.worlds.all()
    sector.worlds.filter(pk=known.pk).update(name="Kelara", is_revealed=True)
    sector.worlds.filter(pk=hidden.pk).update(name="Nowhere")
    return fresh(known), fresh(hidden)


def test_the_cast_is_only_what_players_know(table, worlds):
    for name, kind in (("Mox", "person"), ("The Bank", "faction")):
        contacts.add(name=name, kind=kind, by=table.gm)
        contacts.add(name=f"{name} II", kind=kind, secret=True, by=table.gm)
    assert cast_of(table.campaign) == Cast(["Mox"], ["The Bank"], ["Kelara"])


def test_the_fee_follows_the_crews_level(table):
    assert usual_fee(table.campaign) == gp(2_000)
    table.ace.revisions.update(level=5)
    assert usual_fee(table.campaign) == gp(6_000)  # Levels 5 and 1.


@pytest.mark.parametrize(
    ("game", "usual"), [("machinations", gp(2_000)), ("nameless", gp(1_000)), ("mother", 200)]
)
def test_a_thrown_patron_is_kept_once_with_the_twist_hidden(db, game, usual):
    table = Table(game)
    encounter = encounters.seek(chart="patrons", by=table.gm)
    patron = encounter.found[0].patron
    first, second = (Tab(table.gm, encounter.get_absolute_url()) for _ in range(2))
    assert "on the board" in first.press("Put on the board")
    assert "already saved" in second.press("Keep")

    job = table.campaign.jobs.get()
    assert (str(job), str(job.patron), job.reward) == (patron.title, patron.name, patron.fee)
    assert (job.patron.face_seed, table.campaign.contacts.count()) == (patron.face_seed, 1)
    assert 0.6 <= job.reward / usual <= 1.5
    assert [(each.text, each.is_revealed) for each in job.layers.all()] == [(patron.twist, False)]
    seen = api_of(table.ann).get(f"/api/v1/jobs/{job.pk}/").json()
    assert (seen["body"], seen["layers"]) == (f"“{patron.job}”", [])


def test_keep_makes_secrets_and_finds_the_place(table, worlds):
    encounter = encounters.seek(chart="patrons", world=worlds[1], by=table.gm)
    Tab(table.gm, encounter.get_absolute_url()).press("Keep")
    job = table.campaign.jobs.get()
    assert (job.world, job.patron.world) == worlds
    assert (job.is_public, job.patron.is_public) == (False, False)


def test_a_title_that_is_taken_gets_a_number(table):
    patron = patrons.roll(table.campaign, 1)
    kept = [patrons.keep(patron=patron, by=table.gm) for _ in range(2)]
    assert [str(job) for job in kept] == [patron.title, f"{patron.title} (2)"]


def test_an_old_tab_does_not_keep_what_was_rerolled(table):
    encounter = encounters.seek(chart="rumours", by=table.gm)
    old = Tab(table.gm, encounter.get_absolute_url())
    encounters.rethrow(encounter=encounter, at=0, by=table.gm)
    assert "has been rerolled" in old.press("Keep")
    assert "has heard" in old.press("Tell the crew")
    rolled = fresh(encounter).found[0].rumour
    assert table.campaign.rumours.get(is_heard=True).text == rolled.text
    with pytest.raises(Conflict, match="already kept"):
        findings.keep(encounter=encounter, at=0, shown=rolled.text, is_public=False, by=table.gm)


@pytest.mark.parametrize(("entry", "is_true"), [("A small fact", True), ("A red herring", False)])
def test_the_throw_decides_whether_a_rumour_is_true(table, entry, is_true):
    thrown = [Finding(name=entry, charts=["rumours"])] * 10
    week = encounters.record("A week", thrown, table.gm)
    assert {each.rumour.is_true for each in week.found.values()} == {is_true}


def test_a_campaign_goes_through_a_table_before_a_line_comes_again(table):
    decks.rewrite(key="rumours", lines=list("ABCDEFGHIJ"), by=table.gm)
    assert sorted(rumours.roll(table.campaign).text for _ in range(10)) == list("ABCDEFGHIJ")


@pytest.mark.parametrize(("route", "text"), [("patrons/roll/", "job"), ("rumours/roll/", "text")])
def test_the_api_rolls_by_seed_and_keeps_nothing(table, route, text):
    def roll(member, **sent):
        return api_of(member).post(api_url(table, route), sent, format="json")

    version = fresh(table.campaign).version
    unseeded = roll(table.gm).json()
    assert roll(table.gm, seed=unseeded["seed"]).json() == unseeded
    assert roll(table.gm, seed=unseeded["seed"] + 1).json()[text] != unseeded[text]
    assert (roll(table.ann).status_code, roll(table.gm, seed="x").status_code) == (403, 400)
    assert fresh(table.campaign).version == version


def test_players_learn_neither_the_truth_nor_a_hidden_world(table, worlds):
    gm, ann = api_of(table.gm), api_of(table.ann)
    sent = {"text": "It is hollow.", "true": False, "world": worlds[1].pk}
    pk = gm.post(api_url(table, "rumours/"), sent, format="json").json()["id"]
    url = f"/api/v1/rumours/{pk}/"
    assert ann.get(url).status_code == 404
    assert "hollow" not in read(table.ann, table.url("rumours"))

    assert gm.patch(url, {"heard": True}, format="json").json() == sent | {"id": pk, "heard": True}
    assert ann.get(url).json() == {"id": pk, "text": "It is hollow.", "world": None, "heard": True}
    for page in (read(table.ann, table.url(name)) for name in ("rumours", "jobs")):
        assert [word in page for word in ("hollow", "Nowhere", ">False<")] == [True, False, False]
    assert (gm.delete(url).status_code, table.campaign.rumours.count()) == (204, 0)


def test_an_old_tab_that_rewords_a_rumour_does_not_untell_it(table):
    rumour = rumours.add(text="It is hollow.", is_true=True, by=table.gm)
    old = Tab(table.gm, table.url("edit-rumour", rumour))
    Tab(table.gm, table.url("rumours")).press("Tell the crew: It is hollow.")
    old.press("Save", {"text": "It is cheese."})
    rumour = fresh(rumour)
    assert (rumour.text, rumour.is_true, rumour.is_heard) == ("It is cheese.", True, True)


def test_a_table_is_rewritten_exported_and_restored(table):
    def save(lines):
        url = f"{table.url('encounters')}lines/rumours/"
        return Tab(table.gm, url).press("Save", {"lines": lines})

    standard = rumours.roll(table.campaign, 1).text
    assert "Line 3 " in save("\r\nFine.\r\n{planet} is hollow.")
    assert "at most 500 lines" in save("A.\n" * 501)
    assert rumours.roll(table.campaign, 1).text == standard
    save("\r\n  The moon is hollow. \r\n")
    for campaign in (table.campaign, moved(table.gm).campaign):
        assert rumours.roll(campaign, 1).text == "The moon is hollow."
    save("")
    assert rumours.roll(table.campaign, 1).text == standard
