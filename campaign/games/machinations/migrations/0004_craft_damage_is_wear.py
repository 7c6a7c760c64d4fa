from typing import Any

from django.db import migrations


def move_damage(apps: Any, schema_editor: Any) -> None:
    for craft in apps.get_model("machinations", "Craft").objects.exclude(damage=0):
        craft.item.wear |= {"hit-points": craft.damage}
        craft.item.save(update_fields=["wear"])


class Migration(migrations.Migration):
    # PostgreSQL will not drop a table while the updates before it have checks pending.
    atomic = False

    dependencies = [
        ("machinations", "0003_bestiary"),
        ("market", "0003_more_games"),
    ]

    operations = [
        migrations.RunPython(move_damage, migrations.RunPython.noop, atomic=True),
        migrations.DeleteModel(name="Craft"),
    ]
