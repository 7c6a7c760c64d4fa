from typing import Any

from django.db import migrations, models


def keep_rolling_methods(apps: Any, schema_editor: Any) -> None:
    campaigns = apps.get_model("crews", "Campaign").objects
    for method in set(campaigns.values_list("rolling_method", flat=True)):
        campaigns.filter(rolling_method=method).update(options={"rolling_method": method})


class Migration(migrations.Migration):
    dependencies = [("crews", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="options",
            field=models.JSONField(default=dict, help_text="What its game lets the GM decide."),
        ),
        migrations.RunPython(keep_rolling_methods, migrations.RunPython.noop),
        migrations.RemoveField(model_name="campaign", name="rolling_method"),
    ]
