"""A job from its offer to its pay, and each step undone."""

import pytest

from campaign.galaxy.services.charting import create_sector
from campaign.journal.services import merging, notes
from campaign.sessions.services import awards, planning
from campaign.story.services import contacts, job_loads, jobs, layers
from rules.errors import Conflict, Invalid
from tests.campaign.archive.moving import moved
from tests.campaign.starships.designs import TRADER, given
from tests.rules.dice import loaded
from tests.tab import Tab
from tests.table import Table, api_of, browser_of, fresh, gp, purse, xp
from tests.usual import Visit, counted


@pytest.fixture
def duchess(table):
    return contacts.add(name="The Duchess", by=table.gm)


@pytest.fixture
def job(table, duchess):
    return jobs.add(title="Fetch the moon", patron=duchess, reward=gp(1000), by=table.gm)


def url(job, tail=""):
    return f"/api/v1/jobs/{job.pk}/{tail}"


def standing(job):
    return fresh(job.patron).standing


def hidden_world(table, name):
    world = create_sector(
        name="Rim", seed="rim", quadrant=True, is_sample=True, by=table.gm
    ).worlds.first()
    world.name = name
    world.save()
    return world


def test_the_advance_is_paid_on_taking_and_the_rest_is_loot(table, job):
    jobs.edit(job=job, advance=gp(200), by=table.gm)
    Tab(table.ann, table.url("jobs")).press("Take the job: Fetch the moon")
    assert (table.crew_purse, fresh(job).state) == (200, "taken")
    session = table.open()
    Tab(table.gm, job.get_absolute_url()).press("Pay the job: Fetch the moon")
    assert session.awards.get().label == "Paid for “Fetch the moon”: 800 gp"
    assert (fresh(job).state, fresh(job.note).done, standing(job)) == ("done", True, 1)
    assert job.patron.standing_changes.get().reason == "Did “Fetch the moon”"
    table.end(session)
    # 750 gp to start, a 50 gp stipend, and half of 800 gp. XP is half of a tenth of 1,000 gp.
    assert (purse(table.ace), xp(table.ace), table.is_balanced) == (1200, 50, True)


def test_a_second_payment_is_refused_in_any_session(table, job):
    gm = api_of(table.gm)
    first = table.open()
    assert gm.post(url(job, "pay/"), {"session": first.pk}).json()["state"] == "done"
    assert gm.post(url(job, "pay/"), {"session": first.pk}).status_code == 409
    table.close(table.end(first))
    second = table.open()
    assert gm.post(url(job, "pay/"), {"session": second.pk}).status_code == 409
    as_award = {"kind": "job", "job": job.pk}
    assert gm.post(f"/api/v1/sessions/{second.pk}/awards/", as_award).status_code == 409
    assert (second.awards.count(), standing(job)) == (0, 1)


@pytest.mark.parametrize("how", ["strike", "cancel", "correct"])
@pytest.mark.parametrize("reward", [0, 1000])
def test_removing_the_award_undoes_the_payment(table, job, how, reward):
    jobs.edit(job=job, reward=gp(reward), state="taken", by=table.gm)
    session = table.open()
    award = jobs.pay(job=job, by=table.gm)
    if how == "strike":
        awards.strike(award=award, by=table.gm)
    elif how == "cancel":
        planning.undo_opening(session=session, by=table.gm)
        planning.cancel(session=session, by=table.gm)
    else:
        table.correct(table.end(session), strike=[award.pk])
        assert (purse(table.ace), "finished" in fresh(session).story) == (800, False)
    assert (fresh(job).state, fresh(job.note).done, standing(job)) == ("taken", False, 0)
    assert not job.patron.standing_changes.exists()


def test_pay_in_shore_leave_is_a_correction_and_cannot_change_once_that_closes(table, job):
    session = table.play()
    award = jobs.pay(job=job, by=table.gm)
    assert purse(table.ace) == 1300
    table.close(session)
    with pytest.raises(Conflict, match="its money cannot change"):
        table.correct(session, strike=[award.pk])
    late = jobs.add(title="Late", reward=1, by=table.gm)
    with pytest.raises(Conflict, match="open a session first"):
        jobs.pay(job=late, by=table.gm)
    for closed_or_planned in (session, table.plan()):
        sent = {"session": closed_or_planned.pk}
        assert api_of(table.gm).post(url(late, "pay/"), sent).status_code == 409
    assert fresh(late).state == "offered"


@pytest.mark.parametrize(("game", "reward", "share"), [("mother", 30, 15), ("nameless", "90", 45)])
def test_the_other_games_pay_in_their_own_coin(db, game, reward, share):
    table = Table(game)
    gm = api_of(table.gm)
    made = gm.post(f"/api/v1/campaigns/{table.campaign.pk}/jobs/", {"title": "X", "reward": reward})
    session = table.open()
    before = fresh(table.ace.purse).balance
    assert gm.post(f"/api/v1/jobs/{made.json()['id']}/pay/", {"session": session.pk}).data["award"]
    table.end(session)
    assert fresh(table.ace.purse).balance - before == table.campaign.coin.parse(str(share))
    assert moved(table.gm).campaign.jobs.get().payment.reward == "job"


def test_failing_lowers_the_standing_by_the_jobs_own_steps_until_it_is_reopened(table, job):
    jobs.edit(job=job, standing_steps=2, by=table.gm)
    page = Tab(table.gm, job.get_absolute_url())
    page.press("Fail the job: Fetch the moon")
    assert (fresh(job).state, standing(job)) == ("failed", -2)
    note = f"/api/v1/notes/{job.note_id}/"
    assert api_of(table.ann).patch(note, {"done": False}).status_code == 403
    page.press("Reopen")
    assert (fresh(job).state, standing(job)) == ("offered", 0)


def test_a_notes_done_closes_a_job_but_never_pays_or_unpays_it(table, job):
    ann = api_of(table.ann)
    note = f"/api/v1/notes/{job.note_id}/"
    for done, state in ((True, "done"), (False, "offered"), (True, "done")):
        assert ann.patch(note, {"done": done}).json()["done"] == done
        assert (fresh(job).state, standing(job)) == (state, 0)
    table.open()
    jobs.pay(job=job, by=table.gm)
    assert ann.patch(note, {"done": False}).status_code == 409
    assert ann.patch(note, {"kind": "place"}).status_code == 403
    assert ann.patch(note, {"body": "We did it."}).json()["done"]
    assert (fresh(job).state, standing(job)) == ("done", 1)


def test_putting_a_job_back_returns_its_advance(table, job):
    with pytest.raises(Invalid, match="cannot be more"):
        jobs.edit(job=job, advance=gp(1001), by=table.gm)
    jobs.edit(job=job, advance=gp(100), state="taken", by=table.gm)
    with pytest.raises(Conflict, match="put the job back on offer"):
        jobs.edit(job=job, advance=0, by=table.gm)
    jobs.put_back(job=job, by=table.gm)
    assert (table.crew_purse, job.balance) == (0, gp(1000))
    jobs.take(job=job, by=table.ann)
    assert table.crew_purse == 100


def test_layers_come_out_in_order_and_players_cannot_count_the_rest(table, job):
    def seen():
        page = browser_of(table.ann).get(job.get_absolute_url()).text
        found = browser_of(table.ann).get(table.url("search"), {"q": "truth"}).text
        shown = api_of(table.ann).get(url(job)).json()["layers"]
        return shown, [f"{n} truth" in page for n in ("First", "Second")], "Second" in found

    first, second = (
        layers.add(job=job, text=f"{n} truth", by=table.gm) for n in ("First", "Second")
    )
    assert seen() == ([], [False, False], False)
    with pytest.raises(Conflict, match="in order"):
        layers.reveal(layer=second, by=table.gm)
    old_tab = Tab(table.gm, job.get_absolute_url())
    Tab(table.gm, job.get_absolute_url()).press("Reveal: layer 1")
    assert "already revealed" in old_tab.press("Reveal: layer 1")
    assert seen() == ([{"text": "First truth", "revealed": True}], [True, False], False)
    gm = api_of(table.gm)
    assert gm.patch(url(job, f"layers/{second.pk}/"), {"revealed": True}).json()["revealed"]
    assert seen()[1:] == ([True, True], True)
    gm.patch(url(job, f"layers/{first.pk}/"), {"revealed": False})
    assert seen() == ([], [False, False], False)
    layers.move_up(layer=second, by=table.gm)
    assert fresh(job).next_layer == second


def test_nothing_secret_shows_through_a_job(table):
    gm = table.gm
    patron = contacts.add(name="Xyzzy", secret=True, by=gm)
    world = hidden_world(table, "Xyzzy Prime")
    terms = {"reward": gp(10), "advance": gp(1), "cargo": "Ore", "kilograms": 1000}
    public = jobs.add(title="Errand", patron=patron, world=world, needs="xyzzy", by=gm, **terms)
    known = contacts.add(name="The Duchess", by=gm)
    secret = jobs.add(title="Kill Xyzzy", secret=True, patron=known, by=gm, **terms)
    ship = given(table, TRADER)
    session = table.open()
    for job in (public, secret):
        jobs.take(job=job, by=gm)
        job_loads.load(job=job, ship=ship, by=gm)
        layers.reveal(layer=layers.add(job=job, text=f"{job} is a trap", by=gm), by=gm)
        jobs.pay(job=job, by=gm)
    table.end(session)

    pages = [table.url(name) for name in ("campaign", "jobs", "timeline", "activity", "journal")]
    pages += [each.get_absolute_url() for each in (public, known, session, ship)]
    text = "".join(browser_of(table.ann).get(page).text for page in pages)
    ann = api_of(table.ann)
    for tail in ("jobs", "sessions", "transfers", "activity", "notices"):
        text += ann.get(f"/api/v1/campaigns/{table.campaign.pk}/{tail}/").text
    text += ann.get(f"/api/v1/sessions/{session.pk}/awards/").text
    assert ("Errand is a trap" in text, "xyzzy" in text.lower()) == (True, False)
    shown = ann.get(url(public)).json()
    assert (shown["patron"], shown["world"], "gm_part" in shown) == (None, None, False)
    assert ann.get(url(secret)).status_code == ann.post(url(secret, "take/")).status_code == 404


def test_cargo_and_passengers_go_aboard_together_or_not_at_all(table, job):
    ship = given(table, TRADER)
    terms = {"cargo": "Ore", "kilograms": 5000, "passengers": "Nuns", "berths": 9999}
    jobs.edit(job=job, state="taken", by=table.gm, **terms)
    page = Tab(table.ann, job.get_absolute_url())
    assert "has 10 berths free" in page.press("Put aboard")
    assert not ship.cargo.exists()
    jobs.edit(job=job, berths=2, by=table.gm)
    page.press("Put aboard")
    assert [str(ship.cargo.get()), str(ship.passengers.get())] == [
        "Ore (5 tons)",
        "Nuns (2 passengers)",
    ]
    assert "Put aboard" not in page.buttons
    page.press("Unload")
    assert (ship.cargo.count(), ship.passengers.count()) == (0, 0)


def test_the_editor_sets_the_terms_and_an_old_tab_undoes_nothing(table, duchess):
    page = Tab(table.gm, table.url("new-note") + f"?kind=job&secret=on&patron={duchess.pk}")
    typed = {"title": "Heist", "job-reward": "1,500", "job-twist_3": "She is the thief."}
    assert "cannot be more" in page.press("Save", typed | {"job-advance": "2000"})
    page.press("Save", {"job-advance": ""})
    job = table.campaign.jobs.get()
    assert (job.patron, job.reward, job.standing_steps) == (duchess, gp(1500), 1)
    old_tab = Tab(table.gm, table.url("edit-note", job.note))
    table.gm.roll = loaded(3)
    assert job.twists[jobs.roll_twist(job=job, by=table.gm)] == "She is the thief."
    old_tab.press("Save", {"job-needs": "A crowbar"})
    assert (fresh(job).twist, fresh(job).needs, fresh(job).reward) == (3, "A crowbar", gp(1500))


def test_a_player_sets_no_terms(table, job):
    typed = {"title": "Fetch the moon", "kind": "job", "job-reward": "9999"}
    typed["version"] = job.note.version_for(table.ann)
    assert browser_of(table.ann).post(table.url("edit-note", job.note), typed).status_code == 302
    assert fresh(job).reward == gp(1000)


def test_a_job_is_on_its_worlds_page_and_on_home_until_it_closes(table, job):
    world = hidden_world(table, "Kelax")
    jobs.edit(job=job, world=world, by=table.gm)
    assert "Fetch the moon" in browser_of(table.gm).get(world.get_absolute_url()).text
    assert "Open jobs" in browser_of(table.ann).get(table.url("campaign")).text
    notes.edit(note=job.note, done=True, by=table.ann)
    assert "Open jobs" not in browser_of(table.ann).get(table.url("campaign")).text


def test_more_jobs_cost_no_more_queries(table, job):
    world = hidden_world(table, "Kelax")
    paths = [table.url("jobs"), table.url("campaign"), world.get_absolute_url()]
    paths += [job.get_absolute_url(), f"/api/v1/campaigns/{table.campaign.pk}/jobs/"]
    client = browser_of(table.gm)
    counts = []
    for name in "AB":
        patron = contacts.add(name=name, by=table.gm)
        jobs.add(title=f"For {name}", patron=patron, world=world, by=table.gm)
        layers.add(job=job, text=f"[[{name}]]", by=table.gm)
        counts.append([counted(client, Visit(path))[1] for path in paths])
    assert counts[0] == counts[1]


@pytest.mark.parametrize("kind", ["job", "place"])
def test_a_paid_secret_job_merges_into_a_players_note_whole(table, duchess, kind):
    gm = table.gm
    secret = jobs.add(title="Errand", secret=True, patron=duchess, reward=gp(10), by=gm)
    layers.add(job=secret, text="A trap", by=gm)
    table.open()
    award = jobs.pay(job=secret, by=gm)
    assert award.label == "Paid for a job: 10 gp"
    notes.write(title="Errand", kind=kind, by=table.ann)
    merging.merge(secret=secret.note, by=gm)
    job = table.campaign.jobs.get()
    assert (job.patron, job.next_layer.text, job.note.done) == (duchess, "A trap", True)
    assert job.payment.label == "Paid for “Errand”: 10 gp"
    awards.strike(award=award, by=gm)
    assert (fresh(job).state, standing(job)) == ("offered", 0)


def test_a_merge_does_not_skip_the_advance_of_a_job_that_players_had_taken(table):
    secret = jobs.add(title="Errand", secret=True, reward=gp(10), advance=gp(4), by=table.gm)
    job = notes.write(title="Errand", kind="job", by=table.ann).job
    jobs.take(job=job, by=table.ann)
    merging.merge(secret=secret.note, by=table.gm)
    jobs.take(job=job, by=table.ann)
    assert (table.crew_purse, job.balance) == (4, gp(6))


def test_a_job_outlasts_its_patron_and_the_bin(table, job, duchess):
    notes.delete(note=duchess.note, by=table.gm)
    table.open()
    award = jobs.pay(job=job, by=table.gm)
    assert "Duchess" not in browser_of(table.ann).get(job.get_absolute_url()).text
    notes.erase(ids=[duchess.note_id], by=table.gm)
    notes.delete(note=job.note, by=table.gm)
    assert fresh(award).label == "Paid for a job: 1,000 gp"
    awards.strike(award=award, by=table.gm)
    assert not notes.undelete(note=job.note, by=table.gm).done
