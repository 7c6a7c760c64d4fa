from typing import Any

from django.db import migrations

from campaign.sessions.history import fill_in_order


def fill_in(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("crews", "Campaign").objects.all():
        fill_in_order(campaign)


class Migration(migrations.Migration):
    dependencies = [
        ("game_sessions", "0005_order_of_play_and_reopenings"),
        ("market", "0004_prices_seen_and_upgrades"),
    ]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
