"""The one message that tells a player about a shore leave."""

from datetime import timedelta

import pytest

from campaign.games.machinations.services import downtime
from campaign.notifications.tasks import send_mail
from campaign.players.models import Player
from campaign.sessions.services import evaporation
from campaign.story.services import contacts, favours
from tests.table import Table, browser_of, said, xp_each

TITLE = "Your shore leave after “A Heist”"


@pytest.fixture
def table(clock, db, settings):
    """Only Ann has given an address."""
    settings.MAIL_IS_SET_UP = True
    table = Table()
    Player.objects.filter(username="ann").update(email="ann@example.org", email_is_confirmed=True)
    return table


@pytest.fixture
def new_mail(clock, mailoutbox):
    def fetch():
        mailoutbox.clear()
        clock.shift(timedelta(minutes=2))
        send_mail()
        return [*mailoutbox]

    return fetch


def test_one_mail_tells_everything_once_and_nothing_secret(table, new_mail):
    session = table.play(xp_each(2000))
    for name, secret in (("A Fixer", False), ("The Mole", True)):
        contact = contacts.add(name=name, secret=secret, by=table.gm)
        favours.call_in(
            favour=favours.add(contact=contact, text="A lift", by=table.gm), by=table.gm
        )
    downtime.choose(character=table.ace, action="lie-low", by=table.ann)
    new_mail()
    table.close(session)
    result = session.downtimes.get()
    night = str(session.carousing_results.filter(character=table.ace).first())

    [mail] = new_mail()
    assert mail.subject == f"Test Flight · {TITLE}"
    for line in (str(result), "Ace lost 800 gp", night, "reached level 2", "A Fixer owes the crew"):
        assert mail.body.count(line) == 1
    assert "Mole" not in mail.body
    assert "Bolt" not in mail.body
    assert said(browser_of(table.ann).get(table.url("campaign"))).count(TITLE) == 1
    assert table.ann.notices.filter(text__contains="reached level 2").count() == 1

    evaporation.reopen(session=session, by=table.gm)
    new_mail()
    table.close(session)
    [mail] = new_mail()
    lines = [line for line in mail.body.splitlines() if line.startswith("- ")]
    assert lines == ["- Shore leave is over. Ace lost 800 gp."]

    downtime.accept(downtime=result, story="slept.", by=table.gm)
    assert new_mail() == []
    assert table.ann.notices.filter(digest=TITLE, text__startswith="Ace slept.").count() == 1


def test_it_tells_the_news_since_the_last_closing_once(table):
    table.close(table.play())
    table.campaign.headlines.create(text="The moon is missing.", after_session=1)
    for _ in range(2):
        table.close(table.play())
    assert table.bob.notices.filter(text="In the news: The moon is missing.").count() == 1
