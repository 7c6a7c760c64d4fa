"""From the GM's requests to a stand-in for Discord that is up, down or refusing."""

import pytest

from campaign.combat.services import tracker
from campaign.dashboard.services.campaign_setup import configure
from campaign.fleet.models import Battle
from campaign.fleet.services import ships
from campaign.notifications.tasks import post_to_discord
from rules.fleet.ready_made_ships import STOCK
from tests.browser.site import free_port
from tests.campaign.notifications.pages import lines, status
from tests.campaign.notifications.servers import ADDRESS, Discord, serving
from tests.table import api_of, browser_of

pytestmark = pytest.mark.usefixtures("clock")


def plan_a_session(table):
    browser_of(table.gm).post(table.url("plan-session"), {"title": "A Heist"})
    return "“A Heist” is planned."


def start_a_battle(table):
    configure(has_fleet=True, by=table.gm)
    battle = tracker.prepare(kind=Battle, name="Ambush", by=table.gm)
    for name, faction in (("Wren", "Crew"), ("Magpie", "Pirates")):
        ship = ships.save(name=name, faction=faction, design=STOCK["wren"].design, by=table.gm)
        tracker.make_move(combat=battle, move="add-ship", answers={"vessel": ship.pk}, by=table.gm)
    assert not table.campaign.bulletins.exists()
    api_of(table.gm).post(f"/api/v1/battles/{battle.pk}/moves/", {"move": "start"})
    return "To your stations: Ambush."


@pytest.fixture(params=[plan_a_session, start_a_battle])
def news(request, table):
    browser_of(table.gm).post(table.url("discord"), {"address": ADDRESS})
    return request.param(table)


def test_news_reaches_the_channel_once(table, news, discord):
    post_to_discord()
    post_to_discord()
    assert lines(discord) == [news]
    assert "Working." in status(table)


def test_news_waits_while_discord_is_down(table, news, settings, clock):
    port = free_port()
    settings.DISCORD_API = f"http://127.0.0.1:{port}"
    post_to_discord()
    assert "could not be reached" in status(table)
    with serving(Discord(port)) as discord:
        clock.shift(60)
        post_to_discord()
    assert lines(discord) == [news]
    assert "Working." in status(table)


@pytest.mark.parametrize(
    ("code", "words", "tries"),
    [
        (503, "having trouble (503)", 2),
        (429, "slow down", 2),
        (400, "refused the message (400)", 1),
        (404, "no longer accepts this webhook (404)", 1),
    ],
)
def test_a_refusal_is_shown_to_the_gm(table, news, discord, clock, code, words, tries):
    discord.answer(code)
    post_to_discord()
    assert words in status(table)
    clock.shift(60)
    post_to_discord()
    assert lines(discord) == [news] * tries
