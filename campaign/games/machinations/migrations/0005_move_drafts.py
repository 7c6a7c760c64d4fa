from typing import Any

from django.core.management.color import no_style
from django.db import migrations


def move_drafts(apps: Any, schema_editor: Any) -> None:
    """Copy each draft to the shared model. It keeps its id, which notices have in their links."""
    shared = apps.get_model("characters", "Draft")
    for row in apps.get_model("machinations", "Draft").objects.values().iterator():
        shared.objects.create(**row)
    for statement in schema_editor.connection.ops.sequence_reset_sql(no_style(), [shared]):
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    """On its own, because PostgreSQL cannot alter a table while it has checks pending."""

    dependencies = [("characters", "0004_drafts"), ("machinations", "0004_craft_damage_is_wear")]

    operations = [migrations.RunPython(move_drafts, migrations.RunPython.noop)]
