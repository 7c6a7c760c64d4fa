import socket
from datetime import UTC, datetime, timedelta
from threading import Event, Thread

import pytest
from django.db import connection, connections, transaction
from django.utils import timezone
from markdown_it import MarkdownIt

from campaign.characters.services import revisions as characters
from campaign.crews.models import Bulletin
from campaign.crews.news import broadcast, notify
from campaign.dashboard.services.campaign_setup import start_campaign
from campaign.notifications.models import Webhook
from campaign.notifications.services import discord as transport
from campaign.notifications.services import outbox, webhooks
from campaign.notifications.services.escaping import escape_markdown
from campaign.notifications.tasks import post_to_discord
from campaign.sessions.services import evaporation, reminders
from campaign.sessions.services import planning as sessions
from rules.errors import Invalid
from tests.campaign.notifications.pages import lines, status
from tests.campaign.notifications.servers import ADDRESS, TOKEN
from tests.campaign.racing import race
from tests.table import Table, api_of, browser_of, loot, purse, said, xp_each

HEADING = "**Test Flight** <https://crew.example/campaigns/{}/>"
PATH = f"/api/webhooks/123456789012345678/{TOKEN}"
SEVEN_IN_LONDON = datetime(2027, 3, 20, 19, tzinfo=UTC)


@pytest.fixture
def table(clock, db):
    webhooks.connect(address=ADDRESS, by=(table := Table()).gm)
    return table


def tries_at(clock, discord, *seconds):
    """How many requests have been made by each of these times from now."""
    counts = []
    elapsed = 0
    for second in seconds:
        clock.shift(second - elapsed)
        elapsed = second
        post_to_discord()
        counts.append(len(discord.requests))
    return counts


@pytest.mark.parametrize(
    "address",
    [
        f"  https://discord.com{PATH}/\n",
        f"HTTPS://Discord.com{PATH}",
        f"https://discordapp.com{PATH}",
        f"https://ptb.discord.com{PATH}",
        f"https://canary.discordapp.com{PATH.replace('api', 'api/v10')}",
    ],
)
def test_an_address_is_read_as_discord_writes_it(table, address):
    webhooks.connect(address=address, by=table.gm)
    assert Webhook.objects.values_list("discord_id", "token").get() == ("123456789012345678", TOKEN)


def test_any_other_address_is_refused(table):
    hosts = ["discord.com.example", "notdiscord.com", "cdn.discord.com", "discord.com:8443"]
    hosts += ["discord.com@example.org", "me@discord.com", "diſcord.com", "example.org/discord.com"]
    tails = ["/slack", "/../../users", "?x=1", "#x", "\r\nHost: example.org", "é"]
    for address in [
        *(f"https://{host}{PATH}" for host in hosts),
        *(ADDRESS + tail for tail in tails),
        *(f"http://discord.com{PATH}", "https://discord.com/channels/1/2", ADDRESS[:52], ""),
    ]:
        with pytest.raises(Invalid, match="not a Discord webhook"):
            webhooks.connect(address=address, by=table.gm)


def test_a_test_message_follows_discords_rules(table, discord):
    gm = browser_of(table.gm)
    gm.post(table.url("discord"), {"address": f"{ADDRESS}?thread_id=876543210987654321"})
    gm.post(table.url("test-discord"))
    assert (discord.requests, "Sending…" in status(table)) == ([], True)
    post_to_discord()
    post_to_discord()
    [request] = discord.requests
    assert request.path == f"{PATH.removeprefix('/api')}?wait=true&thread_id=876543210987654321"
    assert request.headers["User-Agent"].startswith("DiscordBot (https://crew.example, 1)")
    assert request.message == {
        "content": HEADING.format(table.campaign.pk)
        + "\ngm is testing the comms. The group’s news will arrive here.",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }
    assert "Working." in status(table)
    assert not Bulletin.objects.exists()


def test_the_token_is_never_shown_again(table, discord, caplog):
    gm = browser_of(table.gm)
    discord.answer(400, body=f'{{"message": "{TOKEN}"}}')
    webhooks.send_test(by=table.gm)
    post_to_discord()
    refused = gm.post(table.url("discord"), {"address": ADDRESS.replace("https", "http")})
    assert "not a Discord webhook" in refused.text
    assert "Discord refused the message (400)." in refused.text
    pages = [refused, *(gm.get(table.url(name)) for name in ("settings", "activity", "campaign"))]
    pages += [
        api_of(table.gm).get(f"/api/v1/campaigns/{table.campaign.pk}/{tail}")
        for tail in ("", "activity/")
    ]
    assert TOKEN[:10] not in "".join(page.text for page in pages) + caplog.text


def test_a_payout_is_one_message(table, discord):
    session = table.open()
    post_to_discord()
    table.end(session, loot(1000), xp_each(2000), deadline=SEVEN_IN_LONDON, ending={"hours": 0})
    post_to_discord()
    [_, payout] = discord.contents
    assert payout.split("\n")[1:] == [
        *(f"{name} got 2,050 XP and 500 gp from “A Heist”." for name in ("Ace", "Bolt")),
        *(f"{name} reached level 2." for name in ("Ace", "Bolt")),
        "Shore leave has begun, and ends on <t:1805569200:F>.",
    ]


def test_the_channel_hears_of_plans_and_deadlines_and_nothing_private(table, discord, clock):
    session = sessions.plan(title="Job", attending=[], planned_for=SEVEN_IN_LONDON, by=table.gm)
    sessions.edit(session=session, planned_for=SEVEN_IN_LONDON + timedelta(hours=1), by=table.gm)
    sessions.cancel(session=session, by=table.gm)
    notify(table.gm.pk, "For the GM alone.", "/")
    table.grant(table.ace, coins=5)
    session = table.play()
    evaporation.set_deadline(session=session, deadline=SEVEN_IN_LONDON, by=table.gm)
    clock.move_to(SEVEN_IN_LONDON - timedelta(hours=2))
    reminders.remind(session)
    table.close(session)
    post_to_discord()
    assert lines(discord) == [
        "“Job” is planned for <t:1805569200:F>.",
        "“Job” has moved to <t:1805572800:F>.",
        "“Job” is cancelled.",
        "“A Heist” is planned.",
        "Shore leave has begun.",
        "Shore leave now ends on <t:1805569200:F>.",
        "Less than a day left to spend: 1,605 gp will evaporate on <t:1805569200:F>.",
        "Shore leave after “A Heist” is over.",
    ]


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("<script>", r"\<script\>"),
        ("=1+1", "=1+1"),
        ("Łucja 🚀", "Łucja 🚀"),
        ("@everyone <@1>", r"\@everyone \<\@1\>"),
        ("||a||\n# :b:c", r"\|\|a\|\| \# \:b\:c"),
    ],
)
def test_a_name_stays_that_text(table, discord, name, sent):
    characters.rename(character=table.ace, name=name, by=table.gm)
    table.play(xp_each(5), attending=[table.ace])
    post_to_discord()
    assert f"{sent} got 5 XP from “A Heist”." in lines(discord)


@pytest.mark.parametrize(
    "typed", ["**a** _b_ `c`", "[a](https://example.org)", "- a", "1. a", "> a", "# a", r"\*a\\"]
)
def test_a_markdown_reader_finds_only_the_text(typed):
    _, inline, _ = MarkdownIt().parse(escape_markdown(typed))
    assert [(token.type, token.content) for token in inline.children] == [("text", typed)]


def test_a_lot_of_news_goes_in_order_in_messages_that_fit(table, discord):
    news = [f"{number} {'🚀' * 90}" for number in range(25)]
    for text in [*news, "*" * 5000]:
        broadcast(table.campaign, text)
    for _ in range(5):
        post_to_discord()
    assert lines(discord) == [*news, r"\*" * 600]
    assert max(len(each.encode("utf-16-le")) // 2 for each in discord.contents) <= 2000


@pytest.mark.parametrize(
    ("headers", "body"),
    [({"Retry-After": "8"}, '{"retry_after": 7.5}'), ({"Retry-After": "8"}, "<html>")],
)
def test_a_429_is_tried_again_when_discord_says(table, discord, clock, headers, body):
    discord.answer(429, headers, body)
    broadcast(table.campaign, "First")
    post_to_discord()
    broadcast(table.campaign, "Second")
    assert tries_at(clock, discord, 7, 8, 999) == [1, 2, 2]
    assert lines(discord) == ["First", "First", "Second"]


def test_an_oversized_reply_is_not_read_to_its_end(table, discord, clock):
    discord.answer(
        429, {"Retry-After": "7"}, f'{{"padding": "{"x" * 20_000}", "retry_after": 900}}'
    )
    webhooks.send_test(by=table.gm)
    post_to_discord()
    assert (Webhook.objects.get().not_before - timezone.now()).total_seconds() == 7


def test_an_empty_bucket_is_left_to_refill(table, discord, clock):
    discord.answer(200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "4.5"})
    broadcast(table.campaign, "First")
    post_to_discord()
    broadcast(table.campaign, "Second")
    assert tries_at(clock, discord, 4, 5) == [1, 2]


@pytest.mark.parametrize(
    ("headers", "counts"), [({"X-RateLimit-Global": "true"}, [1, 3]), ({}, [2, 3])]
)
def test_only_a_global_limit_holds_other_campaigns_back(table, discord, clock, headers, counts):
    other = start_campaign(name="Other", game="mother", user=table.gm.user)
    webhooks.connect(address=ADDRESS, by=other)
    discord.answer(429, headers, '{"retry_after": 30}')
    for gm in (table.gm, other):
        webhooks.send_test(by=gm)
    assert tries_at(clock, discord, 0, 30) == counts


@pytest.mark.parametrize("code", [401, 403, 404])
def test_a_webhook_that_discord_disowns_is_never_used_again(table, discord, clock, code):
    discord.answer(code)
    webhooks.send_test(by=table.gm)
    post_to_discord()
    table.play(loot(10))
    assert tries_at(clock, discord, 99_999) == [1]
    assert f"Discord no longer accepts this webhook ({code})" in status(table)
    assert "no working webhook" in said(browser_of(table.gm).post(table.url("test-discord")))
    webhooks.connect(address=ADDRESS, by=table.gm)
    webhooks.send_test(by=table.gm)
    assert tries_at(clock, discord, 0) == [2]


def test_a_redirect_is_not_followed(table, discord, clock):
    discord.answer(302, {"Location": f"{discord.url}/elsewhere"})
    webhooks.send_test(by=table.gm)
    assert tries_at(clock, discord, 0, 99_999) == [1, 1]


def test_waits_double_and_ten_tries_are_all_that_news_gets(table, discord, clock):
    for _ in range(10):
        discord.answer(502)
    broadcast(table.campaign, "Old")
    minutes = [1, 3, 7, 15, 31, 63, 127, 255]
    times = [0, *(60 * minute + off for minute in minutes for off in (-1, 0))]
    assert tries_at(clock, discord, *times) == [*sorted([*range(1, 9)] * 2), 9]
    assert "The next try is at Mon 1 Mar 2027, 20:31 UTC" in status(table)
    broadcast(table.campaign, "New")
    assert tries_at(clock, discord, 256 * 60) == [10]
    assert "Discord is having trouble (502). That news will not be sent again." in status(table)
    assert tries_at(clock, discord, 60, 99_999) == [11, 11]
    assert lines(discord)[-3:] == ["Old", "New", "New"]


def test_with_discord_down_the_payout_stands_and_the_news_keeps(table, discord, clock, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.DISCORD_API = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        table.play(loot(100))
        post_to_discord()
    assert purse(table.ace) == 750 + 50 + 50  # With the stipend.
    assert "Discord could not be reached." in status(table)
    settings.DISCORD_API = discord.url
    assert tries_at(clock, discord, 60) == [1]
    assert "Ace got 5 XP and 50 gp from “A Heist”." in lines(discord)


def test_nothing_is_sent_that_was_rolled_back_or_meant_for_another_channel(table, discord):
    broadcast(table.campaign, "For the old channel")
    browser_of(table.gm).post(table.url("remove-discord"))
    broadcast(table.campaign, "For no channel")
    webhooks.connect(address=ADDRESS, by=table.gm)
    with transaction.atomic():
        table.plan()
        transaction.set_rollback(True)
    post_to_discord()
    assert discord.requests == []


def test_the_claim_of_a_worker_that_died_runs_out(table, discord, clock):
    webhooks.send_test(by=table.gm)
    next(outbox.claim_each(Webhook.objects.all()))
    assert tries_at(clock, discord, 299, 300) == [0, 1]


@pytest.mark.django_db(transaction=True)
def test_of_many_workers_one_sends(discord):
    webhooks.connect(address=ADDRESS, by=(gm := Table().gm))
    webhooks.send_test(by=gm)
    race(*[post_to_discord.run] * 6)
    assert len(discord.requests) == 1


@pytest.mark.django_db(transaction=True)
def test_no_lock_is_held_while_discord_answers(monkeypatch):
    webhooks.connect(address=ADDRESS, by=(table := Table()).gm)
    session = table.open()
    sending = Event()
    paid = Event()
    in_transaction = []

    def hang(*args):
        in_transaction.append(connection.in_atomic_block)
        sending.set()
        paid.wait()

    monkeypatch.setattr(transport, "_post", hang)
    courier = Thread(target=lambda: (post_to_discord(), connections.close_all()), daemon=True)
    courier.start()
    assert sending.wait(60)
    table.end(session, loot(100))
    paid.set()
    courier.join()
    assert (purse(table.ace), in_transaction) == (850, [False])
    assert Bulletin.objects.count() == 3  # What came meanwhile has not been struck off.
