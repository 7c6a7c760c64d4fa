from bisect import bisect_right
from itertools import accumulate
from typing import Any

from django.db import migrations


def fill_in(apps: Any, schema_editor: Any) -> None:
    """Place each ended session in the ledger, and each loan among the sessions, by their times."""
    for campaign in apps.get_model("crews", "Campaign").objects.all():
        transfers = campaign.transfers.order_by("id")
        ids = [None, *transfers.values_list("id", flat=True)]
        times = list(accumulate(transfers.values_list("at", flat=True), max))
        ended = campaign.sessions.exclude(ended_at=None)
        for session in ended:
            session.ended_after_id = ids[bisect_right(times, session.ended_at)]
            if session.closed_at:
                session.closed_after_id = ids[bisect_right(times, session.closed_at)]
            session.save(update_fields=["ended_after", "closed_after"])
        for loan in campaign.loans.all():
            loan.sessions_before = ended.filter(ended_at__lte=loan.taken_at).count()
            loan.save(update_fields=["sessions_before"])


class Migration(migrations.Migration):
    dependencies = [
        ("game_sessions", "0005_order_of_play_and_reopenings"),
        ("market", "0004_prices_seen_and_upgrades"),
    ]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
