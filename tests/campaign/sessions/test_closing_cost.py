"""A thousand campaigns may close at once, so a closing shares its queries among the crew."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.crews.models import Notice
from campaign.games.machinations.services import carousing, downtime, downtime_rolls
from campaign.games.machinations.services.session_start import HANGOVER
from campaign.market.services import standing_orders
from campaign.sessions import tasks
from campaign.sessions.services import planning
from rules.machinations.sessions.carousing import Outcome
from tests.ashore import Ashore
from tests.table import ROPE

VERBS = ("SELECT", "INSERT", "UPDATE", "DELETE")
QUIET = [Outcome("had a quiet night.")]


@pytest.mark.django_db
def test_the_queries_of_a_closing(monkeypatch):
    monkeypatch.setattr(downtime_rolls, "kept_roller", lambda *_: lambda sides: 4)
    monkeypatch.setattr(carousing, "carouse", lambda *_: QUIET)
    table = Ashore()
    planning.request_closing(session=table.session, by=table.gm)
    with CaptureQueriesContext(connection) as asked:
        tasks.advance(table.session.pk)
    assert sum(each["sql"].startswith(VERBS) for each in asked) <= 116

    assert not table.campaign.orders.exists()
    assert table.session.downtimes.exclude(grade="").exclude(notice=None).count() == 4
    assert table.session.carousing_results.count() == 4
    assert table.is_balanced


def test_a_hangover_is_over_before_the_next_night_out_even_after_downtime(table, monkeypatch):
    seen = []

    def carouse(sheet, *_):
        seen.append(sheet.situation.conditions)
        return QUIET

    monkeypatch.setattr(carousing, "carouse", carouse)
    session = table.play(attending=[table.ace])
    table.ace.conditions.create(label="Hangover", key=HANGOVER.key)
    downtime.choose(character=table.ace, action="perform", by=table.ann)
    table.close(session)
    assert seen == [[]]


def test_an_unread_digest_of_a_session_with_the_same_title_hides_no_news(table):
    for _ in range(2):
        session = table.play()
        standing_orders.place_purchase(owner=table.ace, goods=ROPE, by=table.ann)
        table.close(session)
    bought = "Ace bought Climbing Rope for 8 gp."
    assert Notice.objects.filter(member=table.ann, text=bought).count() == 2
