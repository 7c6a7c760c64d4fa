"""Adding the field gave every person the same seed. This gives each its own."""

import secrets
from typing import Any

from django.db import migrations


def draw_seeds(apps: Any, schema_editor: Any) -> None:
    rows = apps.get_model("encounters", "Person").objects
    for pk in list(rows.values_list("pk", flat=True)):
        rows.filter(pk=pk).update(face_seed=secrets.randbelow(1_000_000_000))


class Migration(migrations.Migration):
    dependencies = [("encounters", "0003_face_seed")]

    operations = [migrations.RunPython(draw_seeds, migrations.RunPython.noop)]
