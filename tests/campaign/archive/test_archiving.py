from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from campaign.archive.services import campaign_removal
from campaign.crews.models import Bulletin, Notice
from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.notifications.services import news_mail, webhooks
from campaign.notifications.services.calendar_file import render_feed
from campaign.players.models import Player
from campaign.sessions import tasks
from campaign.sessions.services import planning as sessions
from rules.errors import Conflict
from tests.campaign.addresses import API, C
from tests.campaign.archive.rows import every_row
from tests.campaign.junk import fields_of
from tests.campaign.notifications.servers import ADDRESS
from tests.campaign.route_ids import address
from tests.campaign.routes import IN_A_CAMPAIGN
from tests.campaign.visitor import Visitor
from tests.table import PASSWORD, PISTOL, api_of, browser_of, fresh, loot, purse, said


def test_it_refuses_a_purchase_until_it_is_brought_back(table):
    gm = browser_of(table.gm)
    url = f"{API}characters/{table.ace.pk}/purchases/"
    gm.post(table.url("archive-campaign"))
    refused = api_of(table.ann).post(url, PISTOL)
    assert (refused.status_code, purse(table.ace)) == (409, 750)
    assert "archived" in refused.json()["detail"]
    assert api_of(table.ann).get(f"{API}campaigns/{table.campaign.pk}/").json()["archived_at"]
    gm.post(table.url("unarchive-campaign"))
    assert (api_of(table.ann).post(url, PISTOL).status_code, purse(table.ace)) == (201, 650)


@pytest.mark.slow
@pytest.mark.same_on_postgres
def test_every_page_still_reads_and_no_route_writes(table, ids):
    gm = Visitor(table.gm)
    urls = [address(route, ids) for route in IN_A_CAMPAIGN]
    readable = {url: gm.send("GET", url) for url in urls}
    campaign_removal.archive(by=table.gm)
    assert {url: gm.send("GET", url).status_code for url in urls} == {
        url: page.status_code for url, page in readable.items()
    }

    allowed = [address(C + tail, ids) for tail in ("unarchive/", "notices/<latest>/dismiss/")]
    before = every_row()
    refusals = 0
    with transaction.atomic():
        for url in set(urls) - {*allowed}:
            if url.startswith(API):
                for method in (gm.api.post, gm.api.put, gm.api.patch, gm.api.delete):
                    refusals += "archived" in method(url, {}).text
            else:
                sent = fields_of(readable[url].content.decode(errors="replace"))
                gm.pages.post(url, {name: value or "1" for name, value in sent.items()})
    assert every_row() == before
    assert refusals > 15


def test_it_can_be_exported_and_the_copy_is_in_play(table):
    campaign_removal.archive(by=table.gm)
    gm = api_of(table.gm)
    assert api_of(table.ann).get(f"{API}characters/{table.ace.pk}/export/").status_code == 200
    file = gm.get(f"{API}campaigns/{table.campaign.pk}/export/").json()
    copy = gm.post(f"{API}campaigns/import/", file).json()
    assert (copy["name"], copy["archived_at"]) == ("Test Flight", None)


def test_it_is_listed_apart_and_shows_a_banner(table):
    start_campaign(name="The Sequel", game="mother", user=table.ann.user)
    ann = browser_of(table.ann)
    assert "Archived" not in ann.get("/").text
    campaign_removal.archive(by=table.gm)
    live, archived = ann.get("/").text.split("<h2>Archived</h2>")
    assert ("The Sequel" in live, "Test Flight" in live) == (True, False)
    assert "Test Flight" in archived
    page = ann.get(table.url("shop")).text
    assert "This campaign is archived" in page
    assert "Bring it back" not in page


def test_it_sends_nothing(table, settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    Player.objects.update(email="crew@example.org", email_is_confirmed=True)
    webhooks.connect(address=ADDRESS, by=table.gm)
    tomorrow = timezone.now() + timedelta(days=1)
    sessions.plan(title="A Heist", attending=[], planned_for=tomorrow, by=table.gm)
    assert Bulletin.objects.exists()
    assert Notice.objects.filter(tries_left__gt=0).exists()
    assert b"A Heist" in render_feed(table.ann.user, "")
    campaign_removal.archive(by=table.gm)
    news_mail.send_waiting()
    assert (mailoutbox, Bulletin.objects.count()) == ([], 0)
    assert b"A Heist" not in render_feed(table.ann.user, "")


def test_no_loot_evaporates_in_the_archive_or_on_coming_back(table, time_machine):
    session = table.play(loot(100), deadline=timezone.now() + timedelta(days=2))
    held = purse(table.ace)
    assert "no longer has a deadline" in campaign_removal.archive(by=table.gm).text
    for _ in range(3):
        time_machine.move_to(timezone.now() + timedelta(hours=30))
        tasks.sweep()
        table.work(session)
    call_command("audit")
    campaign_removal.unarchive(by=table.gm)
    assert (table.work(session).state, purse(table.ace)) == ("shore-leave", held)


def test_a_step_that_is_waiting_for_the_worker_goes_first(table):
    sessions.request_closing(session=(session := table.play(loot(100))), by=table.gm)
    with pytest.raises(Conflict, match="Try again in a moment"):
        campaign_removal.archive(by=table.gm)
    table.work(session)
    campaign_removal.archive(by=table.gm)
    assert fresh(table.campaign).archived_at


def test_its_invitations_make_no_account(table, client):
    campaign_removal.archive(by=table.gm)
    sent = {"username": "cat", "password": PASSWORD, "time_zone": "UTC"}
    assert "archived" in said(client.post(table.invitation.get_absolute_url(), sent))
    assert Player.objects.count() == 3
