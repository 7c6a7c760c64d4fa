"""Imports that wait for the worker, and what hostile files cost."""

import json
import tracemalloc
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from campaign.archive.api import campaigns as api
from campaign.archive.importing import inserting, splitting
from campaign.archive.models import Import
from campaign.archive.services import imports
from campaign.archive.services.campaign_removal import erase_expired
from campaign.crews.models import Campaign
from campaign.sessions import tasks
from campaign.sessions.models import Session
from rules.errors import Invalid
from tests.campaign.archive.moving import FIXTURE, census, export, imported, newcomer, send
from tests.table import api_of, browser_of

RAW = FIXTURE.read_bytes()


@pytest.fixture
def large(monkeypatch):
    """Every file counts as large."""
    monkeypatch.setattr(imports, "SMALL", 0)
    monkeypatch.setattr(api, "LARGEST_AWAITED", 0)


class Killed(BaseException):
    pass


def die(gm):
    raise Killed


def test_the_importer_has_their_own_name():
    assert imported(RAW).name == "newcomer"


def test_a_large_file_is_accepted_at_once_and_followed(large, table):
    accepted = send(RAW)
    mine = api_of(newcomer())
    assert (accepted.status_code, accepted.json()["state"]) == (202, "working")
    assert api_of(table.ann).get(accepted["Location"]).status_code == 404
    imports.finish_waiting()
    job = mine.get(accepted["Location"]).json()
    assert (job["state"], job["percent"]) == ("done", 100)
    assert mine.get(f"/api/v1/campaigns/{job['campaign']}/").status_code == 200
    assert not Import.objects.get().file.exists()


def test_the_page_of_a_large_file_that_fails_says_why(large):
    browser = browser_of(newcomer())
    progress = browser.post("/import/", {"file": SimpleUploadedFile("a.json", RAW[:5000])}).url
    assert "<progress" in browser.get(progress).text
    imports.finish_waiting()
    assert "An import failed" in browser.get("/").text
    assert "The file is cut short" in browser.get(progress).text
    assert "An import failed" not in browser.post(f"{progress}dismiss/", follow=True).text


@pytest.mark.slow
def test_half_a_campaign_is_unseen_and_untouched_and_is_redone_after_a_kill(large, monkeypatch):
    whole = export(imported_by_worker())
    once = census()
    mine = api_of(newcomer())
    send(RAW)
    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(inserting, "check_rows", die)
        imports.finish_waiting()
    half = Campaign.including_partial.get(is_partial=True)
    assert mine.get("/api/v1/campaigns/").json()["count"] == 1
    assert mine.get(f"/api/v1/campaigns/{half.pk}/").status_code == 404
    overdue = half.sessions.played()[:1].get()
    Session.objects.filter(pk=overdue.pk).update(
        state="shore-leave", deadline=timezone.now() - timedelta(days=1)
    )
    tasks.advance(overdue.pk)
    erase_expired()
    assert half.sessions.get(pk=overdue.pk).state == "shore-leave"

    imports.finish_waiting()
    assert census() == {name: 2 * count for name, count in once.items()}
    assert export(newcomer().memberships.last()) == whole


def imported_by_worker():
    send(RAW)
    imports.finish_waiting()
    return newcomer().memberships.last()


@pytest.mark.slow
def test_a_file_that_keeps_killing_its_process_is_given_up(large, monkeypatch):
    send(RAW)
    monkeypatch.setattr(inserting, "check_rows", die)
    for _ in range(3):
        with pytest.raises(Killed):
            imports.finish_waiting()
    imports.finish_waiting()
    assert Import.objects.get().state == "failed"
    assert not any(census().values())


def test_a_repeat_with_the_same_key_imports_once():
    key = {"Idempotency-Key": "k"}
    assert send(RAW[:100], **key).status_code == 400
    first = send(RAW, **key)
    second = send(RAW, **key)
    other = send(RAW + b" ", **key)
    assert (first.status_code, second.status_code, other.status_code) == (201, 201, 409)
    assert first.json() == second.json()
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_sorted_and_saved_gives_the_same_campaign(encoding):
    text = json.dumps(json.loads(RAW), sort_keys=True, indent=2, ensure_ascii=False)
    assert export(imported(text.encode(encoding))) == export(imported(RAW))


@pytest.mark.parametrize(
    ("start", "filler", "cause"),
    [
        (b"[", b"[],", "no format number"),
        (b'{"format": 1, "transfers": [', b"[],", "Expected an object"),
        (b'{"format": 1, "fights": [{"state": [', b"[],", "at most 200,000 values"),
        (b'{"format": 1, "notes": [{"body": "', b"abc", "at most 4 MB"),
    ],
)
def test_a_hostile_file_is_refused_before_much_of_it_is_read(start, filler, cause, tmp_path):
    file = BytesIO(start + filler * 9_600_000)
    tracemalloc.start()
    try:
        with pytest.raises(Invalid, match=cause):
            splitting.split(file, tmp_path, lambda read: None)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert file.tell() < 5 * 2**20
    assert peak < 50 * 2**20
