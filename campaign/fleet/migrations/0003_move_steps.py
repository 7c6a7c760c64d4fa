from typing import Any

from django.db import migrations


def move_steps(apps: Any, schema_editor: Any) -> None:
    """Copy each battle's steps, oldest first and with their lines, to the shared model."""
    old_steps = apps.get_model("fleet", "Step").objects.select_related("battle__campaign")
    for old in old_steps.order_by("id").iterator(chunk_size=50):
        campaign = old.battle.campaign
        step = old.battle.steps.create(
            campaign=campaign, label=old.label, before=old.before, era=campaign.era
        )
        old.lines.update(step=step)


class Migration(migrations.Migration):
    """On its own, because PostgreSQL cannot alter a table in the transaction that fills it."""

    dependencies = [("fleet", "0002_link_shared_steps")]

    operations = [migrations.RunPython(move_steps, migrations.RunPython.noop)]
