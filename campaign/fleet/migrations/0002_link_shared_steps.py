from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("fights", "0004_require_step_campaign"), ("fleet", "0001_initial")]

    operations = [
        migrations.AlterField(
            "step", "battle", models.ForeignKey("fleet.battle", models.CASCADE, related_name="+")
        ),
        migrations.AddField(
            "battle", "steps", models.ManyToManyField("fights.step", related_name="+")
        ),
        migrations.AlterField(
            "battle",
            "campaign",
            models.ForeignKey("crews.campaign", models.CASCADE, related_name="%(class)ss"),
        ),
        migrations.AlterField(
            "battle",
            "state",
            models.JSONField(default=dict, help_text="The `State` of its rules engine."),
        ),
    ]
