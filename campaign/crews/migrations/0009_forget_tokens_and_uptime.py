from typing import Any

from django.db import migrations


def forget_stored_tokens(apps: Any, schema_editor: Any) -> None:
    """An `Idempotency-Key` on the route that makes a token kept that token in plain text."""
    apps.get_model("crews", "UsedKey").objects.filter(content__contains='"token":').delete()


def note_unknown_uptime(apps: Any, schema_editor: Any) -> None:
    """Nothing says when a site that is being upgraded was last up, so its deadlines are spared."""
    if apps.get_model("crews", "Campaign").objects.exists():
        apps.get_model("crews", "Heartbeat").objects.get_or_create(pk=1)


class Migration(migrations.Migration):
    dependencies = [("crews", "0008_outages_and_undo")]

    operations = [
        migrations.RunPython(forget_stored_tokens, migrations.RunPython.noop),
        migrations.RunPython(note_unknown_uptime, migrations.RunPython.noop),
    ]
