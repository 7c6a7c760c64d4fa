from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("fights", "0001_initial")]

    operations = [
        migrations.RenameField("step", "buried", "deleted_items"),
        migrations.AlterField(
            "step",
            "deleted_items",
            models.JSONField(default=list, help_text="The stacks that it used up."),
        ),
        migrations.AlterField(
            "step",
            "changes",
            models.JSONField(default=list, help_text="What it did to characters and items."),
        ),
        migrations.AlterField(
            "step", "before", models.JSONField(help_text="The state of the fight or the battle.")
        ),
        migrations.AlterField(
            "step",
            "fight",
            models.ForeignKey("fights.fight", models.CASCADE, null=True, related_name="steps"),
        ),
        migrations.AddField(
            "step",
            "campaign",
            models.ForeignKey("crews.campaign", models.CASCADE, null=True, related_name="+"),
        ),
        migrations.AlterField(
            "fight",
            "campaign",
            models.ForeignKey("crews.campaign", models.CASCADE, related_name="%(class)ss"),
        ),
        migrations.AlterField(
            "fight",
            "state",
            models.JSONField(default=dict, help_text="The `State` of its rules engine."),
        ),
    ]
