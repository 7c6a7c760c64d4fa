"""A restore is played here by a transaction that is rolled back."""

import pytest
from django.db import connection, transaction
from django.test import Client

from campaign.characters.services.changing_player import remove_member
from campaign.crews.services import membership as crews
from campaign.hosting.services.revocations import AccessSnapshot
from campaign.notifications.services import calendar
from tests.table import PASSWORD, api_of, browser_of, fresh


@pytest.fixture(autouse=True)
def _keep_the_connection(monkeypatch):
    monkeypatch.setattr(connection, "close", lambda: None)


def test_what_was_revoked_after_a_backup_stays_revoked(table):
    stolen = api_of(table.ann)
    gms_bot = api_of(table.gm)
    feed = calendar.get_or_create_feed(table.ann.user).get_absolute_url()
    with transaction.atomic():
        ann = fresh(table.ann.user)
        ann.set_password("a newer password")
        ann.save()
        calendar.replace_feed(ann)
        crews.revoke(invitation=table.invitation, by=table.gm)
        remove_member(member=table.bob, by=table.gm)
        access = AccessSnapshot.read()
        transaction.set_rollback(True)
    assert stolen.get("/api/v1/campaigns/").status_code == 200

    access.carry_over()
    assert fresh(table.ann.user).check_password("a newer password")
    assert stolen.get("/api/v1/campaigns/").status_code == 401
    assert Client().get(feed).status_code == 404
    assert not fresh(table.invitation).is_live
    assert browser_of(table.bob).get(table.url("campaign")).status_code == 404
    assert gms_bot.get("/api/v1/campaigns/").status_code == 200
    assert fresh(table.gm.user).check_password(PASSWORD)


def test_an_old_copy_of_the_site_changes_nothing_in_a_newer_backup(table):
    access = AccessSnapshot.read()
    bot = api_of(table.ann)
    table.grant(table.ace, 1)
    access.carry_over()
    assert bot.get("/api/v1/campaigns/").status_code == 200
