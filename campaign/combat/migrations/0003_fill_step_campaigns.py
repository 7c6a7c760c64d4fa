from typing import Any

from django.db import migrations
from django.db.models import OuterRef


def copy_campaigns_from_fights(apps: Any, schema_editor: Any) -> None:
    fights = apps.get_model("fights", "Fight").objects.filter(pk=OuterRef("fight"))
    apps.get_model("fights", "Step").objects.update(campaign=fights.values("campaign"))


class Migration(migrations.Migration):
    """On its own, because PostgreSQL cannot alter a table in the transaction that fills it."""

    dependencies = [("fights", "0002_steps_of_battles")]

    operations = [migrations.RunPython(copy_campaigns_from_fights, migrations.RunPython.noop)]
