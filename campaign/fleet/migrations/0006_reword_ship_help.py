from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("fleet", "0005_rename_post_to_crew_station"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ship",
            name="condition",
            field=models.JSONField(default=dict, help_text="A `rules.fleet.ship_state.Condition`."),
        ),
        migrations.AlterField(
            model_name="ship",
            name="design",
            field=models.JSONField(help_text="A `rules.fleet.ship_design.Design`."),
        ),
    ]
