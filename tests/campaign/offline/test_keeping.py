"""The pages that a device keeps, and how the site is installed."""

import pytest
from django.test import Client

from campaign.crews.services import membership
from campaign.journal.services import notes
from tests.table import Table, browser_of, fresh

AS_A_COPY = {"Unasked": "true", "Offline-Copy": "true"}


def listed(table, member):
    return browser_of(member).get(table.url("kept-pages")).json()["pages"]


@pytest.mark.parametrize("game", ["machinations", "nameless", "mother"])
@pytest.mark.slow
def test_fetching_the_copies_changes_nothing_and_takes_no_message(db, game):
    table = Table(game)
    table.play()
    ann = browser_of(table.ann)
    ann.post(table.url("real-dice-on"))
    message = ann.cookies["messages"].value
    version = fresh(table.campaign).version
    for page in listed(table, table.ann):
        copy = ann.get(page["url"], headers=AS_A_COPY)
        assert (copy.status_code, "data-copy-of" in copy.text) == (200, True), page
    assert (fresh(table.campaign).version, ann.cookies["messages"].value) == (version, message)


def test_a_list_has_ones_own_sheet_and_only_what_is_still_public(table):
    note = notes.write(title="The vault", by=table.gm)
    titles = {each["title"] for each in listed(table, table.ann)}
    assert titles & {"Ace", "Bolt", "The vault"} == {"Ace", "The vault"}
    notes.edit(note=note, secret=True, by=table.gm)
    assert "The vault" not in {each["title"] for each in listed(table, table.ann)}
    for_the_gm = [each["title"] for each in listed(table, table.gm) if each["group"] != "Rules"]
    assert for_the_gm == ["Dice"]


def test_the_app_opens_at_the_last_campaign_that_is_still_theirs(table):
    ann = browser_of(table.ann)
    assert ann.get("/start/?last=0").url == table.url("campaign")
    other = Table(prefix="other-")
    membership.join(invitation=other.invitation, user=table.ann.user)
    assert ann.get("/start/").url == "/"
    assert ann.get(f"/start/?last={other.campaign.pk}").url == other.url("campaign")


def test_the_manifest_and_the_worker_need_no_sign_in(db):
    manifest = Client().get("/manifest.webmanifest").json()
    assert manifest["display"] == "standalone"
    assert {each["sizes"] for each in manifest["icons"]} == {"192x192", "512x512"}
    assert "/static/push-worker.js" in Client().get("/sw.js").text


def test_only_a_device_that_knew_an_account_learns_that_it_still_exists(table, client):
    user = table.ann.user
    user.date_joined = user.date_joined.replace(microsecond=123_456)
    user.save()
    known = browser_of(table.ann).get("/offline/state/")["Account"]
    guessed = f"{user.pk}.{int(user.date_joined.timestamp())}"
    answers = [client.get("/offline/state/", {"last": each}).json() for each in (known, guessed)]
    assert [each["is_last_deleted"] for each in answers] == [False, True]
