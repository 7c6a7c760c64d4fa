import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0006_distinct_faces"),
        ("crews", "0010_has_downtime"),
        ("galaxy", "0004_leg_session"),
        ("journal", "0006_revisions_and_picture_uses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=120)),
                ("segments", models.PositiveSmallIntegerField()),
                ("filled", models.PositiveSmallIntegerField(default=0)),
                (
                    "per_shore_leave",
                    models.PositiveSmallIntegerField(default=0, help_text="Fill by themselves."),
                ),
                ("is_secret", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="clocks",
                        to="crews.campaign",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        help_text="Whose project.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="clocks",
                        to="characters.character",
                    ),
                ),
                (
                    "note",
                    models.ForeignKey(
                        help_text="Of the faction, person or job that it belongs to.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="clocks",
                        to="journal.note",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Rumour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=500)),
                ("is_true", models.BooleanField()),
                (
                    "is_heard",
                    models.BooleanField(default=False, help_text="So the players can read it."),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rumours",
                        to="crews.campaign",
                    ),
                ),
                (
                    "world",
                    models.ForeignKey(
                        help_text="Where it is told.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rumours",
                        to="galaxy.world",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
    ]
