from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from importlib import import_module
from sqlite3 import SQLITE_LIMIT_VARIABLE_NUMBER

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from campaign.archive.services import campaign_removal
from campaign.crews.models import Campaign, UsedKey
from campaign.crews.services import membership as crews
from campaign.players.models import Player
from rules.registry import GAMES
from tests.campaign.archive.rows import every_row
from tests.table import PASSWORD, api_of, browser_of, fresh, loot, purse, said


def demo(game, user):
    return import_module(f"campaign.archive.demos.{game}").load(user)


def delete(gm, name):
    return browser_of(gm).post(f"/campaigns/{gm.campaign_id}/delete/", {"name": name, "once": "1"})


def erase(gm):
    return browser_of(gm).post(f"/deleted/{gm.campaign_id}/erase/")


def undo(member):
    return browser_of(member).post(f"/deleted/{member.campaign_id}/undo/")


def of_campaigns():
    ours = ("players.", "dispatch.Feed", "crews.UsedKey", "archive.Import")
    return {name: rows for name, rows in every_row().items() if not name.startswith(ours)}


def leave(member, password=PASSWORD):
    return browser_of(member).post("/account/delete/", {"password": password, "once": "1"})


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_deleting_a_demo_takes_all_of_it_and_nothing_of_its_twin(table, game):
    demo(game, table.gm.user)
    before = of_campaigns()
    gm = demo(game, table.gm.user)
    assert delete(gm, gm.campaign.name).url == "/"
    erase(gm)
    assert of_campaigns() == before
    assert Player.objects.count() == 3


@pytest.mark.slow
def test_a_campaign_with_one_of_everything_leaves_nothing_even_from_the_archive(table, ids):
    notes = f"/api/v1/campaigns/{table.campaign.pk}/notes/"
    api_of(table.gm).post(notes, {"title": "The plot"}, headers={"Idempotency-Key": "plot"})
    kept = UsedKey.objects.filter(content__contains="The plot")
    assert kept.exists()
    campaign_removal.archive(by=table.gm)
    delete(table.gm, "Test Flight")
    erase(table.gm)
    assert [name for name, rows in of_campaigns().items() if rows] == []
    assert not kept.exists()


def test_only_the_gm_deletes_and_only_by_its_name(table):
    Campaign.objects.update(name="Ann's Flight")
    crews.set_role(member=table.ann, role="co-gm", by=table.gm)
    assert delete(table.ann, "Ann's Flight").status_code == 403
    assert "That is not its name" in said(delete(table.gm, "Ann's"))
    assert not fresh(table.campaign).deleted_at
    delete(table.gm, " ann’s  flight ")
    assert fresh(table.campaign).deleted_at


def test_a_deleted_campaign_is_gone_for_everyone_until_its_gm_undoes_that(table):
    table.buy(table.ace)
    crews.set_role(member=table.bob, role="co-gm", by=table.gm)
    delete(table.gm, "Test Flight")
    for member in (table.gm, table.ann):
        assert browser_of(member).get(table.url("campaign")).status_code == 404
        assert api_of(member).get(f"/api/v1/characters/{table.ace.pk}/").status_code == 404
        assert api_of(member).get("/api/v1/campaigns/").json()["count"] == 0
    assert Client().get(table.invitation.get_absolute_url()).status_code == 404
    assert "Undo the deletion" in browser_of(table.gm).get("/").text
    assert "Test Flight" not in browser_of(table.bob).get("/").text
    for attempt in (undo, erase):
        assert "no longer among" in said(attempt(table.bob))

    assert "The campaign is back" in said(undo(table.gm))
    assert browser_of(table.ann).get(table.url("campaign")).status_code == 200
    assert (purse(table.ace), table.ace.items.count()) == (650, 1)
    assert "no longer among" in said(erase(table.gm))


def test_a_deadline_that_passes_while_it_is_deleted_costs_nobody_anything(table, time_machine):
    session = table.play(loot(200), deadline=timezone.now() + timedelta(days=1))
    delete(table.gm, "Test Flight")
    time_machine.move_to(timezone.now() + timedelta(days=3), tick=False)
    assert table.work(session).failures == 0
    undo(table.gm)
    assert table.work(session).deadline == timezone.now() + timedelta(days=1)
    assert purse(table.ace) == 750 + 50 + 100  # Its start, the stipend and half the loot
    assert "nothing has evaporated" in table.ann.notices.first().text


def test_it_is_erased_after_thirty_days(table, time_machine):
    delete(table.gm, "Test Flight")
    time_machine.move_to(timezone.now() + timedelta(days=29, hours=23))
    campaign_removal.erase_expired()
    assert campaign_removal.deleted_by(table.gm.user).exists()
    time_machine.move_to(timezone.now() + timedelta(hours=1))
    assert "no longer among" in said(undo(table.gm))
    campaign_removal.erase_expired()
    assert [name for name, rows in of_campaigns().items() if rows] == []


def test_accounts_can_be_deleted_while_their_campaign_is(table):
    delete(table.gm, "Test Flight")
    browser_of(table.ann).post("/account/delete/", {"password": PASSWORD})
    assert (fresh(table.ace).player, fresh(table.ann).is_vacant) == (None, False)
    assert "only you could undo" in browser_of(table.gm).get("/account/delete/").text
    browser_of(table.gm).post("/account/delete/", {"password": PASSWORD})
    assert not Campaign.including_partial.exists()


@pytest.mark.parametrize("archived", [False, True])
def test_a_deleted_account_leaves_its_ledger_and_its_name(table, archived):
    bot = api_of(table.ann)
    phone = browser_of(table.ann)
    bot.post(
        f"/api/v1/campaigns/{table.campaign.pk}/gifts/",
        {"giver": table.ace.pk, "to": table.bolt.pk, "amount": "50"},
    )
    if archived:
        campaign_removal.archive(by=table.gm)
    transfers = list(table.campaign.transfers.values())
    assert leave(table.ann).url == "/sign-in/"
    assert not Player.objects.filter(username="ann").exists()
    assert list(table.campaign.transfers.values()) == transfers
    assert table.campaign.transfers.first().by.name == "ann"
    assert (purse(table.ace), purse(table.bolt), table.is_balanced) == (700, 800, True)
    assert fresh(table.ace).player is None
    assert bot.get("/api/v1/campaigns/").status_code == 401
    assert phone.get("/").status_code == 302
    assert "ann left the campaign" in browser_of(table.gm).get(table.url("activity")).text


def test_whoever_takes_the_name_next_inherits_nothing(table):
    leave(table.ann)
    assert browser_of(table.person("ann")).get(table.url("campaign")).status_code == 404


def test_it_takes_the_password_and_guesses_count_towards_the_lockout(table):
    for _ in range(5):
        assert "not your password" in said(leave(table.ann, "wrong"))
    assert "Too many wrong passwords" in said(leave(table.ann))
    assert Client().post("/sign-in/", {"login": "ann", "password": PASSWORD}).status_code == 429
    assert Player.objects.count() == 3


def test_a_gm_hands_over_first_and_takes_only_what_nobody_else_is_in(table):
    alone = demo("mother", table.gm.user).campaign
    assert "Other people play in “Test Flight”" in said(leave(table.gm))
    assert Campaign.objects.count() == 2
    crews.set_role(member=table.ann, role="gm", by=table.gm)
    assert f"{alone} is erased for good" in browser_of(table.gm).get("/account/delete/").text
    leave(table.gm)
    assert list(Campaign.objects.all()) == [table.campaign]
    assert [each.name for each in table.campaign.members.present()] == ["ann", "bob"]


def test_the_last_site_owner_stays(table):
    Player.objects.filter(username__in=["ann", "bob"]).update(is_superuser=True)
    assert leave(table.ann).status_code == 302
    assert "only owner" in (refusal := said(leave(table.bob)))
    assert "“shoreleave createsuperuser”" in refusal
    assert Player.objects.get(is_superuser=True).username == "bob"


def test_a_long_history_does_not_outgrow_one_statement(table):
    """Some builds of SQLite take 32,766 values in a statement. Here, one takes 1,000."""
    campaign = table.campaign
    gm = table.gm
    transfer = table.campaign.transfers.values()[0]
    for rows, row in (
        (campaign.activity, {"campaign": campaign, "by": gm}),
        (campaign.lines, {"campaign": campaign, "by": gm}),
        (campaign.transfers, transfer | {"id": None}),
    ):
        rows.bulk_create(rows.model(**row) for _ in range(1_200))
    with ExitStack() as stack:
        if connection.vendor == "sqlite":
            limit = partial(connection.connection.setlimit, SQLITE_LIMIT_VARIABLE_NUMBER)
            stack.callback(limit, limit(1_000))
        campaign_removal.delete(name="Test Flight", by=gm)
        campaign_removal.erase_now(by=gm)
    assert [name for name, rows in of_campaigns().items() if rows] == []
