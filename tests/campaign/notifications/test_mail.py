from datetime import UTC, datetime
from email import message_from_bytes, policy
from unittest.mock import patch

import pytest

from campaign.characters.services import changing_player
from campaign.characters.services import revisions as characters
from campaign.crews.news import notify
from campaign.dashboard.services.campaign_setup import configure
from campaign.notifications.tasks import send_mail
from campaign.players.models import Player
from campaign.sessions.services import evaporation
from tests.campaign.racing import race
from tests.table import Table, browser_of, fresh, loot, xp_each

SEND = "django.core.mail.EmailMessage.send"


@pytest.fixture
def table(clock, db, settings):
    """Only Ann has given an address."""
    settings.MAIL_IS_SET_UP = True
    table = Table()
    Player.objects.filter(username="ann").update(email="ann@example.org", email_is_confirmed=True)
    return table


def as_received(mail):
    return message_from_bytes(mail.message().as_bytes(), policy=policy.default)


def test_news_that_arrives_together_is_one_mail(table, mailoutbox):
    session = table.play(loot(1000), xp_each(2000))
    send_mail()
    [mail] = mailoutbox
    page = f"https://crew.example{session.get_absolute_url()}"
    assert mail.to == ["ann@example.org"]
    assert mail.subject == "Test Flight · “A Heist” is planned. (and 2 more)"
    assert as_received(mail).get_content_type() == "text/plain"
    assert mail.body.split("\n\n") == [
        "News from Test Flight",
        f"“A Heist” is planned.\n{page}",
        f"Ace got 2,050 XP and 500 gp from “A Heist”.\n{page}",
        f"Ace reached level 2.\nhttps://crew.example{table.ace.get_absolute_url()}",
        "To stop these mails, untick “Send me my news by mail” at\nhttps://crew.example/account/\n",
    ]
    assert table.ann.notices.count() == 3


def test_a_flurry_of_news_waits_a_minute_and_goes_once(table, mailoutbox, clock):
    counts = []
    for wait in (0, 30, 29, 1):
        clock.shift(wait)
        notify(table.ann.pk, "News.", "/")
        send_mail()
        counts.append(len(mailoutbox))
    clock.shift(999)
    send_mail()
    assert counts == [1, 1, 1, 2]
    assert [mail.body.count("News.") for mail in mailoutbox] == [1, 3]


def test_a_deadline_set_in_london_is_mailed_in_new_york_time(table, mailoutbox):
    Player.objects.filter(username="gm").update(time_zone="Europe/London")
    Player.objects.filter(username="ann").update(time_zone="America/New_York")
    session = table.play()
    deadline = {"shore_leave_ends": "2027-03-20T19:00"}
    browser_of(fresh(table.gm)).post(table.url("deadline", session), deadline)
    send_mail()
    assert fresh(session).deadline == datetime(2027, 3, 20, 19, tzinfo=UTC)
    assert "Shore leave now ends on Sat 20 Mar 2027, 15:00 EDT." in mailoutbox[0].body


@pytest.mark.parametrize(
    "name", ["<script>", "=1+1", "Łucja 🚀", "A\r\nBcc: b@example.org", "=?utf-8?q?=0Ab?="]
)
def test_a_name_stays_that_text_and_breaks_no_header(table, mailoutbox, name):
    configure(name=name, by=table.gm)
    characters.rename(character=table.ace, name=name, by=table.gm)
    changing_player.hand_over(character=table.ace, to=table.ann, by=table.gm)
    send_mail()
    received = as_received(mailoutbox[0])
    flat = name.replace("\r\n", " ")
    assert received["Subject"].strip() == f"{flat} · {flat} is yours to play."
    assert received["Bcc"] is None
    assert f"{name} is yours to play.".replace("\r", "") in received.get_content()


def test_old_news_is_not_mailed_when_mail_or_an_address_arrives(table, mailoutbox, settings):
    notify(table.bob.pk, "Before Bob had an address.", "/")
    Player.objects.filter(username="bob").update(email="bob@example.org", email_is_confirmed=True)
    settings.MAIL_IS_SET_UP = False
    notify(table.ann.pk, "Before there was mail.", "/")
    settings.MAIL_IS_SET_UP = True
    table.ann.notices.create(text="As the upgrade leaves it.", url="/")
    send_mail()
    assert mailoutbox == []


def test_switching_it_off_stops_even_what_was_waiting(table, mailoutbox):
    ann = browser_of(table.ann)
    profile = {"time_zone": "UTC"}
    assert "Send me my news by mail" in ann.get("/account/").text
    notify(table.ann.pk, "Waiting.", "/")
    ann.post("/account/", profile)
    notify(table.ann.pk, "Unwanted.", "/")
    send_mail()
    ann.post("/account/", profile | {"wants_mail": "on"})
    notify(table.ann.pk, "Wanted.", "/")
    send_mail()
    assert [mail.subject for mail in mailoutbox] == ["Test Flight · Wanted."]


def test_without_mail_the_account_page_leaves_the_switch_alone(table, settings):
    settings.MAIL_IS_SET_UP = False
    browser_of(table.ann).post("/account/", {"time_zone": "Europe/Paris"})
    ann = fresh(table.ann.user)
    assert (ann.time_zone, ann.wants_mail) == ("Europe/Paris", True)


def test_nothing_is_mailed_from_a_campaign_that_was_left_or_from_a_preview(table, mailoutbox):
    session = table.play()
    changing_player.remove_member(member=table.ann, by=table.ann)
    notify(table.ann.pk, "Too late.", "/")
    evaporation.preview_close(session)
    send_mail()
    assert mailoutbox == []


def test_mail_is_given_up_after_ten_tries_and_the_notice_stays(table, clock):
    notify(table.ann.pk, "News.", "/")
    with patch(SEND, side_effect=ConnectionRefusedError) as send:
        for _ in range(12):
            send_mail()
            clock.shift(86_400)
    assert (send.call_count, table.ann.notices.count()) == (10, 1)


@pytest.mark.django_db(transaction=True)
def test_of_many_workers_one_sends(table, mailoutbox):
    notify(table.ann.pk, "News.", "/")
    race(*[send_mail.run] * 6)
    assert len(mailoutbox) == 1
