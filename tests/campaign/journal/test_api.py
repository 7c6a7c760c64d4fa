import pytest
from django.test import Client

from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.journal.services.notes import write
from campaign.sessions.services import planning as sessions
from tests.campaign.addresses import API, SECRET
from tests.campaign.junk import spoiled
from tests.campaign.visitor import Visitor
from tests.table import api_of, fresh


def notes_of(table):
    return f"{API}campaigns/{table.campaign.pk}/notes/"


def test_only_the_gm_writes_and_lists_secrets(table):
    gm = api_of(table.gm)
    ann = api_of(table.ann)
    url = notes_of(table)
    assert gm.post(url, {"title": "Plot", "body": SECRET, "secret": True}).status_code == 201
    made = ann.post(url, {"title": "Job", "body": "Go.", "secret": False, "kind": "Job"}).json()
    assert (made["kind"], made["author"], "gm_part" in made) == ("job", "ann", False)
    for secret in ({"secret": True}, {"gm_part": ""}):
        assert ann.post(url, {"title": "Mine"} | secret).status_code == 403
        assert ann.patch(f"{API}notes/{made['id']}/", secret).status_code == 403
    assert (gm.get(url).json()["count"], ann.get(url).json()["results"]) == (2, [made])


@pytest.mark.same_on_postgres
def test_who_may_do_what_with_a_note(table):
    public = f"{API}notes/{write(title='A', by=table.ann).pk}/"
    secret = f"{API}notes/{write(title='B', secret=True, by=table.gm).pk}/"
    for person, url, expected in [
        (table.gm, secret, [200, 200, 204]),
        (table.ann, public, [200, 200, 204]),
        (table.bob, public, [200, 200, 403]),
        (table.ann, secret, [404, 404, 404]),
        (table.person("stranger"), public, [404, 404, 404]),
    ]:
        statuses = Visitor(person).statuses(url)
        assert [statuses[method] for method in ("GET", "PATCH", "DELETE")] == expected
    assert Client().get(public).status_code == 401


def test_a_patch_changes_what_it_names_unless_its_version_is_old(table):
    note = write(title="Job", kind="job", body="Go.", gm_part=SECRET, by=table.gm)
    ann = api_of(table.ann)
    url = f"{API}notes/{note.pk}/"
    old = {"version": ann.get(url).json()["version"]}
    assert ann.patch(url, old | {"done": True}).status_code == 200
    assert ann.patch(url, old | {"body": "Stay."}).status_code == 409
    note = fresh(note)
    assert (note.done, note.body, note.gm_part) == (True, "Go.", SECRET)


def test_a_note_cannot_name_another_campaigns_session(table):
    rival = start_campaign(name="Other", game="mother", user=table.gm.user)
    theirs = sessions.plan(title="Theirs", attending=[], by=rival)
    answer = api_of(table.gm).post(notes_of(table), {"title": "X", "session": theirs.pk})
    assert answer.json() == {"session": ["This campaign has no such session."]}


@pytest.mark.slow
@pytest.mark.stricter_on_postgres
def test_junk_is_refused(table):
    gm = Visitor(table.gm)
    note = write(title="A", by=table.ann)
    sound = {"title": "X", "kind": "session", "body": "[[A]]", "gm_part": "X", "secret": True}
    sound |= {"session": table.plan().pk, "done": False, "version": note.version_for(table.gm)}
    for method, url in (("POST", notes_of(table)), ("PATCH", f"{API}notes/{note.pk}/")):
        assert gm.send(method, url, sound).status_code < 300
        for sent in spoiled(sound):
            assert gm.send(method, url, sent).status_code < 500
